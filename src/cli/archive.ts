// An export is JSON Lines in ASCII: a header, a line for each board, and a footer. Every later release must read it.
import { BOARD_FIELDS } from "../core/board/packed.js";
import { UNSOLVED } from "../store/entity.js";
import { formatOf, LATEST_FORMAT } from "../store/format.js";
import { BYTE_PARTS } from "../store/parts.js";
import type { MovedBoard } from "../store/transfer.js";

/** The version rises with the format of boards, so an older Pathboard refuses the file and drops nothing. */
export const HEADER = { format: "pathboard-export", version: LATEST_FORMAT };

export interface Footer {
  readonly boards: number;
  readonly lastId: string;
  /** Of the boards' lines, without their line ends. */
  readonly sha256: string;
}

export function writeBoardLine(board: MovedBoard): string {
  const parts = BYTE_PARTS.map((part) => [part, board[part] && Buffer.from(board[part]).toString("base64")]);
  // The line is ASCII, so that an editor or a shell cannot damage a name by guessing the wrong encoding.
  return JSON.stringify({ ...board, ...Object.fromEntries(parts) }).replace(
    /[\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A file of an older version lacks the newer properties, which are then null. */
export function readBoardRecord(record: Record<string, unknown>): MovedBoard {
  const board = { ...record };
  for (const field of BOARD_FIELDS) board[field] ??= null;
  for (const part of BYTE_PARTS)
    board[part] = typeof record[part] === "string" ? Buffer.from(record[part], "base64") : null;
  return board as unknown as MovedBoard;
}

/** The release that wrote the file did not understand a board of a later format, so that board is solved again. */
export function withoutOutdatedResult(board: MovedBoard, fileVersion: number): MovedBoard {
  return formatOf(board) > fileVersion ? { ...board, ...UNSOLVED } : board;
}
