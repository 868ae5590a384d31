// The rules and a small Dijkstra, written from the schema's words. They share no code with the real ones, and suit
// only small boards.
import assert from "node:assert/strict";
import type { Board } from "../../src/core/board/board.js";
import type { Point } from "../../src/core/point.js";
import type { RouteState } from "../../src/core/search/result.js";

/** Costs are whole numbers of 10⁻³² units, so equal sums are equal. */
const HUNDREDTH = 10n ** 30n;
const ROOT_TWO_HUNDREDTHS = 1_414_213_562_373_095_048_801_688_724_210n;
const exact = (cost: number, unit = HUNDREDTH) => BigInt(Math.round(cost * 100)) * unit;

export const costAsNumber = (cost: bigint) => Number(`${cost}e-32`);
export const keyOf = ({ x, y }: Point) => `${x},${y}`;

export const isOnBoard = (board: Board, { x, y }: Point) => x >= 0 && x < board.width && y >= 0 && y < board.height;
const byteAt = (board: Board, { x, y }: Point) => board.squares?.[y * board.width + x] ?? 0;
const terrainAt = (board: Board, point: Point) => board.legend[byteAt(board, point) - 2] ?? { cost: 1 };

export function squaresOf({ width, height }: { width: number; height: number }): Point[] {
  return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
}

/** Whether the agent, standing at `at`, covers `point`. */
export function covers({ agentSize, agentRadius }: Board, at: Point, point: Point): boolean {
  const [dx, dy] = [point.x - at.x, point.y - at.y];
  if (agentRadius !== null) return Math.sqrt(dx * dx + dy * dy) <= agentRadius;
  return dx >= 0 && dy >= 0 && dx < (agentSize ?? 1) && dy < (agentSize ?? 1);
}

/** Whether the agent is on the board and covers no wall. */
export function fits(board: Board, at: Point): boolean {
  const last = (board.agentSize ?? 1) - 1;
  if (!isOnBoard(board, at) || !isOnBoard(board, { x: at.x + last, y: at.y + last })) return false;
  const reach = Math.ceil(board.agentRadius ?? last);
  for (let y = at.y - reach; y <= at.y + reach; y++) {
    for (let x = at.x - reach; x <= at.x + reach; x++) {
      if (isOnBoard(board, { x, y }) && byteAt(board, { x, y }) === 1 && covers(board, at, { x, y })) return false;
    }
  }
  return true;
}

/** The squares that a square agent covers. A round one obeys one-way squares with its centre alone. */
function bodyOf({ agentSize }: Board, at: Point): Point[] {
  return squaresOf({ width: agentSize ?? 1, height: agentSize ?? 1 }).map(({ x, y }) => ({ x: at.x + x, y: at.y + y }));
}

/** Whether the side between two neighbours is a thin wall. A question's blocked squares do not make or remove one. */
export function isThinWall(given: Board & { unblocked?: Board }, a: Point, b: Point): boolean {
  const board = { ...(given.unblocked ?? given), agentSize: null, agentRadius: null, links: [] };
  if (!board.legend.some(({ exits, entries }) => exits || entries) || !fits(board, a) || !fits(board, b)) return false;
  const canMove = (from: Point, to: Point) => movesFrom(board, from).some((move) => keyOf(move.to) === keyOf(to));
  const isReversible = (at: Point) =>
    neighbours(board, at).every((other) => !fits(board, other) || canMove(at, other) === canMove(other, at));
  return !canMove(a, b) && !canMove(b, a) && isReversible(a) && isReversible(b);
}

/** Whether the agent can stand on a square. */
export function isOpen(board: Board, at: Point): boolean {
  if (!fits(board, at)) return false;
  if ((board.agentSize ?? 1) === 1 || !board.legend.some(({ exits, entries }) => exits || entries)) return true;
  const body = bodyOf(board, at);
  return !body.some((a) =>
    body.some((b) => b.x + b.y === a.x + a.y + 1 && (a.x === b.x || a.y === b.y) && isThinWall(board, a, b)),
  );
}

/** Each direction's angle, clockwise from up, in the order of the moves. */
const SQUARE_ANGLES = { UP: 0, RIGHT: 90, DOWN: 180, LEFT: 270 };
const KING_ANGLES = { ...SQUARE_ANGLES, UP_RIGHT: 45, DOWN_RIGHT: 135, DOWN_LEFT: 225, UP_LEFT: 315 };
const POINTY_ANGLES = { UP_RIGHT: 30, RIGHT: 90, DOWN_RIGHT: 150, DOWN_LEFT: 210, LEFT: 270, UP_LEFT: 330 };
const FLAT_ANGLES = { UP: 0, UP_RIGHT: 60, DOWN_RIGHT: 120, DOWN: 180, DOWN_LEFT: 240, UP_LEFT: 300 };

export const isHexes = ({ movement }: Pick<Board, "movement">) => movement.startsWith("HEX");

