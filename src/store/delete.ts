import type { DataSource } from "typeorm";
import { accessPathFor, listMatches } from "./access-paths.js";
import { ANNOUNCE_MANY } from "./changes.js";
import { MATCHES, PARAMETERS, parametersOf, type BoardFilter } from "./filter.js";
import { PARTS, selectWithinBytes, totalSizeOf } from "./parts.js";
import { prepare } from "./statement.js";

/** A deletion that passed the statement's timeout would do so at every try. */
const MOST_BYTES = 100_000_000;
/** Removing a label from its index takes about as long as removing this much of a large column. */
const BYTES_PER_LABEL = 1000;
const BYTES = `${totalSizeOf(PARTS)} + ${BYTES_PER_LABEL} * coalesce(cardinality(labels), 0)`;

/**
 * Deletes the boards that match in one transaction, and returns their ids. With a `limit`, it deletes only that many of the
 * oldest, and fewer if they are large.
 */
export async function deleteBoards(source: DataSource, filter: BoardFilter, limit?: number): Promise<string[]> {
  const path = accessPathFor(filter);
  // Rows are locked in order of id, so that two deletions of the same boards cannot deadlock. A row that was updated
  // while this waited for its lock is tested again.
  const lock = (columns: string): string =>
    `SELECT ${columns} FROM boards WHERE id = ANY (${listMatches(path, "OLDEST")}) AND ${MATCHES} ORDER BY id FOR UPDATE`;
  const isAll = limit === undefined;
  const ids = isAll ? lock("id") : selectWithinBytes(lock(`id, ${BYTES} AS bytes`), MOST_BYTES);
  const remove = prepare<{ id: string }>(
    `delete ${isAll ? "all" : "some"} by ${path}`,
    `WITH ${PARAMETERS}, changed AS (DELETE FROM boards WHERE id = ANY (ARRAY(${ids})) RETURNING id)
     SELECT id, ${ANNOUNCE_MANY} FROM changed`,
  );
  return (await remove(source, parametersOf(filter, undefined, limit))).map(({ id }) => id);
}
