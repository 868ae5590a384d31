import type { DataSource } from "typeorm";
import { accessPathFor, listMatches } from "./access-paths.js";
import { ANNOUNCE_MANY } from "./changes.js";
import { MATCHES, PARAMETERS, parametersOf, type BoardFilter } from "./filter.js";
import { prepare } from "./statement.js";

/** Deletes the oldest boards that match, up to `limit`, in one transaction, and returns their ids. */
export async function deleteBoards(source: DataSource, filter: BoardFilter, limit?: number): Promise<string[]> {
  const path = accessPathFor(filter);
  // Rows are locked in order of id, so that two deletions of the same boards cannot deadlock. A row that was updated
  // while this waited for its lock is tested again.
  const remove = prepare<{ id: string }>(
    `delete by ${path}`,
    `WITH ${PARAMETERS}, changed AS (
       DELETE FROM boards WHERE id = ANY (ARRAY(
         SELECT id FROM boards WHERE id = ANY (${listMatches(path, "OLDEST")}) AND ${MATCHES} ORDER BY id FOR UPDATE
       ))
       RETURNING id
     )
     SELECT id, ${ANNOUNCE_MANY} FROM changed`,
  );
  return (await remove(source, parametersOf(filter, undefined, limit))).map(({ id }) => id);
}