function anglesOf({ movement }: Pick<Board, "movement">): Record<string, number> {
  if (isHexes({ movement })) return movement.endsWith("R") ? POINTY_ANGLES : FLAT_ANGLES;
  return { ORTHOGONAL: SQUARE_ANGLES, KING: KING_ANGLES, OCTILE: KING_ANGLES }[movement] ?? {};
}

export const directionsOf = (board: Pick<Board, "movement">) => Object.keys(anglesOf(board));

/** Where a square or hex is drawn, with neighbours 1 apart. */
export function centre({ movement }: Board, { x, y }: Point): Point {
  if (!isHexes({ movement })) return { x, y };
  const shift = (line: number) => (Math.abs(line % 2) === (movement.includes("ODD") ? 1 : 0) ? 0.5 : 0);
  const pitch = Math.sqrt(3) / 2;
  return movement.endsWith("R") ? { x: x + shift(y), y: y * pitch } : { x: x * pitch, y: y + shift(x) };
}

/** The squares that the ordinary moves point at, before wrapping. A hex's neighbour is found by its angle. */
export function neighbours(board: Board, from: Point): Point[] {
  if (!isHexes(board)) return board.offsets.map(({ x, y }) => ({ x: from.x + x, y: from.y + y }));
  const here = centre(board, from);
  const around = squaresOf({ width: 3, height: 3 }).map(({ x, y }) => ({ x: from.x + x - 1, y: from.y + y - 1 }));
  return Object.values(anglesOf(board)).map((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const miss = ({ x, y }: Point) => Math.hypot(x - here.x - Math.sin(angle), y - here.y + Math.cos(angle));
    return around.find((point) => miss(centre(board, point)) < 0.01);
  });
}

export function wrapped({ wrap, width, height }: Board, { x, y }: Point): Point {
  return {
    x: wrap === "HORIZONTAL" || wrap === "BOTH" ? (x + width) % width : x,
    y: wrap === "VERTICAL" || wrap === "BOTH" ? (y + height) % height : y,
  };
}

/** A square and its copies beyond the wrapped edges. */
function copiesOf(board: Board, { x, y }: Point): Point[] {
  return squaresOf({ width: 3, height: 3 })
    .map((shift) => ({ x: x + (shift.x - 1) * board.width, y: y + (shift.y - 1) * board.height }))
    .filter((copy) => keyOf(wrapped(board, copy)) === keyOf({ x, y }));
}

/** The squared distance between centres, the shorter way round. On hexes too it is a whole number. */
export function squaredDistance(board: Board, a: Point, b: Point): number {
  const from = centre(board, a);
  const centres = copiesOf(board, b).map((copy) => centre(board, copy));
  return Math.round(Math.min(...centres.map(({ x, y }) => (x - from.x) ** 2 + (y - from.y) ** 2)));
}

/** The links that leave a square, open or not. */
export function linksFrom({ links }: Board, from: Point): { to: Point; cost: number }[] {
  return links.flatMap(({ cost, oneWay, ...ends }) => {
    if (keyOf(ends.from) === keyOf(from)) return [{ to: ends.to, cost }];
    return !oneWay && keyOf(ends.to) === keyOf(from) ? [{ to: ends.from, cost }] : [];
  });
}

export interface Move {
  /** An index into `offsets`, or for a link 64 plus the number of the square that it leads to. */
  move: number;
  to: Point;
  cost: bigint;
  /** The heading afterwards. It is null without a turn cost. */
  heading: string | null;
  /** Whether it is a link or crosses a wrapped edge. */
  isJump: boolean;
}

/** The legal moves from a square, in the order of `offsets` and then of `links`. */
export function movesFrom(board: Board, from: Point, heading: string | null = null): Move[] {
  if (!isOpen(board, from)) return [];
  const angles = anglesOf(board);
  const links = linksFrom(board, from).filter(({ to }) => isOpen(board, to));
  const ordinary = neighbours(board, from).flatMap((aim, move) => {
    const to = wrapped(board, aim);
    const direction = directionsOf(board)[move];
    if (!isOpen(board, to) || links.some((link) => keyOf(link.to) === keyOf(to))) return [];
    const isDiagonal = to.x !== from.x && to.y !== from.y;
    const sides = [isOpen(board, { x: to.x, y: from.y }), isOpen(board, { x: from.x, y: to.y })];
    if (isDiagonal && board.corners === "BOTH_OPEN" && sides.includes(false)) return [];
    if (isDiagonal && board.corners === "ONE_OPEN" && !sides.includes(true)) return [];
    if (bodyOf(board, from).some((at) => terrainAt(board, at).exits?.includes(direction) === false)) return [];
    if (bodyOf(board, to).some((at) => terrainAt(board, at).entries?.includes(direction) === false)) return [];

    const angle = heading === null ? 0 : Math.abs(angles[direction] - angles[heading]);
    const turns = (Math.min(angle, 360 - angle) * board.offsets.length) / 360;
    const unit = isDiagonal && board.movement === "OCTILE" ? ROOT_TWO_HUNDREDTHS : HUNDREDTH;
    const cost = exact(terrainAt(board, to).cost, unit) + BigInt(turns) * exact(board.turnCost ?? 0);
    return [{ move, to, cost, heading: board.turnCost ? direction : null, isJump: keyOf(to) !== keyOf(aim) }];
  });
  const moveTo = ({ x, y }: Point) => 64 + y * board.width + x;
  return [
    ...ordinary,
    ...links.map(({ to, cost }) => ({ move: moveTo(to), to, cost: exact(cost), heading, isJump: true })),
  ];
}

