import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { costs, refuses } from "../../test/formats/support.js";
import { at } from "../../test/support/samples.js";
import { DEFAULT_BOARD_LIMITS } from "../core/limits.js";
import { checkEnd } from "../core/board/ends.js";
import { changeBoard, defineBoard } from "./define.js";
import { writeRows } from "./rows.js";

const ENDS = { start: at(0, 0), target: at(1, 0) };
const CHESS = { size: 8, ...ENDS };
const MAZE = { grid: "S00\n110\nE00" };
const SWAMP = { grid: "S~~\n1^E", legend: costs({ "~": 3, "^": 5 }) };

const change = (input, difference) => changeBoard(defineBoard(input), difference);
const emoji = (count) =>
  Array.from({ length: count }, (_, index) => ({ symbol: String.fromCodePoint(0x1f300 + index), cost: 2 }));

describe("defineBoard", () => {
  test("size makes a knight board, and any other shape an orthogonal one", () => {
    assert.equal(defineBoard(CHESS).movement, "KNIGHT");
    assert.equal(defineBoard({ width: 2, height: 1, ...ENDS }).movement, "ORTHOGONAL");
    assert.equal(defineBoard(MAZE).movement, "ORTHOGONAL");
  });

  test("given ends take the place of the grid's, and repeated targets are merged", () => {
    const board = defineBoard({ ...MAZE, start: at(2, 2), targets: [at(2, 0), at(1, 0), at(2, 0)] });
    assert.deepEqual([board.start, board.targets], [at(2, 2), [at(2, 0), at(1, 0)]]);
  });

  test("squares are null exactly when all are open", () => {
    for (const grid of ["00", [[0, 0]], "S,E"]) assert.equal(defineBoard({ grid, ...ENDS }).squares, null);
    assert.equal(defineBoard({ grid: [[1, 1]], legend: costs({ 1: 1, "~": 2 }), ...ENDS }).squares, null);
    assert.deepEqual(defineBoard({ grid: [[0, 0, 1]], ...ENDS }).squares, Uint8Array.of(0, 0, 1));
    assert.deepEqual(defineBoard({ grid: [[0, 0, 0]], walls: [at(2, 0)], ...ENDS }).squares, Uint8Array.of(0, 0, 1));
  });

  test("the cost of squares goes by those in use", () => {
    const legend = costs({ 2: 2.5, 3: 2.5, 4: 9 });
    assert.equal(defineBoard({ ...MAZE, legend, maxSteps: 3 }).squareCost, 1);
    for (const grid of ["231", [[2, 3, 1]]]) assert.equal(defineBoard({ grid, legend, ...ENDS }).squareCost, 2.5);
    for (const grid of ["230", [[2, 3, 0]]]) assert.equal(defineBoard({ grid, legend, ...ENDS }).squareCost, null);
    assert.equal(defineBoard({ grid: [[2, 3, 4]], legend, walls: [at(2, 0)], ...ENDS }).squareCost, 2.5);
  });

  test("the legend keeps only terrain, and renames what rows could not hold", () => {
    const board = defineBoard({
      grid: "1 ~ox",
      legend: costs({ 1: 2, " ": 3, "~": 0.1 + 0.2, o: 1, x: "wall" }),
      ...ENDS,
    });
    assert.deepEqual(board.legend, costs({ "^": 2, "+": 3, "~": 0.3 }));
    assert.deepEqual(writeRows(board), ["^+~01"]);
    assert.equal(defineBoard({ ...CHESS, legend: [...emoji(254), { symbol: "x", wall: true }] }).legend.length, 254);
  });

  test("a board shares nothing with its input", () => {
    const input: any = {
      grid: [[0, 0]],
      movement: "CUSTOM",
      offsets: [at(1, 0)],
      start: at(-0, 0),
      targets: [{ ...at(1, 0), id: 7 }],
    };
    const board = defineBoard(input);
    input.offsets[0].x = input.start.x = input.targets[0].x = 9;
    assert.deepEqual([board.offsets, board.start, board.targets], [[at(1, 0)], at(0, 0), [at(1, 0)]]);
  });

  test("a name may have a thousand characters of any width", () => {
    assert.equal(defineBoard({ ...CHESS, name: "🌊".repeat(1000) }).name?.length, 2000);
  });

  const custom = (offsets) => ({ ...CHESS, movement: "CUSTOM", offsets });
  const legend = (...entries) => ({ ...CHESS, legend: entries });
  for (const [input, message] of [
    [undefined, /the board is missing, and must be an object/],
    [{ ...CHESS, maxsteps: 3 }, /unknown field "maxsteps".*maxSteps/],
    [{ ...CHESS, paint: [] }, /unknown field "paint"/],
    [ENDS, /no shape/],
    [{ ...CHESS, width: 8 }, /more than one way \(size, width\)/],
    [{ ...MAZE, height: 3 }, /more than one way \(height, grid\)/],
    [{ width: 8, ...ENDS }, /height is missing/],
    [{ ...CHESS, size: 0 }, /size is 0, and must be a whole number, 1 or more/],
    [{ ...CHESS, size: "8" }, /size is "8"/],
    [{ size: 8, target: at(0, 0) }, /no start/],
    [{ grid: "S0" }, /no target/],
    [{ ...CHESS, target: at(9, 2) }, /^target \(9, 2\) is outside the 8×8 board$/],
    [{ ...CHESS, start: at(0.5, 0) }, /start.x is 0.5/],
    [{ ...CHESS, start: [0, 0] }, /start is a list, and must be a point/],
    [{ ...CHESS, walls: [at(1, 0)] }, /target \(1, 0\) is on a wall/],
    [{ ...CHESS, walls: [at(1, 1), at(8, 0)] }, /walls\[1\] \(8, 0\) is outside/],
    [{ ...CHESS, targets: [at(1, 1)] }, /both target and targets/],
    [{ ...MAZE, targets: [] }, /targets is empty/],
    [{ ...CHESS, movement: "knight" }, /movement is "knight", and must be ORTHOGONAL, KNIGHT/],
    [{ ...CHESS, corners: "IGNORE" }, /only to KING and OCTILE, not to KNIGHT/],
    [{ ...CHESS, movement: "KING", corners: "NONE" }, /corners is "NONE"/],
    [{ ...CHESS, offsets: [at(1, 0)] }, /only to the movement CUSTOM/],
    [custom(null), /has 0 offsets/],
    [custom([at(0, 0)]), /offsets\[0\] is \(0, 0\)/],
    [custom([at(1, 2), at(1, 2)]), /\(1, 2\) twice/],
    [custom(Array.from({ length: 65 }, (_, x) => at(x, 1))), /has 65 offsets, and needs from 1 to 64/],
    [{ ...CHESS, maxSteps: -1 }, /maxSteps is -1/],
    [{ ...CHESS, maxCost: NaN }, /maxCost is NaN/],
    [{ ...SWAMP, maxSteps: 3 }, /moves differ in cost.*maxCost/],
    [{ ...MAZE, movement: "OCTILE", maxSteps: 3 }, /under OCTILE/],
    [{ ...CHESS, name: "a\0" }, /neither NUL nor a lone surrogate/],
    [{ ...CHESS, name: "\ud83c" }, /neither NUL nor a lone surrogate/],
    [{ ...CHESS, name: "a".repeat(1001) }, /at most 1,000 characters/],
    [legend({ symbol: "a".repeat(101), cost: 2 }), /or a word, number or range of at most 100/],
    [legend({ symbol: "", cost: 2 }), /"", and must be one character/],
    [legend({ symbol: "\udf0a", cost: 2 }), /lone surrogate/],
    [legend({ symbol: "~", cost: 2 }, { symbol: "~", cost: 2 }), /"~" twice/],
    [legend({ symbol: "~", wall: false }), /neither a cost nor wall/],
    [legend({ symbol: "~", cost: 2, wall: true }), /both a cost and wall/],
    [legend({ symbol: "~", cots: 2 }), /unknown field "cots"/],
    ...[0, 1000.01, 1.005, "2", NaN].map((cost) => [
      legend({ symbol: "~", cost }),
      /from 0.01 to 1000 in whole hundredths/,
    ]),
    [legend(...emoji(255)), /255 symbols.*at most 254/],
  ] as [any, RegExp][]) {
    test(`refuses: ${message.source}`, () => refuses(() => defineBoard(input), message));
  }
});

