import type { DataSource } from "typeorm";
import { BOARD_FIELDS, BOARD_PROPERTIES, type PackedBoard } from "../core/board/packed.js";
import { announceChanged } from "./changes.js";
import { RESULT_FIELDS, initialResult, queueColumns, type Metadata, type StoredBoard } from "./entity.js";
import { LATEST_FORMAT } from "./format.js";
import { BOARDS, isLive } from "./tables.js";

const FIELDS = ["format", "lane", "queuedBy", "labels", "expiresAt", ...RESULT_FIELDS, ...BOARD_FIELDS] as const;
const JSON_FIELDS: readonly string[] = BOARD_FIELDS.filter((field) => BOARD_PROPERTIES[field].type === "json");

// A trigger refuses the update unless pathboard.format is at least the row's format. The statement sets it for its own
// transaction, since behind a pooler a connection keeps no setting.
const UPDATE = `
  WITH changed AS (
    UPDATE boards
    SET version = version + 1, "updatedAt" = now(), attempts = 0, "leasedUntil" = NULL,
        ${FIELDS.map((field, index) => `"${field}" = $${index + 3}`).join(", ")}
    WHERE id = $1 AND version = $2 AND ${isLive(BOARDS)}
      AND set_config('pathboard.format', '${LATEST_FORMAT}', true) IS NOT NULL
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
  next: PackedBoard & Metadata,
  queuedBy?: string,
): Promise<StoredBoard | null> {
  const { id, owner, createdAt, version } = current;
  const written = { ...next, ...initialResult(next) };
  const row = { queuedBy, ...queueColumns(next), ...written };
  const values = FIELDS.map((field) =>
    row[field] !== null && JSON_FIELDS.includes(field) ? JSON.stringify(row[field]) : row[field],
  );
  const rows = await source.query<Pick<StoredBoard, "version" | "updatedAt">[]>(UPDATE, [id, version, ...values]);
  if (rows.length === 0) return null;
  return { ...written, id, owner, createdAt, version: rows[0].version, updatedAt: rows[0].updatedAt };
}
