import type { DataSource } from "typeorm";
import { BOARD_FIELDS, BOARD_PROPERTIES, type PackedBoard } from "../core/board/packed.js";
import { announceChanged } from "./changes.js";
import { RESULT_FIELDS, initialResult, queueColumns, type StoredBoard } from "./entity.js";
import { LATEST_FORMAT } from "./format.js";
import { BOARDS } from "./tables.js";

// A trigger refuses the update unless pathboard.format is at least the row's format. The statement sets it for its own
// transaction, since behind a pooler a connection keeps no setting.
const UPDATE = `
  WITH changed AS (
    UPDATE boards
    SET version = version + 1, "updatedAt" = now(), format = $3, lane = $4, attempts = 0, "leasedUntil" = NULL,
        ${[...BOARD_FIELDS, ...RESULT_FIELDS].map((field, index) => `"${field}" = $${index + 5}`).join(", ")}
    WHERE id = $1 AND version = $2 AND set_config('pathboard.format', '${LATEST_FORMAT}', true) IS NOT NULL
    RETURNING id, version, "updatedAt"
  )
  SELECT version, "updatedAt", ${announceChanged(BOARDS)} FROM changed`;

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
    next[field] !== null && BOARD_PROPERTIES[field].type === "json" ? JSON.stringify(next[field]) : next[field],
  );
  const result = initialResult(next);
  const { format, lane } = queueColumns(next);
  const rows = await source.query<Pick<StoredBoard, "version" | "updatedAt">[]>(UPDATE, [
    current.id,
    current.version,
    format,
    lane,
    ...values,
    ...RESULT_FIELDS.map((field) => result[field]),
  ]);
  if (rows.length === 0) return null;
  const { id, owner, createdAt } = current;
  return { ...next, ...result, id, owner, createdAt, version: rows[0].version, updatedAt: rows[0].updatedAt };
}
