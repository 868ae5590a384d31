import { fieldOf, PathboardError } from "./errors.js";
import { type Message, msg, term } from "./message.js";

/** The limits on one board. The service takes them from its settings. */
export interface BoardLimits {
  /** MAX_SQUARES */
  readonly squares: number;
  /** MAX_LIST_ENTRIES */
  readonly listEntries: number;
  /** MAX_KNIGHT_SIZE: the longest side of an open knight board, which needs no memory for its squares. */
  readonly knightSize: number;
}

export const DEFAULT_BOARD_LIMITS: BoardLimits = { squares: 16_777_216, listEntries: 100_000, knightSize: 100_000 };

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** `found` says what was too much: "the 5000×5000 board has 25,000,000 squares". */
export function limitExceeded(
  found: Message,
  limit: number,
  setting: string,
  advice?: Message,
  field?: string,
): PathboardError {
  const message = msg`${found}, and the limit is ${formatCount(limit)} (${setting})`;
  return new PathboardError("LIMIT_EXCEEDED", advice === undefined ? message : msg`${message}; ${advice}`, {
    limit: setting,
    field,
  });
}

/** Call it before allocating memory for every square. */
export function checkSquareCount(width: number, height: number, limit: number): void {
  if (width * height > limit) {
    throw limitExceeded(
      `the ${width}×${height} board has ${formatCount(width * height)} squares`,
      limit,
      "MAX_SQUARES",
    );
  }
}

export function checkListLength(name: string, length: number, limit: number): void {
  if (length <= limit) return;
  const found = msg`${term(name)} has ${formatCount(length)} entries`;
  throw limitExceeded(found, limit, "MAX_LIST_ENTRIES", undefined, fieldOf(name));
}
