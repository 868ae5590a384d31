import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../../test/support/boards.js";
import { at } from "../../../../test/support/samples.js";
import type { Board } from "../../../core/board/board.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { solve } from "../../../core/solve.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import { findOneWaySquares } from "../../../formats/one-way.js";
import { changeBetween } from "./change.js";
import { Draft, kindAt } from "./draft.js";
import { addLink, erase, hasThinWall, moveStart, paintFloor, paintWalls, setThinWall } from "./edits.js";
import { finishDraft } from "./finish.js";
import type { Plan } from "./history.js";
import { applyPatch, diffBoards, invertPatch } from "./patch.js";
import { resizeBoard } from "./thin-walls.js";

const ROOM = defineBoard({ grid: "S000\n0000\n000E" });
const [A, B] = [at(1, 1), at(2, 1)];
const DOOR = { symbol: ">", exits: ["RIGHT"] } as const;

function finish(board: Board, plan: Plan) {
  const draft = new Draft(board);
  plan(draft);
  return finishDraft(draft);
}

const edited = (board: Board, plan: Plan) => finish(board, plan).board;
const notesOn = (board: Board, properties) => finish(board, (draft) => draft.set(properties)).notes;
const withArrows = (board: Board) =>
  findOneWaySquares(board).flatMap(({ point, needsArrows }) => (needsArrows ? point : []));
const WALLED = edited(ROOM, (draft) => setThinWall(draft, A, B, true));

const point = fc.tuple(fc.nat(4), fc.nat(4)).map(([x, y]) => at(x, y));
const points = fc.array(point, { minLength: 1, maxLength: 4 });
const thinWall = fc.tuple(point, fc.nat(11), fc.boolean()).map(([from, move, isClosed]) => (draft) => {
  const offsets = offsetsAt(draft.board, from);
  const { x, y } = offsets[move % offsets.length];
  setThinWall(draft, from, at(from.x + x, from.y + y), isClosed || move > 3);
});
/** Every edit but those that ask for a one-way square. */
const plan: fc.Arbitrary<Plan> = fc.oneof(
  { arbitrary: thinWall, weight: 6 },
  points.map((line) => (draft) => erase(draft, line)),
  points.map((line) => (draft) => paintWalls(draft, line)),
  points.map((line) => (draft) => paintFloor(draft, line, { cost: 3 })),
  points.map((line) => (draft) => paintFloor(draft, line, { exits: undefined, entries: undefined })),
  point.map((to) => (draft) => moveStart(draft, to)),
  fc
    .record({ width: fc.constantFrom(4, 6), height: fc.constantFrom(4, 6) })
    .map((size) => (draft) => resizeBoard(draft, size)),
);
const plans = fc.array(plan, { minLength: 8, maxLength: 25 });

describe("a thin wall", () => {
  it("never becomes a one-way square, whatever is edited beside it", () => {
    const rules = fc.record({
      movement: fc.constantFrom("ORTHOGONAL", "HEX_ODD_R", "HEX_EVEN_Q"),
      wrap: fc.constantFrom("NONE", "BOTH"),
    });
    const property = fc.property(rules, plans, (chosen, list) => {
      let board = defineBoard({ width: 4, height: 4, start: at(0, 0), target: at(3, 3), ...chosen });
      for (const next of list) assert.deepEqual(withArrows((board = edited(board, next))), []);
    });
    fc.assert(property, seeded());
  });

  it("stays beside terrain, and beside a one-way square that has no exit across it", () => {
    for (const change of [{ cost: 3 }, { exits: ["UP"] }]) {
      assert.ok(
        hasThinWall(
          edited(WALLED, (draft) => paintFloor(draft, [A], change)),
          A,
          B,
        ),
      );
    }
    const opened = edited(WALLED, (draft) => paintFloor(draft, [A], { exits: ["RIGHT"] }));
    assert.deepEqual([withArrows(opened), kindAt(opened, B)], [[A], { cost: 1 }]);
  });

  it("round a maze still closes it when the board grows", () => {
    const maze = defineBoard({ grid: "+--+--+\n|S  E |\n+--+--+" });
    const grown = edited(maze, (draft) => resizeBoard(draft, { width: 3, height: 2 }));
    assert.deepEqual([withArrows(grown), hasThinWall(grown, at(1, 0), at(2, 0))], [[], true]);
  });

  it("is not taken for the side of a lane, or of a kept symbol", () => {
    const legend = [DOOR, { symbol: "D", exits: ["DOWN"], keep: true }];
    const board = defineBoard({ grid: "S>>>1D>\n0>>>00E", legend });
    const erased = edited(board, (draft) => erase(draft, [at(2, 1), at(4, 0), at(6, 0)]));
    assert.deepEqual([kindAt(erased, at(2, 0)), kindAt(erased, at(5, 0))], board.legend);
  });
});

