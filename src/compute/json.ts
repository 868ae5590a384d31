// Stored rows as JSON, with their bytes in Base64. Exports and a plan's copy of its map have this form.
import { BOARD_FIELDS, BYTE_FIELDS, type PackedBoard } from "../core/board/packed.js";

type JsonRecord = Record<string, unknown>;

export function toBase64(row: object, byteFields: readonly string[]): JsonRecord {
  const record: JsonRecord = { ...row };
  for (const field of byteFields) record[field] &&= Buffer.from(record[field] as Uint8Array).toString("base64");
  return record;
}

export function fromBase64(record: JsonRecord, byteFields: readonly string[]): JsonRecord {
  const row = { ...record };
  for (const field of byteFields)
    row[field] = typeof row[field] === "string" ? Buffer.from(row[field], "base64") : null;
  return row;
}

/** A record from an older release lacks the newer properties, which are then null. */
export function boardFromJson(record: JsonRecord): PackedBoard {
  const board = fromBase64(record, BYTE_FIELDS);
  for (const field of BOARD_FIELDS) board[field] ??= null;
  return board as unknown as PackedBoard;
}
