// Connects as libpq does. docs/deployment.md lists the modes, and the few differences.
import { checkServerIdentity, type ConnectionOptions, type TLSSocket } from "node:tls";
import pg from "pg";
import { codeOf } from "../outage.js";
import { requireChannelBinding } from "./channel-binding.js";
import { readCertificates, type Parameters, type Warn } from "./parameters.js";

/** pg's client, which knows the server and how to reach it. */
export type ClientClass = new (config?: pg.ClientConfig) => pg.Client;

const NOT_ENCRYPTED = "the connection to the database is not encrypted";
const OPTIONAL_MODES = [undefined, "allow", "prefer"];
/** These accept any certificate, unless there is a root certificate. */
const WEAK_MODES = [...OPTIONAL_MODES, "require"];

const lacksTls = (error: Error): boolean => error.message.includes("does not support SSL");
/** The answers of pg_hba.conf and of PgBouncer. */
const needsTls = (error: Error): boolean => codeOf(error) === "28000" || error.message === "SSL required";
/** A server that is full, starting, down or silent is no reason to give up encryption. */
const isUnavailable = (error: Error): boolean =>
  /^(53|57|ECONNREFUSED|ENOTFOUND)/.test(codeOf(error) ?? "") || error.message === "timeout expired";

/** Opens the first connection, which decides how the later ones are made. */
export async function negotiateTls(
  parameters: Parameters,
  warnAgain: Warn,
): Promise<{ client: pg.Client; Client: ClientClass }> {
  const warn = withoutRepeats(warnAgain);
  // Postgres has no TLS on a Unix socket, and libpq ignores sslmode there.
  let mode = parameters.host?.startsWith("/") ? "disable" : parameters.sslmode;
  let encrypts = mode !== "disable";
  const isOptional = OPTIONAL_MODES.includes(mode);
  const needsBinding = parameters.channel_binding === "require";

  class Client extends pg.Client {
    constructor(config?: pg.ClientConfig) {
      super({ ...parameters, ...config, ssl: encrypts, enableChannelBinding: needsBinding });
      const { connection, ssl } = this;
      if (needsBinding) requireChannelBinding(this);
      // A constructor must not throw inside the pool, so the files are read just before the handshake.
      connection.once("connect", () => {
        try {
          if (ssl) Object.assign(connection, { ssl: tlsOptions(mode, parameters, warn) });
        } catch (error) {
          connection.stream.destroy(error as Error);
        }
      });
      // The server may lose TLS or demand it at any time, as after a failover. The next connection then follows it.
      function follow(error: Error): void {
        if (!isOptional || !(ssl ? lacksTls(error) : needsTls(error))) return;
        encrypts = !ssl;
        if (ssl) report(NOT_ENCRYPTED);
      }
      connection.once("error", follow).once("errorMessage", follow);
    }
  }

  async function connect(): Promise<pg.Client> {
    const client = new Client().on("error", () => undefined);
    await client.connect().catch((error: unknown) => {
      client.connection.stream.destroy();
      throw error;
    });
    return client;
  }

  /** Warns of what the chosen mode gives up. A URL without one has asked for nothing. */
  function report(loss: string): void {
    if (mode === undefined || mode === "no-verify" || parameters.uselibpqcompat === "true") return;
    warn(`${loss}, as sslmode=${mode} allows; sslmode=verify-full would refuse this`);
  }

  async function connectWithoutTls(tlsError: Error): Promise<pg.Client> {
    if (!isOptional || isUnavailable(tlsError)) throw tlsError;
    encrypts = false;
    const client = await connect().catch((error: Error) => {
      if (lacksTls(tlsError) || error.message === tlsError.message) throw error;
      throw new Error(`${tlsError.message}; and without TLS, ${error.message}`, { cause: tlsError });
    });
    if (!lacksTls(tlsError)) warn(`${NOT_ENCRYPTED}, because TLS failed: ${tlsError.message}`);
    return client;
  }

  const client = await connect().catch(connectWithoutTls);
  if (encrypts) {
    const doubt = findDoubt(client);
    if (doubt !== undefined) report(`the database's certificate ${doubt}, and is accepted`);
    // A server that has proved who it is must do so on every later connection.
    else if (mode === "require" || mode === "verify-ca") mode = "verify-full";
  }
  return { client, Client };
}

/** An unknown mode verifies everything. */
function tlsOptions(mode: string | undefined, parameters: Parameters, warn: Warn): ConnectionOptions {
  const certificates = readCertificates(parameters, warn);
  const hasRoot = certificates.ca !== undefined;
  const isWeak = WEAK_MODES.includes(mode);
  return {
    ...certificates,
    minVersion: parameters.ssl_min_protocol_version?.toLowerCase() === "tlsv1.3" ? "TLSv1.3" : undefined,
    rejectUnauthorized: mode !== "no-verify" && (hasRoot || !isWeak),
    // Node's own authorities sign certificates for anyone, so with them only the host name proves anything.
    checkServerIdentity: hasRoot && (isWeak || mode === "verify-ca") ? () => undefined : checkServerIdentity,
  };
}

/** Why sslmode=verify-full would refuse the server's certificate. */
function findDoubt({ connection, host }: pg.Client): string | undefined {
  const socket = connection.stream as TLSSocket;
  if (!socket.authorized) return "cannot be verified";
  return checkServerIdentity(host, socket.getPeerCertificate()) && "is for another host name";
}

function withoutRepeats(warn: Warn): Warn {
  const given = new Set<string>();
  return (message) => {
    if (!given.has(message)) warn(message);
    given.add(message);
  };
}
