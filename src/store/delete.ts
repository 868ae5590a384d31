import type { DataSource } from "typeorm";
import { announceChanged } from "./changes.js";

/** False when the owner has no such board. A solve under way finds no row to write to. */
export async function deleteBoard(source: DataSource, owner: string, id: string): Promise<boolean> {
  const rows = await source.query<unknown[]>(
    `WITH changed AS (DELETE FROM boards WHERE id = $1 AND owner = $2 RETURNING id)
     SELECT ${announceChanged()} FROM changed`,
    [id, owner],
  );
  return rows.length > 0;
}
