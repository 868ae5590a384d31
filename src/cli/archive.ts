import { PARTS } from "../store/read.js";
import type { MovedBoard } from "../store/transfer.js";

// An export is JSON Lines in ASCII: a header, a line for each board, and a footer. Every later release must read it.

export interface Header {
  readonly format: "pathboard-export";
  readonly version: number;
}

export const HEADER: Header = { format: "pathboard-export", version: 1 };

export interface Footer {
  readonly boards: number;
  readonly lastId: string;
  /** Of the boards' lines, without their line ends. */
  readonly sha256: string;
}

export function writeBoardLine(board: MovedBoard): string {
  const parts = PARTS.map((part) => [part, board[part] && Buffer.from(board[part]).toString("base64")]);
  // In ASCII, no editor or shell can change a name by guessing an encoding.
  return JSON.stringify({ ...board, ...Object.fromEntries(parts) }).replace(
    /[\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function readBoardRecord(record: Record<string, unknown>): MovedBoard {
  const parts = PARTS.map((part) => [
    part,
    typeof record[part] === "string" ? Buffer.from(record[part], "base64") : null,
  ]);
  return { ...record, ...Object.fromEntries(parts) } as MovedBoard;
}
