// Random edits, and what the tests of the editor's model do with them.
import assert from "node:assert/strict";
import fc from "fast-check";
import type { Board } from "../../src/core/board/board.js";
import { PathboardError } from "../../src/core/errors.js";
import { DIRECTIONS, MOVEMENTS, WRAPS } from "../../src/core/graph/movement.js";
import { changeBoard, defineBoard } from "../../src/formats/define.js";
import { changeBetween } from "../../src/web/editor/model/change.js";
import { Draft, kindAt, meaningOf, type Properties } from "../../src/web/editor/model/draft.js";
import * as edits from "../../src/web/editor/model/edits.js";
import { finishDraft } from "../../src/web/editor/model/finish.js";
import type { Plan } from "../../src/web/editor/model/history.js";
import { applyPatch, diffBoards, invertPatch, type Patch } from "../../src/web/editor/model/patch.js";
import { squaresOf } from "./reference.js";
import { at } from "./samples.js";

const side = fc.integer({ min: 1, max: 6 });
const point = fc.tuple(fc.nat(5), fc.nat(5)).map(([x, y]) => at(x, y));
export const points = fc.array(point, { minLength: 1, maxLength: 5 });
const cost = fc.constantFrom(1, 0.5, 3);
export const set =
  (properties: Partial<Properties>): Plan =>
  (draft) =>
    draft.set(properties);
export const plan: fc.Arbitrary<Plan> = fc.oneof(
  points.map(
    (line): Plan =>
      (draft) =>
        edits.paintWalls(draft, line),
  ),
  points.map(
    (line): Plan =>
      (draft) =>
        edits.erase(draft, line),
  ),
  fc.tuple(points, cost).map(
    ([line, cost]): Plan =>
      (draft) =>
        edits.paintFloor(draft, line, { cost }),
  ),
  fc.tuple(points, fc.subarray([...DIRECTIONS])).map(
    ([line, exits]): Plan =>
      (draft) =>
        edits.paintFloor(draft, line, { exits }),
  ),
  point.map(
    (a): Plan =>
      (draft) =>
        edits.setThinWall(draft, a, at(a.x + 1, a.y), true),
  ),
  fc.tuple(point, point, cost, fc.boolean()).map(
    ([from, to, cost, oneWay]): Plan =>
      (draft) =>
        edits.addLink(draft, { from, to, cost, oneWay }),
  ),
  point.map(
    (to): Plan =>
      (draft) =>
        edits.moveStart(draft, to),
  ),
  point.map(
    (to): Plan =>
      (draft) =>
        edits.moveTarget(draft, draft.board.targets[0], to),
  ),
  point.map(
    (square): Plan =>
      (draft) =>
        edits.toggleTarget(draft, square),
  ),
  fc.record({ width: side, height: side }).map(
    (size): Plan =>
      (draft) =>
        draft.resize(size),
  ),
  fc.constantFrom(...MOVEMENTS).map((movement) => set({ movement })),
  fc.constantFrom(...WRAPS).map((wrap) => set({ wrap })),
  fc.constantFrom(
    set({ agentSize: 2 }),
    set({ agentRadius: 1 }),
    set({ turnCost: 2 }),
    set({ heading: "RIGHT" }),
    edits.clearBoard,
  ),
);
export const FIRST_BOARD = defineBoard({ grid: "S0100\n00000\n00000\n0100E", maxSteps: 8 });

export function make(board: Board, ...plans: Plan[]) {
  const draft = new Draft(board);
  for (const next of plans) next(draft);
  return finishDraft(draft);
}

/** The editor refuses an edit that breaks a rule, and keeps the board as it was. */
export function attempt(board: Board, next: Plan): Board {
  try {
    return make(board, next).board;
  } catch (error) {
    if (error instanceof PathboardError) return board;
    throw error;
  }
}

export const applying =
  (patch: Patch | null): Plan =>
  (draft) =>
    patch && applyPatch(draft, patch);
export const undoing = (patch: Patch | null) => applying(patch && invertPatch(patch));
export const patchOf = (board: Board, ...plans: Plan[]) => diffBoards(board, make(board, ...plans).board);

/** What a board means, whatever symbols it uses. */
export const looks = (board: Board) => ({
  ...board,
  squares: squaresOf(board).map((square) => meaningOf(kindAt(board, square))),
  legend: null,
});

export function assertSavedAndUndone(before: Board, after: Board) {
  const patch = diffBoards(before, after);
  const undone = make(after, undoing(patch)).board;
  assert.deepEqual(looks(undone), looks(before));
  assert.deepEqual(looks(make(undone, undoing(diffBoards(after, undone))).board), looks(after));
  assert.deepEqual(looks(make(after, applying(patch)).board), looks(after), "applying it again changes nothing");
  for (const [from, to] of [
    [before, after],
    [after, undone],
  ]) {
    assert.deepEqual(looks(changeBoard(from, changeBetween(from, to) ?? {})), looks(to));
  }
}

/** Makes the edits one after another, as a window does. */
export function patchesOf(first: Board, plans: Plan[]) {
  let board = first;
  const patches = plans.flatMap((next) => diffBoards(board, (board = attempt(board, next))) ?? []);
  return { board, patches };
}
