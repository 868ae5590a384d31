import { create } from "zustand";
import type { VersionedBoard } from "../service/boards.js";

interface Absence {
  readonly reason: string;
  /** This window's copy, with its unsaved edits, if the board disappeared while it was open. */
  readonly copy?: VersionedBoard;
}

/** Why there is no board to show. Null while one is shown or loading. */
export const useAbsence = create<Absence | null>(() => null);
