import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../../test/support/boards.js";
import {
  applying,
  assertSavedAndUndone,
  attempt,
  FIRST_BOARD,
  looks,
  make,
  patchOf,
  plan,
  points,
  set,
  undoing,
} from "../../../../test/support/edits.js";
import { at } from "../../../../test/support/samples.js";
import { solve } from "../../../core/solve.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import { changeBetween } from "./change.js";
import * as edits from "./edits.js";
import type { Plan } from "./history.js";
import { generateMaze } from "./maze.js";
import { COST_RANGE, parseNumber } from "./numbers.js";
import { diffBoards } from "./patch.js";
import { formatHuge } from "./words.js";

describe("the editor's edits", () => {
  it("are always valid, are saved whole, and can be undone and redone", () => {
    const property = fc.property(fc.array(plan, { maxLength: 12 }), (plans) => {
      let board = FIRST_BOARD;
      for (const next of plans) assertSavedAndUndone(board, (board = attempt(board, next)));
    });
    fc.assert(property, seeded());
  });

  it("can be saved and undone when more squares change than a list may hold", () => {
    const open = defineBoard({ width: 500, height: 500, start: at(1, 1), target: at(9, 9), turnCost: 1 });
    const maze = make(open, edits.fillWithMaze).board;
    for (const [before, after] of [
      [open, maze],
      [maze, make(maze, (draft) => draft.resize({ width: 5, height: 5 })).board],
    ]) {
      const undone = make(after, undoing(diffBoards(before, after))).board;
      assert.deepEqual(undone, before);
      assert.deepEqual(changeBoard(before, changeBetween(before, after) ?? {}), after);
      assert.deepEqual(changeBoard(after, changeBetween(after, undone) ?? {}), before);
    }
  });

  it("of two windows keep each other's squares, wherever only one of them painted", () => {
    const painting = fc.array(fc.tuple(points, fc.constantFrom(0.5, 3, 9)), { maxLength: 4 }).map((strokes) =>
      strokes.map(
        ([line, cost]): Plan =>
          (draft) =>
            edits.paintFloor(draft, line, { cost }),
      ),
    );
    const base = defineBoard({ width: 6, height: 6, start: at(0, 0), target: at(5, 5) });
    const property = fc.property(painting, painting, (theirPlans, ourPlans) => {
      const [theirs, ours] = [make(base, ...theirPlans).board, make(base, ...ourPlans).board];
      const merged = make(theirs, applying(diffBoards(base, ours))).board;
      const stored = changeBoard(theirs, changeBetween(theirs, merged) ?? {});
      const [unpainted, their, our] = [base, theirs, ours].map((board) => looks(board).squares);
      assert.deepEqual(
        looks(stored).squares,
        our.map((kind, square) => (kind === unpainted[square] ? their[square] : kind)),
      );
    });
    fc.assert(property, seeded());
  });

  it("of two windows keep each other's targets and links, and an undo takes back only its own", () => {
    const adding = (x: number): Plan[] => [
      (draft) => edits.toggleTarget(draft, at(x, 1)),
      (draft) => edits.addLink(draft, { from: at(x, 1), to: at(x, 2), cost: 1, oneWay: false }),
    ];
    const theirs = make(FIRST_BOARD, ...adding(1)).board;
    const ours = patchOf(FIRST_BOARD, ...adding(3));
    const merged = make(theirs, applying(ours)).board;
    assert.deepEqual(merged.targets, [at(4, 3), at(1, 1), at(3, 1)]);
    assert.deepEqual(
      merged.links.map(({ from }) => from),
      [at(1, 1), at(3, 1)],
    );
    assert.deepEqual(make(merged, undoing(ours)).board, theirs);
  });

  it("are not undone where another window has changed the same thing since", () => {
    const base = defineBoard({ grid: "S00\n00E" });
    const ours = make(
      base,
      (draft) => draft.resize({ width: 5, height: 2 }),
      (draft) => edits.paintWalls(draft, [at(1, 0)]),
      set({ maxCost: 5 }),
    ).board;
    const theirs = make(
      ours,
      (draft) => edits.paintFloor(draft, [at(1, 0), at(4, 0)], { cost: 3 }),
      set({ maxCost: 7 }),
    ).board;
    assert.deepEqual(make(theirs, undoing(diffBoards(base, ours))).board, theirs);
  });

  it("move an end that is cut off to a free square that has a path", () => {
    const shrink = (grid: string, width: number) =>
      make(defineBoard({ grid }), (draft) => draft.resize({ width, height: draft.board.height }));
    const { board, notes } = shrink("00SE", 3);
    assert.deepEqual([board.start, board.targets], [at(2, 0), [at(1, 0)]]);
    assert.deepEqual(notes, ["1 target moved to the nearest free square."]);
    assert.deepEqual(shrink("S0010E", 5).board.targets, [at(2, 0)]);
    assert.deepEqual(shrink("E0010S", 5).board.start, at(2, 0));
    assert.throws(() => shrink("SE", 1), /the 1×1 board has no room for both a start and a target/);
  });

  it("refuse a large agent on a board with too many squares, before any memory is taken", () => {
    const huge = defineBoard({ size: 100_000, start: at(0, 0), target: at(99_999, 99_999) });
    assert.throws(() => make(huge, set({ agentSize: 2 })), /MAX_SQUARES/);
  });

  it("turn a step limit into the cost limit that the note states", () => {
    const paintOn = (input: object) => {
      const { board, notes } = make(defineBoard({ grid: "S00E", ...input }), (draft) =>
        edits.paintFloor(draft, [at(1, 0)], { cost: 3 }),
      );
      return [board.maxSteps, board.maxCost, notes.join()];
    };
    assert.deepEqual(paintOn({ maxSteps: 9 }), [
      null,
      9,
      "Moves now differ in cost, so the step limit is a cost limit of 9.",
    ]);
    assert.deepEqual(paintOn({ maxSteps: 9, maxCost: 4 }), [
      null,
      4,
      "Moves now differ in cost, so the step limit is removed. The cost limit is still 4.",
    ]);
    const everySquareCostsTwo = { grid: "~~~~", legend: [{ symbol: "~", cost: 2 }], start: at(0, 0), target: at(3, 0) };
    assert.deepEqual(paintOn({ ...everySquareCostsTwo, maxSteps: 9 }), [
      null,
      18,
      "Moves now differ in cost, so the step limit is a cost limit of 18.",
    ]);
  });

  it("add as many terrains as a board can hold, say when it is full, and reuse the place of an erased one", () => {
    const painting =
      (x: number): Plan =>
      (draft) =>
        edits.paintFloor(draft, [at(x, 0)], { cost: x + 2 });
    const empty = defineBoard({ width: 300, height: 2, start: at(0, 1), target: at(1, 1) });
    const full = make(empty, ...Array.from({ length: 254 }, (_, x) => painting(x))).board;
    assert.equal(new Set(full.legend.map(({ symbol }) => symbol)).size, 254);
    assertSavedAndUndone(empty, full);
    assert.throws(() => make(full, painting(254)), /can have 254 kinds of terrain .* erase one kind first/);
    assertSavedAndUndone(full, make(full, (draft) => edits.erase(draft, [at(7, 0)]), painting(254)).board);
  });

  it("make mazes of any size that can be solved", () => {
    const size = fc.record({ width: fc.integer({ min: 3, max: 20 }), height: fc.integer({ min: 3, max: 20 }) });
    const randoms = fc.infiniteStream(fc.nat(999).map((thousandths) => thousandths / 1000));
    const property = fc.property(size, randoms, ({ width, height }, random) => {
      const board = defineBoard({ grid: generateMaze({ width, height }, () => random.next().value) });
      assert.deepEqual([board.width, board.height, solve(board).state], [width, height, "SOLVED"]);
    });
    fc.assert(property, seeded(50));
  });
});

describe("the editor's numbers", () => {
  it("are rounded when a count is too long to read", () => {
    const counts = ["3", "123456789012", "27217014869199032015600", "9".repeat(400)];
    assert.deepEqual(
      counts.map((count) => formatHuge(count).replaceAll("\u00a0", " ")),
      ["3", "123,456,789,012", "2.7 × 10²²", "1.0 × 10⁴⁰⁰"],
    );
  });

  it("are read as people type them, or refused under the field's label", () => {
    const read = (text: string) => parseNumber("Cost", text, COST_RANGE);
    assert.deepEqual([" 1.5 ", "1,5", ".25", "1,000"].map(read), [1.5, 1.5, 0.25, 1000]);
    for (const text of ["", "0", "1.234", "-1", "1e2", "two"]) {
      assert.throws(
        () => read(text),
        /^PathboardError: Cost is .*, and must be a number from 0.01 to 1,000 with at most 2 decimals$/,
      );
    }
  });
});
