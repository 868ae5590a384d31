// Small random boards. Those with rules go through defineBoard, which must not drop or change any part of them.
import assert from "node:assert/strict";
import fc from "fast-check";
import { type Board, FIRST_TERRAIN, moveCost, OPEN, WALL } from "../../src/core/board/board.js";
import {
  CORNER_RULES,
  defaultCorners,
  DIRECTIONS,
  type Movement,
  MOVEMENTS,
  STANDARD_OFFSETS,
  WRAPS,
} from "../../src/core/graph/movement.js";
import type { Point } from "../../src/core/point.js";
import { defineBoard } from "../../src/formats/define.js";
import { covers, directionsOf, isHexes, isOpen, keyOf, neighbours, squaresOf } from "./reference.js";

export const SQUARE_MOVEMENTS = ["ORTHOGONAL", "KNIGHT", "KING", "OCTILE", "CUSTOM"] as const;

/** Parameters for `fc.assert` under which every run tries the same boards. */
export function seeded(numRuns = 300) {
  return { seed: 20_261_225, numRuns };
}

/** A board with the given fields, and for the rest those of an open ORTHOGONAL board crossed from corner to corner. */
export function makeBoard(fields: Partial<Board> & Pick<Board, "width" | "height">): Board {
  const { width, height, movement = "ORTHOGONAL", legend = [] } = fields;
  const used = [...new Set(fields.squares ?? [OPEN])];
  const costs = new Set(
    used.filter((byte) => byte !== WALL).map((byte) => (byte === OPEN ? 1 : legend[byte - FIRST_TERRAIN].cost)),
  );
  return {
    name: null,
    legend,
    squareCost: costs.size === 1 ? [...costs][0] : null,
    movement,
    corners: defaultCorners(movement),
    offsets: movement === "CUSTOM" ? [] : STANDARD_OFFSETS[movement],
    start: { x: 0, y: 0 },
    targets: [{ x: width - 1, y: height - 1 }],
    wrap: "NONE",
    links: [],
    agentSize: null,
    agentRadius: null,
    turnCost: null,
    heading: null,
    maxSteps: null,
    maxCost: null,
    ...fields,
    squares: used.some((byte) => byte !== OPEN) ? (fields.squares ?? null) : null,
  };
}

export const symbolsOf = ({ legend }) => ["0", "1", ...legend.map(({ symbol }) => symbol)];

/** The board as a user would define it. */
export function defineAgain(board: Board): Board {
  const { name, width, height, squares, squareCost, offsets, ...fields } = board;
  const symbols = symbolsOf(board);
  const grid = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => symbols[squares?.[y * width + x] ?? OPEN]),
  );
  return defineBoard({ ...fields, grid, offsets: board.movement === "CUSTOM" ? offsets : null });
}

export interface BoardOptions {
  movements?: readonly Movement[];
  maxSide?: number;
  maxTargets?: number;
  /** Whether some boards have terrain. */
  terrain?: boolean;
  /** Whether some boards have `maxSteps` or `maxCost`. */
  bounds?: boolean;
}

/** Costs whose sums often tie, and as doubles often would not. */
const COSTS = [0.01, 0.1, 0.2, 0.3, 0.5, 0.7, 1.41, 1.5, 2, 3, 1000];

const whole = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const sometimes = <T>(arbitrary: fc.Arbitrary<T>) => fc.oneof(fc.constant(null), fc.constant(null), arbitrary);
const distinct = (point: fc.Arbitrary<Point>, maxLength: number) =>
  fc.uniqueArray(point, { minLength: 1, maxLength, size: "max", selector: ({ x, y }) => `${x},${y}` });

const reach = fc.oneof(
  { weight: 20, arbitrary: whole(-2, 2) },
  { weight: 3, arbitrary: whole(-8, 8) },
  { weight: 1, arbitrary: fc.constantFrom(1 - 2 ** 31, 2 ** 31 - 1, 65_536) },
);
const offset = fc
  .tuple(reach, reach)
  .map(([x, y]) => ({ x, y }))
  .filter(({ x, y }) => x !== 0 || y !== 0);

export function pointsOn({ width, height }: { width: number; height: number }): fc.Arbitrary<Point> {
  return fc.tuple(whole(0, width - 1), whole(0, height - 1)).map(([x, y]) => ({ x, y }));
}

