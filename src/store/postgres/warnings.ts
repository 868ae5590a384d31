// Mistakes in a deployment that would otherwise stay silent, or fail later with an obscure error.
import type pg from "pg";
import type { Parameters, Warn } from "./parameters.js";

/** `-c search_path=…` and its other spellings. A backslash keeps a space in the value. */
const SEARCH_PATH_OPTION = /(?:^|\s)(?:-c\s*|--)search[_-]path=((?:\\.|\S)*)/gi;

const SETTINGS = `
  SELECT current_setting('search_path') AS path, coalesce(current_schema(), '') AS schema,
    current_setting('server_encoding') AS encoding`;

export async function warnOfMistakes(client: pg.Client, parameters: Parameters, warn: Warn): Promise<void> {
  const [{ path, schema, encoding }] = (await client.query<Record<string, string>>(SETTINGS)).rows;
  const wanted = wantedSearchPath(parameters);
  if (wanted !== undefined && ![normalize(path), normalize(schema)].includes(normalize(wanted))) {
    warn(
      "the search_path in DATABASE_URL or PGOPTIONS has no effect, so this deployment may share its boards with another; " +
        "it must be given in options, which a pooler may drop, or set with ALTER ROLE … SET search_path",
    );
  }
  if (encoding !== "UTF8") {
    warn(`the database's encoding is ${encoding}, and only UTF8 is sure to store and find every name and symbol`);
  }
  if (parameters.require_auth !== undefined) warn("ignoring require_auth (PGREQUIREAUTH), which is not supported");
  if (parameters.gssencmode === "require") warn("ignoring gssencmode=require (PGGSSENCMODE), which is not supported");
}

/** Other drivers take it as a parameter of its own, which neither pg nor libpq does. */
function wantedSearchPath({ options = "", search_path, schema, currentSchema }: Parameters): string | undefined {
  return [...options.matchAll(SEARCH_PATH_OPTION)].at(-1)?.[1] ?? search_path ?? schema ?? currentSchema;
}

/** A pooler that passes the setting on may quote it differently. */
function normalize(path: string): string {
  return path.replace(/[\s"\\]/g, "").toLowerCase();
}
