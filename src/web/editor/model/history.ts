import type { Board } from "../../../core/board/board.js";
import type { BoardChange } from "../../../core/board/input.js";
import { changeBetween } from "./difference.js";
import { changeOpenBoard } from "./session.js";
import { notify, showError, useEditor } from "./state.js";
import { formatCost } from "./words.js";

const LONGEST_HISTORY = 200;

/** What to change on the board as it then stands. Null changes nothing. */
export type Plan = (board: Board) => BoardChange | null;

/** Changes that are undone together, such as those of one drag. */
export interface Stroke {
  add(plan: Plan): void;
  finish(): void;
}

/** Carries out a plan, or tells the user why not. */
function attempt(plan: Plan): void {
  const { board } = useEditor.getState();
  try {
    const change = board && plan(board);
    if (change === null) return;
    changeOpenBoard(change);
    if (change.maxSteps === null && typeof change.maxCost === "number" && board?.maxSteps !== null) {
      notify(`Moves now differ in cost, so the step limit is a cost limit of ${formatCost(change.maxCost)}`);
    }
  } catch (error) {
    showError(error);
  }
}

export function beginStroke(): Stroke {
  const { id, board: before } = useEditor.getState();
  let changed = false;
  return {
    add(plan) {
      const { board } = useEditor.getState();
      attempt(plan);
      changed ||= useEditor.getState().board !== board;
    },
    finish() {
      const { id: openId, board: after, past } = useEditor.getState();
      if (!changed || openId !== id || before === null || after === null) return;
      const entry = { undo: changeBetween(after, before), redo: changeBetween(before, after) };
      if (Object.keys(entry.redo).length === 0) return;
      useEditor.setState({ past: [...past, entry].slice(-LONGEST_HISTORY), future: [] });
    },
  };
}

export function edit(plan: Plan): void {
  const stroke = beginStroke();
  stroke.add(plan);
  stroke.finish();
}

export function undo(): void {
  const { past, future } = useEditor.getState();
  const last = past.at(-1);
  if (last === undefined) return;
  attempt(() => last.undo);
  useEditor.setState({ past: past.slice(0, -1), future: [...future, last] });
}

export function redo(): void {
  const { past, future } = useEditor.getState();
  const next = future.at(-1);
  if (next === undefined) return;
  attempt(() => next.redo);
  useEditor.setState({ past: [...past, next], future: future.slice(0, -1) });
}
