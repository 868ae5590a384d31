import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../../test/support/boards.js";
import { FIRST_BOARD, looks, make, patchesOf, plan, set, undoing } from "../../../../test/support/edits.js";
import { at } from "../../../../test/support/samples.js";
import type { BoardChange } from "../../../core/board/input.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import * as edits from "./edits.js";
import type { Plan } from "./history.js";
import { merge } from "./merge.js";
import { diffBoards } from "./patch.js";

const ROOM = defineBoard({ grid: "00000\nS0E00\n00000", movement: "KING" });
const link: Plan = (draft) => edits.addLink(draft, { from: at(0, 0), to: at(4, 0), cost: 1, oneWay: false });
const oneWay: Plan = (draft) => edits.paintFloor(draft, [at(1, 0)], { exits: ["RIGHT"] });

const LOSSES: [string, Plan, BoardChange, RegExp][] = [
  [
    "terrain that is cut off",
    (draft) => edits.paintFloor(draft, [at(4, 2)], { cost: 3 }),
    { height: 2 },
    /^Outside the board, which is now 5×2: the terrain at \(4, 2\)\.$/,
  ],
  [
    "a start that is cut off",
    (draft) => edits.moveStart(draft, at(4, 1)),
    { width: 4 },
    /^Outside .*: the start at \(4, 1\)\. The start moved to \(3, 1\)\.$/,
  ],
  [
    "a target that is cut off",
    (draft) => edits.toggleTarget(draft, at(4, 1)),
    { width: 4 },
    /^Outside .*: the target at \(4, 1\)\. 1 target moved/,
  ],
  ["a link that is cut off", link, { width: 4 }, /^Outside .*: the link from \(0, 0\) to \(4, 0\)\./],
  [
    "a link that ends on a new wall",
    link,
    { addWalls: [at(4, 0)] },
    /^Inactive, because an end is blocked: the link from \(0, 0\) to \(4, 0\)\./,
  ],
  [
    "a wall under a new target",
    (draft) => edits.paintWalls(draft, [at(3, 0)]),
    { target: at(3, 0) },
    /^Left out, because the start or a target is there: the wall at \(3, 0\)\.$/,
  ],
  [
    "a target that both windows moved",
    (draft) => edits.moveTarget(draft, at(2, 1), at(3, 1)),
    { target: at(3, 0) },
    /^Another window also changed the target at \(2, 1\), and its target at \(3, 0\) stays\.$/,
  ],
  [
    "a corner rule that the new movement lacks",
    set({ corners: "ONE_OPEN" }),
    { movement: "ORTHOGONAL" },
    /^Not as you left it: the corner rule\.$/,
  ],
  [
    "a step limit that becomes a cost limit",
    set({ maxSteps: 5 }),
    { movement: "OCTILE" },
    /^Not as you left it: the step limit\. .* cost limit of 5\.$/,
  ],
  [
    "directions under another movement",
    oneWay,
    { movement: "ORTHOGONAL" },
    /^Drawn before the movement became Four ways: the one-way square at \(1, 0\)\.$/,
  ],
  [
    "an edit that the new rules forbid",
    oneWay,
    { movement: "KNIGHT" },
    /^Jumps have no direction.*\. Left out: the one-way square at \(1, 0\)\.$/,
  ],
];

describe("a merge", () => {
  for (const [name, ours, theirs, expected] of LOSSES) {
    it(`names ${name}`, () => {
      assert.match(merge(changeBoard(ROOM, theirs), patchesOf(ROOM, [ours]).patches).losses.join(" "), expected);
    });
  }

  it("names an undo that another window's change has overtaken", () => {
    const drawn = patchesOf(ROOM, [(draft) => edits.paintWalls(draft, [at(1, 0)])]);
    const undo = diffBoards(drawn.board, make(drawn.board, undoing(drawn.patches[0])).board, true);
    const theirs = make(drawn.board, (draft) => edits.paintFloor(draft, [at(1, 0)], { cost: 3 })).board;
    assert.ok(undo);
    assert.deepEqual(merge(theirs, [undo]).losses, ["Not as you left it: the erased square at (1, 0)."]);
  });

  it("names ten squares, and counts the rest", () => {
    const row = Array.from({ length: 30 }, (_, x) => at(x, 1));
    const wide = defineBoard({ width: 30, height: 2, start: at(0, 0), target: at(1, 0) });
    const { patches } = patchesOf(wide, [(draft) => edits.paintWalls(draft, row)]);
    assert.match(
      merge(changeBoard(wide, { height: 1 }), patches).losses.join(),
      /: the wall at \(0, 1\), \(1, 1\), .*, \(9, 1\) and 20 more\.$/,
    );
  });

  it("reports nothing where the other window changed only the name", () => {
    const property = fc.property(fc.array(plan, { maxLength: 8 }), (plans) => {
      const ours = patchesOf(FIRST_BOARD, plans);
      const { board, losses } = merge({ ...FIRST_BOARD, name: "Theirs" }, ours.patches);
      assert.deepEqual([looks(board), losses], [looks({ ...ours.board, name: "Theirs" }), []]);
    });
    fc.assert(property, seeded());
  });
});
