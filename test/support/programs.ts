import { accessSync, constants, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";

export type Program = "postgres" | "psql" | "redis-server" | "pgbouncer" | "openssl" | "musl-ldd" | "chromium";

const OTHER_NAMES: Partial<Record<Program, string[]>> = {
  chromium: ["chromium-browser", "google-chrome"],
  "redis-server": ["valkey-server"],
};

/** Debian keeps Postgres's server programs off the PATH. */
function postgresFolders() {
  const root = "/usr/lib/postgresql";
  const versions = existsSync(root) ? readdirSync(root).sort((a, b) => Number(b) - Number(a)) : [];
  return versions.map((version) => join(root, version, "bin"));
}

function isExecutable(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function findProgram(program: Program): string | undefined {
  if (program === "chromium" && process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin", ...postgresFolders()];
  const names = [program, ...(OTHER_NAMES[program] ?? [])];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** The options for a suite that is skipped if anything is `missing`. CI may not skip it. */
export function skipWithout(...missing: string[]): { skip: string | false } {
  if (missing.length === 0) return { skip: false };
  if (process.env.CI) throw new Error(`CI needs ${missing.join(" and ")}`);
  return { skip: `needs ${missing.join(" and ")}` };
}

/** The options for a suite that runs only where these programs are. */
export function needs(...programs: Program[]) {
  return skipWithout(...programs.filter((program) => findProgram(program) === undefined));
}
