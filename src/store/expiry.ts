// Removes the rows that have expired. No client sees them by then: see `isLive`.
import type { DataSource } from "typeorm";
import { announceChanged } from "./changes.js";
import { selectWithinBytes, totalSizeOf } from "./parts.js";
import { prepare } from "./statement.js";
import { BOARDS, PLANS, type JobTable } from "./tables.js";

/** One notification has room for the ids of 256. */
const BATCH_ROWS = 256;
const BATCH_BYTES = 32_000_000;

/** Processes that remove boards at the same time take different ones. */
const EXPIRED_BOARDS = `FROM boards WHERE "expiresAt" <= now() ORDER BY "expiresAt" LIMIT ${BATCH_ROWS} FOR UPDATE SKIP LOCKED`;

function deleteBatch({ name, parts }: JobTable, from: string): string {
  const batch = selectWithinBytes(`SELECT id, ${totalSizeOf(parts)} AS bytes ${from}`, BATCH_BYTES);
  return `DELETE FROM ${name} WHERE id = ANY (ARRAY(${batch})) RETURNING id`;
}

const findExpired = prepare("find expired", `SELECT FROM boards WHERE "expiresAt" <= now() LIMIT 1`);
// A trigger announces these.
const removePlans = prepare(
  "remove expired plans",
  deleteBatch(PLANS, `FROM plans WHERE "boardId" = ANY (ARRAY(SELECT id ${EXPIRED_BOARDS})) LIMIT ${BATCH_ROWS}`),
);
const removeBoards = prepare<{ id: string }>(
  "remove expired boards",
  `WITH changed AS (${deleteBatch(BOARDS, EXPIRED_BOARDS)}) SELECT id, ${announceChanged(BOARDS)} FROM changed`,
);

/** Removes one batch after another until none is left, and reports the ids of each batch of boards. */
export async function removeExpired(source: DataSource, onRemoved?: (ids: string[]) => void): Promise<void> {
  // A read needs no lock and no room on the disk, and most calls find nothing.
  if ((await findExpired(source, [])).length === 0) return;
  for (;;) {
    // The plans go first, since a board would otherwise take any number of them with it.
    if ((await removePlans(source, [])).length > 0) continue;
    const boards = await removeBoards(source, []);
    if (boards.length === 0) return;
    onRemoved?.(boards.map(({ id }) => id));
  }
}
