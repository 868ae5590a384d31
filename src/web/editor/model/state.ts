import { create } from "zustand";
import type { Board } from "../../../core/board/board.js";
import type { BoardChange } from "../../../core/board/input.js";
import type { Outcome } from "../service/watch.js";
import { describeError } from "./words.js";

export type Tool = "wall" | "erase" | "terrain" | "start" | "target" | "pan";
export type View = "path" | "distance" | "flow" | "search";

export type Dialog =
  | { readonly kind: "new" | "boards" | "help" }
  /** With `text`, it tries to read it at once. */
  | { readonly kind: "import"; readonly text?: string; readonly name?: string };

export interface Edit {
  readonly undo: BoardChange;
  readonly redo: BoardChange;
}

/** What belongs to the open board. */
interface BoardState {
  readonly id: string | null;
  /** Why there is no board to show. */
  readonly absence: string | null;
  /** With this window's changes, stored or not. */
  readonly board: Board | null;
  /** The stored version that `board` is. Null while a change is on its way. */
  readonly version: number | null;
  /** The newest that is not PENDING, which may be older than `board`. */
  readonly outcome: Outcome | null;
  readonly past: readonly Edit[];
  readonly future: readonly Edit[];
}

interface EditorState extends BoardState {
  readonly tool: Tool;
  readonly terrainCost: number;
  readonly view: View;
  readonly dialog: Dialog | null;
  /** An object, so that saying the same again shows it again. */
  readonly notice: { readonly text: string } | null;
}

export const NO_BOARD: BoardState = {
  id: null,
  absence: null,
  board: null,
  version: null,
  outcome: null,
  past: [],
  future: [],
};

export const useEditor = create<EditorState>(() => ({
  ...NO_BOARD,
  tool: "wall",
  terrainCost: 3,
  view: "path",
  dialog: null,
  notice: null,
}));

export function notify(text: string): void {
  useEditor.setState({ notice: { text } });
}

export function showError(error: unknown): void {
  notify(describeError(error));
}

export function showDialog(dialog: Dialog | null): void {
  useEditor.setState({ dialog });
}
