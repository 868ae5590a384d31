import { create } from "zustand";
import type { Board } from "../../../core/board/board.js";
import type { NewBoard } from "../../../core/board/input.js";
import { toNewBoard } from "../../../formats/write.js";

/** This window's copy of a board that disappeared while it was open. */
export interface Copy {
  readonly board: Board;
}

/** Why there is no board to show. Null while one is shown or loading. */
export const useAbsence = create<{ readonly reason: string; readonly copy?: Copy } | null>(() => null);

/** The input that stores the copy as a new board. */
export function toRestored({ board }: Copy): NewBoard {
  return toNewBoard(board);
}
