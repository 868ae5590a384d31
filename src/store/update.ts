import type { DataSource } from "typeorm";
import { laneFor, solveEffort } from "../core/effort.js";
import type { PackedBoard } from "../core/board/packed.js";
import { announceChanged } from "./changes.js";
import { BOARD_FIELDS, UNSOLVED, type StoredBoard } from "./entity.js";

const JSON_FIELDS: readonly (keyof PackedBoard)[] = ["legend", "customOffsets", "start", "target"];

const UPDATE = `
  WITH changed AS (
    UPDATE boards
    SET version = version + 1, "updatedAt" = now(), lane = $3, attempts = 0, "leasedUntil" = NULL,
        state = 'PENDING', failure = NULL, steps = NULL, cost = NULL, moves = NULL,
        ${BOARD_FIELDS.map((field, index) => `"${field}" = $${index + 4}`).join(", ")}
    WHERE id = $1 AND version = $2
    RETURNING id, version, "updatedAt"
  )
  SELECT version, "updatedAt", ${announceChanged()} FROM changed`;

/**
 * Raises the version and clears the result in one statement, so that no reader sees the old path on the new board.
 * Null when `current` has been changed or deleted since it was read: writing anyway would undo that change.
 */
export async function updateBoard(
  source: DataSource,
  current: StoredBoard,
  next: PackedBoard,
): Promise<StoredBoard | null> {
  const values = BOARD_FIELDS.map((field) =>
    next[field] !== null && JSON_FIELDS.includes(field) ? JSON.stringify(next[field]) : next[field],
  );
  const rows = await source.query<Pick<StoredBoard, "version" | "updatedAt">[]>(UPDATE, [
    current.id,
    current.version,
    laneFor(solveEffort(next)),
    ...values,
  ]);
  if (rows.length === 0) return null;
  const { id, owner, createdAt } = current;
  return { ...next, ...UNSOLVED, id, owner, createdAt, version: rows[0].version, updatedAt: rows[0].updatedAt };
}
