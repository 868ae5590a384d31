import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext, type SecureContextOptions } from "node:tls";
import type pg from "pg";
import { parse } from "pg-connection-string";

export type Warn = (message: string) => void;

/** The parameters of libpq that pg does not read as libpq does, each with the variable that is its default. */
const VARIABLES = {
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcrl: "PGSSLCRL",
  sslcrldir: "PGSSLCRLDIR",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcertmode: "PGSSLCERTMODE",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  channel_binding: "PGCHANNELBINDING",
  require_auth: "PGREQUIREAUTH",
  gssencmode: "PGGSSENCMODE",
  host: "PGHOST",
  options: "PGOPTIONS",
} as const;

const DEFAULT_FILES = {
  sslrootcert: "root.crt",
  sslcrl: "root.crl",
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
} as const;

/** Everything in the URL, with those defaults. */
export type Parameters = pg.ClientConfig & Readonly<Partial<Record<keyof typeof VARIABLES | OtherName, string>>>;
type OtherName = "sslpassword" | "uselibpqcompat" | "search_path" | "schema" | "currentSchema";

export function readParameters(url: string): Parameters {
  // pg-connection-string would print a warning about most values of sslmode, and read "system" as a file name.
  const query = new URLSearchParams(url.split("?").slice(1).join("?"));
  const { ssl, ...parsed } = parse(url.replace(/(?<=[?&])(sslmode=[^&]*|sslrootcert=system(?=&|$))/g, ""));
  const parameters = parsed as Record<string, string | undefined>;
  for (const [name, variable] of Object.entries(VARIABLES)) {
    parameters[name] ||= query.getAll(name).at(-1) || process.env[variable] || undefined;
  }
  // In pg, `ssl` is another way to give the mode, and a certificate file in the URL implies `ssl=true`.
  if (ssl !== undefined && !query.get("sslmode")) {
    const mode = { false: "disable", "no-verify": "no-verify" }[typeof ssl === "object" ? "true" : String(ssl)];
    parameters.sslmode = mode ?? "verify-full";
  }
  if (parameters.sslrootcert === "system" && parameters.sslmode !== "disable") parameters.sslmode = "verify-full";
  if (![undefined, "disable", "prefer", "require"].includes(parameters.channel_binding)) {
    throw new Error("channel_binding (PGCHANNELBINDING) must be disable, prefer or require");
  }
  return parameters;
}

/** Reads the certificates that libpq would. It is called for each connection, since they may be renewed. */
export function readCertificates(parameters: Parameters, warn: Warn): SecureContextOptions {
  function find(name: keyof typeof DEFAULT_FILES): Buffer | undefined {
    const path = parameters[name] ?? defaultPath(DEFAULT_FILES[name]);
    if (path !== undefined && existsSync(path)) return readFileSync(path);
    if (parameters[name] !== undefined) warn(`ignoring ${name} (${VARIABLES[name]}): its file does not exist`);
    return undefined;
  }

  function readRevocationLists(ca: Buffer): string[] {
    const { sslcrl, sslcrldir } = parameters;
    const lists = sslcrl === undefined && sslcrldir !== undefined ? [] : splitLists(find("sslcrl"));
    if (sslcrldir !== undefined) {
      // These are the names that `openssl rehash` gives them.
      const names = readdirSync(sslcrldir).filter((name) => /\.r\d+$/.test(name));
      lists.push(...names.flatMap((name) => splitLists(readFileSync(join(sslcrldir, name)))));
      if (lists.length === 0) throw new Error("sslcrldir (PGSSLCRLDIR) has no revocation list with a hashed name");
    }
    return lists.length === 0 ? [] : [...lists, ...splitLists(ca)];
  }

  function readClientCertificate(): SecureContextOptions {
    try {
      const cert = parameters.sslcertmode === "disable" ? undefined : find("sslcert");
      if (cert === undefined) return {};
      const own = { cert, key: find("sslkey"), passphrase: parameters.sslpassword };
      if (own.key === undefined) throw new Error("it has no key");
      createSecureContext(own);
      return own;
    } catch (error) {
      // The server may not ask for one.
      warn(`ignoring the client certificate (sslcert, sslkey and sslpassword): ${(error as Error).message}`);
      return {};
    }
  }

  const ca = parameters.sslrootcert === "system" ? undefined : find("sslrootcert");
  const crl = ca === undefined ? [] : readRevocationLists(ca);
  if (crl.length === 0 && (parameters.sslcrl ?? parameters.sslcrldir) !== undefined) {
    warn("revoked certificates are accepted: that check needs a file in sslrootcert, and a PEM file in sslcrl");
  }
  return { ca, crl, ...readClientCertificate() };
}

function defaultPath(name: string): string | undefined {
  const { APPDATA, HOME } = process.env;
  const [parent, folder] = process.platform === "win32" ? [APPDATA, "postgresql"] : [HOME, ".postgresql"];
  return parent ? join(parent, folder, name) : undefined;
}

/** Node reads only the first list of a file. */
function splitLists(file: Buffer | undefined): string[] {
  return file?.toString().match(/-----BEGIN X509 CRL-----.*?-----END X509 CRL-----/gs) ?? [];
}