describe("an undo", () => {
  /** Also checks that the service comes to the same board. */
  function undo(before: Board, after: Board): Board {
    const patch = diffBoards(before, after);
    const undone = patch === null ? after : edited(after, (draft) => applyPatch(draft, invertPatch(patch)));
    assert.deepEqual(changeBoard(after, changeBetween(after, undone) ?? {}), undone);
    return undone;
  }
  const legend = [DOOR, { symbol: "D", keep: true }, { symbol: "~", cost: 3 }, { symbol: "u", keep: true }];

  it("gives back the same board, with its legend and so its path", () => {
    const property = fc.property(fc.subarray(legend), plans, (entries, list) => {
      const versions = [defineBoard({ grid: "S000\n0000\n0000\n000E", legend: entries })];
      for (const next of list) versions.unshift(edited(versions[0], next));
      versions.slice(1).forEach((before, index) => assert.deepEqual(undo(before, versions[index]), before));
    });
    fc.assert(property, seeded());
    assert.deepEqual(solve(undo(ROOM, WALLED)).path, solve(ROOM).path);
  });

  it("brings back the unused one-way symbols that jumps do not allow", () => {
    const board = defineBoard({ grid: "S00\n00E", legend: [DOOR, { symbol: "v", entries: ["DOWN"], keep: true }] });
    const { board: knight, notes } = finish(board, (draft) => draft.set({ movement: "KNIGHT" }));
    assert.deepEqual(notes, [
      "Jumps have no direction, so the legend has lost the exits and entries of 2 unused symbols.",
    ]);
    assert.deepEqual(new Set(undo(board, knight).legend), new Set(board.legend));
  });

  it("leaves the symbols that another window has added or used since", () => {
    const theirs = changeBoard(WALLED, { legend: [{ symbol: "~", cost: 3 }], paint: [{ ...at(1, 0), symbol: "b" }] });
    const undone = edited(theirs, (draft) => applyPatch(draft, invertPatch(diffBoards(ROOM, WALLED))));
    assert.deepEqual([undone.legend, kindAt(undone, at(1, 0))], [theirs.legend.slice(1), theirs.legend[1]]);
  });
});

describe("a change of movement", () => {
  it("says that thin walls have become one-way squares, and gives them back", () => {
    const note =
      "Squares beside thin walls, such as (1, 1), are now one-way squares. The walls come back under Four ways.";
    for (const movement of ["KING", "OCTILE", "HEX_ODD_R", "HEX_EVEN_Q"] as const) {
      const { board, notes } = finish(WALLED, (draft) => draft.set({ movement }));
      assert.equal(notes[0], note);
      assert.deepEqual(
        finish(board, (draft) => draft.set({ movement: "ORTHOGONAL" })),
        { board: WALLED, notes: [] },
      );
    }
  });

  it("names the directions that it lacks, and a square that is closed by that", () => {
    const door = (...exits) => defineBoard({ grid: "S>E", legend: [{ symbol: ">", exits }] });
    const lacks = "Hex (odd columns) has no move right, so those exits and entries do not count.";
    assert.deepEqual(notesOn(door("RIGHT"), { movement: "HEX_ODD_Q" }), [
      `${lacks} That closes squares such as (1, 0).`,
    ]);
    assert.deepEqual(notesOn(door("RIGHT", "UP"), { movement: "HEX_ODD_Q" }), [lacks]);
    assert.deepEqual(notesOn(door("RIGHT"), { movement: "HEX_ODD_R" }), []);
  });
});

describe("a link", () => {
  const link = { from: at(1, 0), to: at(3, 1), cost: 1, oneWay: false };

  it("that would end on a wall is refused", () => {
    const board = edited(ROOM, (draft) => paintWalls(draft, [link.to]));
    assert.throws(() => edited(board, (draft) => addLink(draft, link)), /cannot end on a wall, and \(3, 1\) is one/);
  });

  it("is reported when it becomes inactive, and only then", () => {
    const board = defineBoard({ grid: "S000\n00E0\n0000", links: [link] });
    const notes = ["1 link is inactive, because the agent cannot stand on both ends."];
    assert.deepEqual(notesOn(board, { agentSize: 2 }), notes);
    const covered = finish(board, (draft) => paintWalls(draft, [link.to]));
    assert.deepEqual([covered.notes, notesOn(covered.board, { maxCost: 9 })], [notes, []]);
  });
});