/** Boards, mostly not square, under every movement and corner rule, with walls, terrain, bounds and several targets. */
export function boards(options: BoardOptions = {}): fc.Arbitrary<Board> {
  const { movements = SQUARE_MOVEMENTS, maxSide = 8, maxTargets = 3, terrain = true, bounds = true } = options;
  const shapes = fc.record({ width: whole(1, maxSide), height: whole(1, maxSide) });
  const parts = shapes.chain(({ width, height }) =>
    fc.record({
      width: fc.constant(width),
      height: fc.constant(height),
      movement: fc.constantFrom(...movements),
      corners: fc.constantFrom(...CORNER_RULES),
      offsets: fc.oneof({ weight: 9, arbitrary: distinct(offset, 8) }, { weight: 1, arbitrary: distinct(offset, 64) }),
      dice: fc.array(whole(0, 99), { minLength: width * height, maxLength: width * height }),
      wallShare: fc.constantFrom(0, 10, 25, 40),
      ground: terrain ? fc.constantFrom("plain", "plain", "uniform", "mixed", "mixed") : fc.constant("plain"),
      costs: fc.tuple(fc.constantFrom(...COSTS), fc.constantFrom(...COSTS)),
      start: pointsOn({ width, height }),
      targets: fc.oneof(distinct(pointsOn({ width, height }), 1), distinct(pointsOn({ width, height }), maxTargets)),
      maxSteps: bounds ? sometimes(whole(0, maxSide)) : fc.constant(null),
      maxCost: bounds ? sometimes(whole(0, maxSide * 10).map((tenths) => tenths / 10)) : fc.constant(null),
    }),
  );
  return parts.map(({ dice, wallShare, ground, costs, corners, offsets, maxSteps, ...fields }) => {
    const { width, movement, start, targets } = fields;
    const floor = { plain: [OPEN], uniform: [FIRST_TERRAIN], mixed: [OPEN, FIRST_TERRAIN, FIRST_TERRAIN + 1] }[ground];
    const squares = Uint8Array.from(dice, (die) => (die < wallShare ? WALL : floor[die % floor.length]));
    for (const { x, y } of [start, ...targets]) squares[y * width + x] = floor[dice[y * width + x] % floor.length];
    const board = makeBoard({
      ...fields,
      squares,
      legend: ground === "plain" ? [] : costs.map((cost, index) => ({ symbol: "~^"[index], cost })),
      corners: defaultCorners(movement) === null ? null : corners,
      offsets: movement === "CUSTOM" ? offsets : STANDARD_OFFSETS[movement],
    });
    return moveCost(board) === null ? board : { ...board, maxSteps };
  });
}

/** As `boards`, with hexes too, and a random mix of the one-way squares, links, wrap, agent and turn cost that are allowed. */
export function boardsWithRules(options: BoardOptions = {}): fc.Arbitrary<Board> {
  const half = <T>(arbitrary: fc.Arbitrary<T>) => fc.noBias(fc.oneof(fc.constant(null), arbitrary));
  const directions = fc.option(fc.shuffledSubarray([...DIRECTIONS], { minLength: 2 }), { nil: undefined, freq: 3 });
  return boards({ movements: MOVEMENTS, ...options }).chain((board) => {
    const link = fc.record({
      from: pointsOn(board),
      to: pointsOn(board),
      cost: fc.constantFrom(1, 1, ...COSTS),
      oneWay: fc.boolean(),
    });
    const area = board.width * board.height;
    const rules = fc.record({
      lanes: half(fc.array(fc.record({ exits: directions, entries: directions }), { minLength: 1, maxLength: 3 })),
      dice: fc.array(whole(0, 7), { minLength: area, maxLength: area }),
      links: half(fc.oneof(fc.array(link, { maxLength: 4 }), fc.array(link, { maxLength: 30, size: "max" }))),
      linksCostAsMoves: fc.boolean(),
      wrap: half(fc.constantFrom(...WRAPS)),
      agent: sometimes(
        fc.oneof(
          fc.record({ agentSize: whole(1, 3) }),
          fc.record({ agentRadius: fc.constantFrom(0.5, 1, Math.SQRT2, 2) }),
        ),
      ),
      turnCost: half(fc.constantFrom(0, 0.01, 0.3, 1, 2, 10)),
      heading: half(whole(0, 23)),
    });
    return rules.map((drawn) => {
      const made = addRules(board, drawn);
      const defined = defineAgain(made);
      assert.deepEqual(
        defined,
        JSON.parse(JSON.stringify(made), (key, value) => (key === "squares" ? made.squares : value)),
      );
      return defined;
    });
  });
}