describe("changeBoard", () => {
  test("keeps what is left out, and null clears only the name and the bounds", () => {
    const board = defineBoard({ ...MAZE, name: "a", maxSteps: 9, maxCost: 9 });
    assert.deepEqual(changeBoard(board, {}), board);
    const nulls = { name: null, maxSteps: null, maxCost: null };
    assert.deepEqual(changeBoard(board, { ...nulls, grid: null, start: null, movement: null }), { ...board, ...nulls });
  });

  test("leaves the old board as it was", () => {
    const board = defineBoard(SWAMP);
    changeBoard(board, { addWalls: [at(1, 0)], legend: costs({ "^": 7 }) });
    assert.deepEqual(board, defineBoard(SWAMP));
  });

  test("resizes from the upper left, and keeps the movement", () => {
    assert.deepEqual(writeRows(change(MAZE, { width: 1 })), ["0", "1", "0"]);
    const larger = change(MAZE, { size: 4 });
    assert.deepEqual([writeRows(larger), larger.movement], [["0000", "1100", "0000", "0000"], "ORTHOGONAL"]);
    refuses(() => change(MAZE, { height: 2 }), /target \(0, 2\) is outside the 3×2 board/);
  });

  test("removes walls, adds walls and paints, in that order", () => {
    const paint = [
      { ...at(2, 0), symbol: "^" },
      { ...at(3, 1), symbol: "x" },
    ];
    const removeWalls = [at(0, 1), at(1, 0), at(3, 0)];
    const board = change(SWAMP, {
      width: 4,
      removeWalls,
      addWalls: [at(3, 0), at(2, 0)],
      paint,
      legend: costs({ x: "wall" }),
    });
    assert.deepEqual(writeRows(board), ["0~^1", "0^01"]);
    assert.equal(change(MAZE, { removeWalls: [at(0, 1), at(1, 1)] }).squares, null);
    refuses(
      () => change(MAZE, { paint: [{ ...at(1, 0), symbol: "~" }] }),
      /paint\[0\].symbol is "~", and must be 0, 1 or/,
    );
  });

  test("a legend alone changes costs, and may make terrain open or a wall", () => {
    const board = change(SWAMP, { legend: costs({ "~": "wall", "^": 6, "+": 2 }) });
    assert.deepEqual([writeRows(board), board.legend], [["011", "1^0"], costs({ "^": 6, "+": 2 })]);
    assert.equal(change(SWAMP, { legend: costs({ "~": 1, "^": 1 }) }).squareCost, 1);
  });

  test("a grid keeps the legend unless it brings one, and replaces the ends that it marks", () => {
    const board = change(SWAMP, { grid: "~S0\n000" });
    assert.deepEqual([board.legend, board.start, board.targets], [SWAMP.legend, at(1, 0), [at(2, 1)]]);
    assert.deepEqual(change(SWAMP, { grid: "S+E", legend: costs({ "+": 2 }) }).legend, costs({ "+": 2 }));
  });

  test("only a new movement resets corners and offsets", () => {
    const king = { ...MAZE, movement: "KING", corners: "ONE_OPEN" };
    assert.equal(change(king, { movement: "KING" }).corners, "ONE_OPEN");
    assert.equal(change(king, { movement: "OCTILE" }).corners, "BOTH_OPEN");
    assert.equal(change(king, { movement: "ORTHOGONAL" }).offsets.length, 4);
    refuses(() => change(king, { movement: "CUSTOM" }), /has 0 offsets/);
  });

  test("checks the result as a whole", () => {
    refuses(() => change(MAZE, { addWalls: [at(0, 0)] }), /start \(0, 0\) is on a wall/);
    refuses(() => change({ ...MAZE, maxSteps: 9 }, { movement: "OCTILE" }), /maxSteps is 9/);
    refuses(() => change(MAZE, { walls: [] }), /unknown field "walls"/);
  });
});

