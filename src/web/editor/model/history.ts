import { Draft } from "./draft.js";
import { finishDraft } from "./finish.js";
import { applyPatch, diffBoards, invertPatch, type Patch } from "./patch.js";
import { changeOpenBoard } from "./session.js";
import { notify, showError, useEditor } from "./state.js";

const MAX_STROKES = 200;
/** A changed square takes ten bytes. */
const MAX_SQUARES = 20_000_000;

/** An edit, made on the board as it stands when the edit runs. */
export type Plan = (draft: Draft) => void;

/** Edits that are undone together, such as those of one drag. */
export interface Stroke {
  add(plan: Plan): void;
}

/** Makes an edit, and gives its patch. Gives null if nothing changed. Throws if the edit is not valid. */
function run(plan: Plan, isUndo: boolean): Patch | null {
  const { board } = useEditor.getState();
  if (board === null) return null;
  const draft = new Draft(board);
  plan(draft);
  if (draft.board === board) return null;
  const finished = finishDraft(draft);
  const patch = diffBoards(board, finished.board, isUndo);
  if (patch === null) return null;
  changeOpenBoard(patch, finished.board);
  if (finished.notes.length > 0) notify(finished.notes.join(" "));
  return patch;
}

/** The newest strokes, as many as the limits allow. */
function trim(strokes: readonly (readonly Patch[])[]): (readonly Patch[])[] {
  let squares = 0;
  const tooOld = strokes.findLastIndex((patches) => {
    for (const { after } of patches) squares += after.codes.length;
    return squares > MAX_SQUARES;
  });
  return strokes.slice(Math.min(tooOld + 1, strokes.length - 1)).slice(-MAX_STROKES);
}

export function beginStroke(): Stroke {
  const { id } = useEditor.getState();
  let patches: Patch[] = [];
  return {
    add(plan) {
      if (useEditor.getState().id !== id) return;
      try {
        const patch = run(plan, false);
        if (patch === null) return;
        const { past } = useEditor.getState();
        // The stroke is on the stack from its first edit. If it is undone while it goes on, it starts again.
        if (past.at(-1) === patches) patches.push(patch);
        else {
          patches = [patch];
          useEditor.setState({ past: trim([...past, patches]), future: [] });
        }
      } catch (error) {
        showError(error);
      }
    },
  };
}

export function edit(plan: Plan): void {
  beginStroke().add(plan);
}

/** Takes back the last stroke of one stack. What that changed goes on the other stack, so redo is the undo of an undo. */
function revert(from: "past" | "future", to: "past" | "future"): void {
  const stacks = useEditor.getState();
  const patches = stacks[from].at(-1);
  if (patches === undefined) return;
  useEditor.setState({ [from]: stacks[from].slice(0, -1) });
  try {
    const patch = run((draft) => patches.toReversed().forEach((made) => applyPatch(draft, invertPatch(made))), true);
    if (patch !== null) useEditor.setState({ [to]: [...stacks[to], [patch]] });
    else notify("That step changes nothing now, because the same part of the board has been changed since.");
  } catch (error) {
    showError(error);
  }
}

export const undo = (): void => revert("past", "future");
export const redo = (): void => revert("future", "past");
