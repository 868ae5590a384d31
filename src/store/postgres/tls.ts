import pg from "pg";
import { parse } from "pg-connection-string";
import { codeOf } from "../outage.js";

interface Fallback {
  readonly ssl: pg.ClientConfig["ssl"];
  /** Whether this is worth trying after the previous attempt failed with `error`. */
  readonly helps: (error: unknown) => boolean;
  /** What this gives up, if the log should say so. */
  readonly warning?: string;
}

const isUntrusted = (error: unknown): boolean => /CERT|SIGNATURE/.test(codeOf(error) ?? "");
const lacksTls = (error: unknown): boolean => error instanceof Error && error.message.includes("does not support SSL");
/** pg_hba.conf has no line for this kind of connection. */
const isRejected = (error: unknown): boolean => codeOf(error) === "28000";

/**
 * Connects with the strictest TLS that the server supports, down to the weakest that libpq allows for the URL's `sslmode`.
 * Returns the open client and the configuration that worked, which the process then keeps.
 */
export async function negotiateTls(
  url: string,
  defaults: pg.ClientConfig,
  warn: (message: string) => void,
): Promise<{ client: pg.Client; config: pg.ClientConfig }> {
  const { parsed, fallbacks } = planTls(url);
  let firstError: unknown;
  for (let step: Partial<Fallback> = {}; ;) {
    const config = { ...defaults, ...parsed, ssl: step.ssl ?? parsed.ssl };
    try {
      const client = new pg.Client(config).on("error", () => undefined);
      await client.connect();
      if (step.warning !== undefined) warn(step.warning);
      return { client, config };
    } catch (error) {
      firstError ??= error;
      const next = fallbacks.findIndex(({ helps }) => helps(error));
      if (next < 0) throw lacksTls(error) ? firstError : error;
      step = fallbacks.splice(0, next + 1)[next];
    }
  }
}

/** The configuration of the first attempt, and the weaker ones in order. */
function planTls(url: string): { parsed: pg.ClientConfig; fallbacks: Fallback[] } {
  // pg-connection-string would read "system" as a file name, and print a warning about most values of sslmode.
  const [modeParameter, systemRoots] = [/(?<=[?&])sslmode=([^&]*)/g, /(?<=[?&])sslrootcert=system(?=&|$)/g];
  const options = parse(url.replace(modeParameter, "").replace(systemRoots, ""));
  const withTls = (ssl: pg.ClientConfig["ssl"]): pg.ClientConfig => ({ ...(options as pg.ClientConfig), ssl });
  // The certificate files that the URL names. With nothing more, Node checks both the chain and the host name.
  const verified = typeof options.ssl === "object" ? (options.ssl as { ca?: string }) : {};
  const unverified = { ...verified, rejectUnauthorized: false };
  const usesSystemRoots = url.search(systemRoots) >= 0;
  const inUrl = [...url.matchAll(modeParameter)].at(-1)?.[1];
  const mode = inUrl || (options.ssl === undefined && !usesSystemRoots ? process.env.PGSSLMODE : undefined);

  if (mode === "disable") return { parsed: withTls(false), fallbacks: [] };
  if (usesSystemRoots) return { parsed: withTls(verified), fallbacks: [] };
  if (mode === "no-verify") return { parsed: withTls(unverified), fallbacks: [] };
  if (!mode && options.ssl !== undefined) return { parsed: options as pg.ClientConfig, fallbacks: [] };

  const notice = (loss: string): string | undefined =>
    options.uselibpqcompat === "true"
      ? undefined
      : `${loss}, as ${mode ? `sslmode=${mode}` : "a URL without sslmode"} allows; sslmode=verify-full would refuse this`;
  const anyHost: Fallback = {
    ssl: { ...verified, checkServerIdentity: () => undefined },
    helps: isUntrusted,
    warning: notice("the database's certificate is for another host name, and is accepted"),
  };
  const anyCertificate: Fallback = {
    ssl: unverified,
    helps: isUntrusted,
    warning: notice("the database's certificate cannot be verified, and is accepted"),
  };
  const plain: Fallback = {
    ssl: false,
    helps: (error) => lacksTls(error) || isRejected(error),
    warning: notice("the connection to the database is not encrypted"),
  };
  const encrypted = verified.ca === undefined ? anyCertificate : anyHost;

  if (!mode) return { parsed: withTls(false), fallbacks: [{ ssl: verified, helps: isRejected }, anyCertificate] };
  // Postgres has no TLS on a Unix socket, and libpq ignores sslmode there.
  if (options.host?.startsWith("/")) return { parsed: withTls(false), fallbacks: [] };
  const byMode: Record<string, Fallback[] | undefined> = {
    allow: [encrypted, plain],
    prefer: [encrypted, plain],
    require: [encrypted],
    "verify-ca": verified.ca === undefined ? [] : [anyHost],
  };
  return { parsed: withTls(verified), fallbacks: byMode[mode] ?? [] };
}
