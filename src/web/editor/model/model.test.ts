import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../../test/support/boards.js";
import { squaresOf } from "../../../../test/support/reference.js";
import type { Board } from "../../../core/board/board.js";
import { PathboardError } from "../../../core/errors.js";
import { DIRECTIONS, MOVEMENTS, WRAPS } from "../../../core/graph/movement.js";
import { solve } from "../../../core/solve.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import { changeBetween } from "./change.js";
import { Draft, kindAt, meaningOf, type Properties } from "./draft.js";
import * as edits from "./edits.js";
import { finishDraft } from "./finish.js";
import type { Plan } from "./history.js";
import { generateMaze } from "./maze.js";
import { COST_RANGE, parseNumber } from "./numbers.js";
import { applyPatch, diffBoards, invertPatch, type Patch } from "./patch.js";
import { formatHuge } from "./words.js";

const at = (x: number, y: number) => ({ x, y });
const side = fc.integer({ min: 1, max: 6 });
const point = fc.tuple(fc.nat(5), fc.nat(5)).map(([x, y]) => at(x, y));
const points = fc.array(point, { minLength: 1, maxLength: 5 });
const cost = fc.constantFrom(1, 0.5, 3);
const set =
  (properties: Partial<Properties>): Plan =>
  (draft) =>
    draft.set(properties);
const plan: fc.Arbitrary<Plan> = fc.oneof(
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
const FIRST_BOARD = defineBoard({ grid: "S0100\n00000\n00000\n0100E", maxSteps: 8 });

function make(board: Board, ...plans: Plan[]) {
  const draft = new Draft(board);
  for (const next of plans) next(draft);
  return finishDraft(draft);
}

/** The editor refuses an edit that breaks a rule, and keeps the board as it was. */
function attempt(board: Board, next: Plan): Board {
  try {
    return make(board, next).board;
  } catch (error) {
    if (error instanceof PathboardError) return board;
    throw error;
  }
}

const applying =
  (patch: Patch | null): Plan =>
  (draft) =>
    patch && applyPatch(draft, patch);
const undoing = (patch: Patch | null) => applying(patch && invertPatch(patch));
const patchOf = (board: Board, ...plans: Plan[]) => diffBoards(board, make(board, ...plans).board);

/** What a board means, whatever symbols it uses. */
const looks = (board: Board) => ({
  ...board,
  squares: squaresOf(board).map((square) => meaningOf(kindAt(board, square))),
  legend: null,
});

function assertSavedAndUndone(before: Board, after: Board) {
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

it("kept symbols and a map without ends are edited, saved and undone without loss", () => {
  const legend = [
    { symbol: "D", keep: true },
    { symbol: "F", keep: true },
    { symbol: "~", cost: 3, keep: true },
  ];
  fc.assert(
    fc.property(fc.boolean(), fc.array(plan, { maxLength: 4 }), (mapOnly, plans) => {
      let board = defineBoard({ grid: "SD100\n0F~00\n0D~F0\n0100E", legend, mapOnly });
      const kept = board.legend;
      for (const next of plans) {
        const before = board;
        board = attempt(before, next);
        assertSavedAndUndone(before, board);
      }
      assert.deepEqual([board.legend.filter(({ keep }) => keep), board.mapOnly ?? false], [kept, mapOnly]);
    }),
    seeded(),
  );
});