describe("limits", () => {
  const HUGE = { ...CHESS, size: 100_000 };
  const exceeds = (action, message) => refuses(action, message, "LIMIT_EXCEEDED");

  test("an open knight board may pass the limit on squares, while it stays one", () => {
    assert.equal(change(HUGE, { removeWalls: [at(5, 5)], paint: [{ ...at(6, 6), symbol: "0" }] }).squares, null);
    exceeds(() => defineBoard({ ...HUGE, size: 100_001 }), /limit is 100,000 \(MAX_KNIGHT_SIZE\)/);
    exceeds(() => change(HUGE, { addWalls: [at(5, 5)] }), /10,000,000,000 squares.*MAX_SQUARES/);
    exceeds(() => change(HUGE, { movement: "KING" }), /MAX_SQUARES/);
    exceeds(() => change({ ...CHESS, walls: [at(5, 5)] }, { size: 100_000 }), /MAX_SQUARES/);
  });

  test("a long knight board within the limit on squares is allowed", () => {
    assert.equal(defineBoard({ width: 200_000, height: 3, movement: "KNIGHT", ...ENDS }).width, 200_000);
  });

  test("lists obey theirs", () => {
    const limits = { ...DEFAULT_BOARD_LIMITS, listEntries: 1 };
    exceeds(() => defineBoard({ ...CHESS, walls: [at(3, 3), at(4, 4)] }, limits), /walls has 2 entries/);
  });
});

test("checkEnd names the end that is wrong", () => {
  const board = defineBoard(MAZE);
  checkEnd(board, at(2, 2), "from");
  refuses(() => checkEnd(board, at(0, 1), "from"), /from \(0, 1\) is on a wall/);
  refuses(() => checkEnd(board, at(-1, 0), "from"), /from \(-1, 0\) is outside/);
  refuses(() => checkEnd(board, at(0, NaN), "from"), /from.y is NaN/);
});

test("writeRows writes a row longer than the stack could take at once", () => {
  const row = "001".repeat(100_000);
  assert.deepEqual(writeRows(defineBoard({ grid: row, ...ENDS })), [row]);
});