function addRules(board: Board, { lanes, dice, links, linksCostAsMoves, wrap, agent, turnCost, heading }): Board {
  const directions = directionsOf(board);
  const ruled = { ...board, squares: board.squares?.slice() ?? new Uint8Array(dice.length) };
  if (directions.length > 0) {
    Object.assign(ruled, { turnCost, heading: heading === null ? null : directions[heading % directions.length] });
    const cost = board.squareCost ?? 1;
    const oneWay = (lanes ?? []).filter(({ exits, entries }) => exits || entries);
    ruled.legend = [
      ...board.legend,
      ...oneWay.map((lane, index) => JSON.parse(JSON.stringify({ symbol: "abc"[index], cost, ...lane }))),
    ];
    dice.forEach((die, square) => {
      if (die < oneWay.length && ruled.squares[square] !== WALL)
        ruled.squares[square] = FIRST_TERRAIN + board.legend.length + die;
    });
  }

  const taken = new Set();
  ruled.links = (links ?? []).flatMap((link) => {
    const moves = [`${keyOf(link.from)} ${keyOf(link.to)}`, `${keyOf(link.to)} ${keyOf(link.from)}`].slice(
      0,
      link.oneWay ? 1 : 2,
    );
    if (keyOf(link.from) === keyOf(link.to) || moves.some((move) => taken.has(move))) return [];
    for (const move of moves) taken.add(move);
    return [{ ...link, cost: linksCostAsMoves ? (board.squareCost ?? 1) : link.cost }];
  });

  const canWrap = (length, axis, alternating) =>
    board.offsets.every((offset) => length > 2 * Math.abs(offset[axis])) &&
    !(isHexes(board) && board.movement.endsWith(alternating) && length % 2 === 1);
  const [across, down] = [canWrap(board.width, "x", "Q"), canWrap(board.height, "y", "R")];
  if ({ HORIZONTAL: across, VERTICAL: down, BOTH: across && down }[wrap]) ruled.wrap = wrap;

  if (agent !== null && ruled.wrap === "NONE" && !isHexes(board)) makeRoomFor(ruled, agent);
  const made = makeBoard({
    ...ruled,
    squareCost: makeBoard({ width: 1, height: 1, squares: ruled.squares, legend: ruled.legend }).squareCost,
  });
  return moveCost(made) === null ? { ...made, maxSteps: null } : made;
}

/** Boards with a few walls, sides that are closed in both directions, and sides that are closed in one. */
export function boardsWithThinWalls(movements: readonly Movement[], maxSide = 8): fc.Arbitrary<Board> {
  const plain = boards({ movements, maxSide, terrain: false }).filter(({ width, height }) => width * height > 5);
  return plain.chain((board) => {
    const side = fc.tuple(pointsOn(board), whole(0, board.offsets.length - 1), whole(0, 3));
    return fc.array(side, { maxLength: (board.width * board.height) >> 2, size: "max" }).map((sides) => {
      const exits = squaresOf(board).map(() => directionsOf(board));
      const close = (from: Point, to: Point) => {
        const direction = directionsOf(board)[neighbours(board, from).map(keyOf).indexOf(keyOf(to))];
        const square = from.y * board.width + from.x;
        exits[square] = exits[square].filter((each) => each !== direction);
      };
      for (const [from, move, die] of sides) {
        const to = neighbours(board, from)[move];
        if (to.x < 0 || to.y < 0 || to.x >= board.width || to.y >= board.height) continue;
        close(from, to);
        if (die > 0) close(to, from);
      }
      const legend = [];
      const squares = Uint8Array.from(exits, (allowed, square) => {
        if (square % 3 === 0 && board.squares?.[square] === WALL) return WALL;
        if (allowed.length === board.offsets.length) return OPEN;
        return (
          FIRST_TERRAIN - 1 + legend.push({ symbol: String.fromCodePoint(0x100 + square), cost: 1, exits: allowed })
        );
      });
      return makeBoard({ ...board, squares, legend, squareCost: 1 });
    });
  });
}

/** Gives the board this agent, and removes the walls under it at the ends, if it then fits on all of them. */
function makeRoomFor(board, agent) {
  const ends = [board.start, ...board.targets];
  const large = { ...board, ...agent, squares: board.squares.slice() };
  squaresOf(board).forEach((point, square) => {
    if (large.squares[square] === WALL && ends.some((end) => covers(large, end, point))) large.squares[square] = OPEN;
  });
  if (ends.every((end) => isOpen(large, end))) Object.assign(board, large);
}