export interface Reached {
  point: Point;
  heading: string | null;
  cost: bigint;
  steps: number;
}

const firstHeading = (board: Board) => (board.turnCost ? board.heading : null);

/** Dijkstra's algorithm: every square and heading that the start can reach, whatever the bounds, cheapest first. */
export function reachStates(board: Board): Map<string, Reached> {
  const closed = new Map<string, Reached>();
  const open: Reached[] = [{ point: board.start, heading: firstHeading(board), cost: 0n, steps: 0 }];
  for (let from = open.pop(); from !== undefined; from = open.pop()) {
    if (closed.has(`${keyOf(from.point)} ${from.heading}`)) continue;
    closed.set(`${keyOf(from.point)} ${from.heading}`, from);
    for (const { to, heading, cost } of movesFrom(board, from.point, from.heading)) {
      if (closed.has(`${keyOf(to)} ${heading}`)) continue;
      const next = { point: to, heading, cost: from.cost + cost, steps: from.steps + 1 };
      open.splice(open.findLastIndex((other) => other.cost > next.cost) + 1, 0, next);
    }
  }
  return closed;
}

/** Every square that the start can reach, at its least cost, cheapest first. */
export function reachAll(board: Board): Map<string, Reached> {
  const best = new Map<string, Reached>();
  for (const state of reachStates(board).values())
    if (!best.has(keyOf(state.point))) best.set(keyOf(state.point), state);
  return best;
}

export interface Reference {
  state: RouteState;
  cost: number | null;
  /** The squares within the board's bounds, cheapest first. */
  within: Reached[];
  /** The targets that tie for cheapest. */
  ends: Reached[];
}

export function referenceSearch(board: Board): Reference {
  const all = [...reachAll(board).values()];
  const within = all.filter(
    ({ cost, steps }) => steps <= (board.maxSteps ?? Infinity) && costAsNumber(cost) <= (board.maxCost ?? Infinity),
  );
  const targets = within.filter(({ point }) => board.targets.map(keyOf).includes(keyOf(point)) && isOpen(board, point));
  const ends = targets.filter(({ cost }) => cost === targets[0].cost);
  if (ends.length > 0) return { state: "SOLVED", cost: costAsNumber(ends[0].cost), within, ends };
  return { state: within.length < all.length ? "TOO_FAR" : "UNREACHABLE", cost: null, within, ends };
}

/** Every shortest path to one of `ends`, as its moves, in order. */
export function referencePaths(board: Board, ends = referenceSearch(board).ends): number[][] {
  const best = reachStates(board);
  const known = new Map<string, number[][]>();
  const extend = (from: Point, heading: string | null, spent: bigint): number[][] => {
    const key = `${keyOf(from)} ${heading}`;
    if (ends.length === 0 || spent > ends[0].cost || spent !== best.get(key)?.cost) return [];
    if (ends.some(({ point }) => keyOf(point) === keyOf(from))) return [[]];
    const onwards = ({ move, to, heading, cost }: Move) =>
      extend(to, heading, spent + cost).map((rest) => [move, ...rest]);
    if (!known.has(key)) known.set(key, movesFrom(board, from, heading).flatMap(onwards));
    return known.get(key);
  };
  return extend(board.start, firstHeading(board), 0n);
}

/** The moves of a path from the board's start. It asserts that each is legal. */
export function movesAlong(board: Board, path: readonly Point[]): Move[] {
  let heading = firstHeading(board);
  return path.slice(1).map((point, step) => {
    const move = movesFrom(board, path[step], heading).find(({ to }) => keyOf(to) === keyOf(point));
    assert.ok(move, `step ${step + 1}, from ${keyOf(path[step])} to ${keyOf(point)}, is not a legal move`);
    heading = move.heading;
    return move;
  });
}

/** Asserts that a path goes by legal moves from the start to one of `ends`, and returns its cost. */
export function assertLegalPath(board: Board, path: readonly Point[], ends = board.targets): number {
  assert.ok(path.length > 0, "the path is empty");
  assert.equal(keyOf(path[0]), keyOf(board.start), "the path does not begin at the start");
  assert.ok(ends.map(keyOf).includes(keyOf(path[path.length - 1])), "the path ends on the wrong square");
  return costAsNumber(movesAlong(board, path).reduce((total, { cost }) => total + cost, 0n));
}
