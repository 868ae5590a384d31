// The columns that grow with a board or a plan. Unless they are tiny, they are read only for a field that needs them.
import { BOARD_FIELDS, BYTE_FIELDS, type PackedBoard } from "../core/board/packed.js";
import { countLegendEntries } from "../core/effort.js";
import type { DefinedBoard } from "./entity.js";

export const BYTE_PARTS = [...BYTE_FIELDS, "moves"] as const;
/** These are parsed when they are read. */
const LIST_PARTS = ["legend", "customOffsets", "labels"] as const;
export const PARTS = [...BYTE_PARTS, ...LIST_PARTS];
export type Part = (typeof PARTS)[number];
/** The parts without which a board cannot be unpacked. */
export const WHOLE_BOARD = PARTS.filter((part) => BOARD_FIELDS.includes(part as keyof PackedBoard));
export const BOARD_AND_PATH: readonly Part[] = [...WHOLE_BOARD, "moves"];

/** A part that was left in the database is null, and has its size in `<part>Unread`. */
export type UnreadSizes<P extends string> = Partial<Record<`${P}Unread`, number | null>>;

/** A part this small is stored in the row itself, so reading it is cheaper than a second statement. */
const TINY_PART_BYTES = 256;
/** As text, for a symbol or an offset. */
const JSON_BYTES_PER_ENTRY = 35;
/** Parsed JSON takes this many times the memory of its text. */
const JSON_GROWTH = 5;

function isList(part: string): boolean {
  return (LIST_PARTS as readonly string[]).includes(part);
}

/** SQL for a part's size. Postgres fetches the value only if it is compressed JSON, as releases before 0.3 stored it. */
function sizeOf(part: string): string {
  if (!isList(part)) return `octet_length("${part}")`;
  return `CASE WHEN pg_column_compression("${part}") IS NULL THEN pg_column_size("${part}") ELSE octet_length("${part}"::text) END`;
}

/** SQL for the size of all these parts of a row. */
export function totalSizeOf(parts: readonly string[]): string {
  return parts.map((part) => `coalesce(${sizeOf(part)}, 0)`).join(" + ");
}

/** SQL for the first ids of `rows`, which has `id` and `bytes`. They end with the row that takes the sum to `limit`. */
export function selectWithinBytes(rows: string, limit: number): string {
  return `SELECT id FROM (
            SELECT id, sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes AS "bytesBefore" FROM (${rows}) AS next
          ) AS summed
          WHERE "bytesBefore" < ${limit}`;
}

/** The columns that give a part if it is tiny, and otherwise its size. */
export function selectIfTiny(part: string): string {
  const isTiny = isList(part)
    ? `pg_column_compression("${part}") IS NULL AND pg_column_size("${part}") <= ${TINY_PART_BYTES}`
    : `${sizeOf(part)} <= ${TINY_PART_BYTES}`;
  return `CASE WHEN ${isTiny} THEN "${part}" END AS "${part}",
          CASE WHEN NOT (${isTiny}) THEN ${sizeOf(part)} END AS "${part}Unread"`;
}

export function unreadBytes<P extends string>(row: UnreadSizes<NoInfer<P>>, parts: readonly P[]): number {
  return parts.reduce((sum, part) => sum + (row[`${part}Unread`] ?? 0), 0);
}

/** About how much memory those of `parts` that were not read would take. */
export function unreadMemory<P extends string>(row: UnreadSizes<NoInfer<P>>, parts: readonly P[]): number {
  return unreadBytes(row, parts) + (JSON_GROWTH - 1) * unreadBytes(row, parts.filter(isList));
}

/** About how much memory the parts of a whole board take. */
export function partMemory(board: DefinedBoard): number {
  const entries = countLegendEntries(board.legend) + (board.customOffsets?.length ?? 0);
  return BYTE_FIELDS.reduce(
    (sum, part) => sum + (board[part]?.length ?? 0),
    (entries * JSON_BYTES_PER_ENTRY + countCharacters(board.labels)) * JSON_GROWTH,
  );
}

export function countCharacters(texts?: readonly string[] | null): number {
  return texts?.reduce((sum, { length }) => sum + length, 0) ?? 0;
}
