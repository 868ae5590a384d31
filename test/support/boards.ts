// Small random boards, built without defineBoard so that the searches are tested apart from it.
import fc from "fast-check";
import { type Board, FIRST_TERRAIN, moveCost, OPEN, WALL } from "../../src/core/board/board.js";
import { CORNER_RULES, defaultCorners, type Movement, STANDARD_OFFSETS } from "../../src/core/graph/movement.js";
import type { Point } from "../../src/core/point.js";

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
  { weight: 1, arbitrary: fc.constantFrom(-(2 ** 31), 2 ** 31 - 1, 65_536) },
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
