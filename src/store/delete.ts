import type { DataSource } from "typeorm";
import { ANNOUNCE_MANY } from "./changes.js";

// Rows are locked in order of id, so that two deletions of the same boards cannot deadlock.
const DELETE = `
  WITH changed AS (
    DELETE FROM boards
    WHERE id = ANY (ARRAY(SELECT id FROM boards WHERE id = ANY ($1) AND owner = $2 ORDER BY id FOR UPDATE))
    RETURNING id
  )
  SELECT id, ${ANNOUNCE_MANY} FROM changed`;

/** Deletes those of the boards that the owner has, in one transaction, and returns their ids. */
export async function deleteBoards(source: DataSource, owner: string, ids: readonly string[]): Promise<string[]> {
  const rows = await source.query<{ id: string }[]>(DELETE, [ids, owner]);
  return rows.map(({ id }) => id);
}
