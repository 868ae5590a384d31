import type { DataSource } from "typeorm";
import { IN_STATES, accessPathFor, countMatches, countRows, listMatches, type BoardOrder } from "./access-paths.js";
import { PARAMETERS, parametersOf, type BoardFilter } from "./filter.js";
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
    `WITH ${PARAMETERS} SELECT ${COLUMNS} FROM boards WHERE id = ANY (${listMatches(path, order)})
     ORDER BY id ${order === "OLDEST" ? "ASC" : "DESC"}`,
  );
  return list(source, parametersOf(filter, afterId, limit));
}

const EXPIRED = `SELECT FROM boards WHERE "expiresAt" <= now() AND owner || '' = $1 AND state || '' = ANY ($2)`;
/** This reads only an index and the expired rows. */
const COUNT_ALL = `${countRows(IN_STATES)} - ${countRows(EXPIRED)}`;

/** Stops counting at `limit`, if that is given. */
export async function countBoards(source: DataSource, filter: BoardFilter, limit?: number): Promise<number> {
  const path = accessPathFor(filter);
  const [name, count] = path === "state" && limit === undefined ? ["all", COUNT_ALL] : [path, countMatches(path)];
  const statement = prepare<{ count: number }>(`count by ${name}`, `WITH ${PARAMETERS} SELECT ${count} AS count`);
  const [row] = await statement(source, parametersOf(filter, undefined, limit));
  return row.count;
}
