import type { DataSource } from "typeorm";
import { MATCHES, PARAMETERS, accessPathFor, parametersOf, selectMatches } from "./filter.js";
import type { BoardFilter, BoardOrder } from "./filter.js";
import { columnsWith, type ReadBoard } from "./read.js";
import { prepare } from "./statement.js";
import { BOARDS } from "./tables.js";

const COLUMNS = columnsWith(BOARDS, []);

/** The boards that follow `afterId` in `order`, or the first ones. */
export function listBoards(
  source: DataSource,
  filter: BoardFilter,
  afterId: string | undefined,
  limit: number,
  order: BoardOrder = "OLDEST",
): Promise<ReadBoard[]> {
  const path = accessPathFor(filter);
  const list = prepare<ReadBoard>(
    `list ${order} by ${path}`,
    `WITH ${PARAMETERS} SELECT ${COLUMNS} FROM boards WHERE id = ANY (ARRAY(${selectMatches(path, order)}))
     ORDER BY id ${order === "OLDEST" ? "ASC" : "DESC"}`,
  );
  return list(source, parametersOf(filter, afterId, limit));
}

const IN_STATES = "SELECT FROM boards WHERE owner = $1 AND state = ANY ($2) AND version > 0";
const EXPIRED = `SELECT FROM boards WHERE "expiresAt" <= now() AND owner || '' = $1 AND state || '' = ANY ($2)`;

function count(rows: string): string {
  return `(SELECT count(*)::integer FROM (${rows}) AS counted)`;
}

/** The name and the SQL of the quickest way to count. */
function chooseCount(filter: BoardFilter, limit?: number): [string, string] {
  const path = accessPathFor(filter);
  if (path !== "state") return [`by ${path}`, count(selectMatches(path, "OLDEST"))];
  if (filter.search || limit !== undefined) return ["matches", count(`${IN_STATES} AND ${MATCHES} LIMIT $9`)];
  // This reads only the index and the expired rows.
  return ["all", `${count(IN_STATES)} - ${count(EXPIRED)}`];
}

/** Stops counting at `limit`, if that is given. */
export async function countBoards(source: DataSource, filter: BoardFilter, limit?: number): Promise<number> {
  const [name, sql] = chooseCount(filter, limit);
  const statement = prepare<{ count: number }>(`count ${name}`, `WITH ${PARAMETERS} SELECT ${sql} AS count`);
  const [row] = await statement(source, parametersOf(filter, undefined, limit));
  return row.count;
}
