// The rules of a plan, written from the schema's words. They share no code with the solver.
import assert from "node:assert/strict";
import type { Board } from "../../src/core/board/board.js";
import type { Point } from "../../src/core/point.js";
import { createRouter, publicPart } from "../../src/core/router.js";
import { defineBoard } from "../../src/formats/define.js";
import { isOpen, keyOf, movesFrom, reachAll, squaresOf, wrapped } from "./reference.js";

const at = (path: readonly Point[], time: number) => path[Math.min(time, path.length - 1)];
const same = (a: Point, b: Point) => a.x === b.x && a.y === b.y;
const boardOf = (map): Board => ("squareCost" in map ? map : defineBoard({ ...map, mapOnly: true }));

/** A router for a map's input, or for a board that a property test has changed. */
export const routerOn = (map) => publicPart(createRouter(boardOf(map)));

/** The other diagonal of the 2×2 block that a king's move crosses. */
function otherDiagonal(board: Board, from: Point, to: Point): Point[] {
  if (board.movement !== "KING" || from.x === to.x || from.y === to.y) return [];
  const isDiagonal = [-1, 1].some((dx) =>
    [-1, 1].some((dy) => same(wrapped(board, { x: from.x + dx, y: from.y + dy }), to)),
  );
  return isDiagonal
    ? [
        { x: from.x, y: to.y },
        { x: to.x, y: from.y },
      ]
    : [];
}

/** The first collision in one time step, or null. Agents from `movable` on are fixed, and may meet each other. */
export function findCollision(
  board: Board,
  before: readonly Point[],
  after: readonly Point[],
  movable = before.length,
) {
  const arrivals = new Map<number, number[]>();
  const arriving = ({ x, y }: Point) => arrivals.get(y * board.width + x) ?? [];
  after.forEach((point, agent) => arrivals.set(point.y * board.width + point.x, [...arriving(point), agent]));
  for (let agent = 0; agent < movable; agent++) {
    const mover = (from: Point, to: Point) =>
      arriving(to).find((other) => other !== agent && same(before[other], from));
    const [one, other] = otherDiagonal(board, before[agent], after[agent]);
    if (arriving(after[agent]).length > 1) return `agents ${arriving(after[agent])} meet on ${keyOf(after[agent])}`;
    if (mover(after[agent], before[agent]) !== undefined) return `agent ${agent} exchanges squares with another`;
    if (one && (mover(one, other) ?? mover(other, one)) !== undefined)
      return `agent ${agent} crosses another's diagonal`;
  }
  return null;
}

/** For each square, itself and the squares one move away. */
function optionsOn(board: Board): (from: Point) => Point[] {
  const known = new Map<number, Point[]>();
  return (from) => {
    const square = from.y * board.width + from.x;
    if (!known.has(square)) known.set(square, [from, ...movesFrom(board, from).map(({ to }) => to)]);
    return known.get(square);
  };
}

/** Asserts that every move is legal, and that no agents collide. */
export function checkMoves(map, paths: readonly (readonly Point[])[], avoid: readonly (readonly Point[])[] = []): void {
  const board = boardOf(map);
  const options = optionsOn(board);
  const all = [...paths, ...avoid];
  for (let time = 0, end = Math.max(...all.map(({ length }) => length)); time < end; time++) {
    const [before, after] = [time, time + 1].map((moment) => all.map((path) => at(path, moment)));
    const illegal = paths.findIndex((_, agent) => !options(before[agent]).some((to) => same(to, after[agent])));
    assert.equal(illegal, -1, `agent ${illegal} makes an illegal move after time ${time}`);
    const collision = findCollision(board, before, after, paths.length);
    assert.equal(collision, null, `after time ${time}, ${collision}`);
  }
}

/** Asserts that the paths are a valid plan for the input, and returns their costs. */
export function checkPaths(map, { agents, avoid }: { agents; avoid? }, paths: readonly (readonly Point[])[]) {
  assert.equal(paths.length, agents.length, "there must be a path for each agent");
  paths.forEach((path, agent) => {
    const { start, target } = agents[agent];
    assert.ok(same(path[0], start), `agent ${agent} does not begin on its start`);
    assert.ok(same(path.at(-1), target), `agent ${agent} does not end on its target`);
    assert.ok(path.length === 1 || !same(path.at(-2), target), `agent ${agent}'s path goes on after its last arrival`);
  });
  checkMoves(map, paths, avoid ?? []);
  const costs = paths.map(({ length }) => length - 1);
  return { sumOfCosts: costs.reduce((sum, cost) => sum + cost), makespan: Math.max(...costs) };
}

/** The least makespan, by a breadth-first search over all joint positions, or null if there is no plan. */
export function leastMakespan(map, { agents, avoid = [] }: { agents; avoid? }): number | null {
  const board = boardOf(map);
  const options = optionsOn(board);
  const horizon = Math.max(0, ...avoid.map(({ length }) => length - 1));
  const fixedAt = (time: number) => avoid.map((path) => at(path, time));
  const canStay = (squares: Point[], time: number) =>
    squares.every((square, agent) => same(square, agents[agent].target)) &&
    avoid.every((path) =>
      [...path.slice(time), path.at(-1)].every((point) => !squares.some((square) => same(square, point))),
    );
  const seen = new Set<string>();
  for (let time = 0, level = [agents.map(({ start }) => start)]; level.length > 0; time++) {
    if (level.some((squares) => canStay(squares, time))) return time;
    level = level.flatMap((squares) =>
      squares
        .reduce((steps, square) => steps.flatMap((step) => options(square).map((to) => [...step, to])), [[]])
        .filter((next) => {
          const key = `${next.map(keyOf).join(" ")} ${Math.min(time + 1, horizon)}`;
          if (seen.has(key)) return false;
          if (findCollision(board, [...squares, ...fixedAt(time)], [...next, ...fixedAt(time + 1)], agents.length))
            return false;
          return seen.add(key);
        }),
    );
  }
  return null;
}

/** The board with moves of one cost, and an agent of one square. */
export function suitable(board: Board): Board {
  return {
    ...board,
    ...{ turnCost: null, agentSize: null, agentRadius: null, squareCost: 1 },
    movement: board.movement === "OCTILE" ? "KING" : board.movement,
    legend: board.legend.map((terrain) => ({ ...terrain, cost: 1, keep: true })),
    links: board.links.map((link) => ({ ...link, cost: 1 })),
  };
}

/** Up to this many agents. Most can reach their targets when they are alone. */
export function drawAgents(board: Board, count: number, random: (bound: number) => number) {
  const open = squaresOf(board).filter((square) => isOpen(board, square));
  const [starts, targets] = [[...open], [...open]];
  return Array.from({ length: Math.min(count, open.length) }, () => {
    const [start] = starts.splice(random(starts.length), 1);
    const reached = reachAll({ ...board, start });
    const choices = [...targets.keys()].filter((index) => reached.has(keyOf(targets[index])));
    const [target] = targets.splice(choices[random(choices.length)] ?? 0, 1);
    return { start, target };
  });
}

/** Shelves ten squares long, between aisles that are one square wide. One-way aisles run right and left in turn. */
export function warehouse(width: number, height: number, isOneWay = false) {
  const grid = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      if (x < 2 || x >= width - 2 || x % 11 === 1 || y === 0 || y === height - 1) return "0";
      return y % 2 === 1 ? "1" : isOneWay ? "><"[(y >> 1) % 2] : "0";
    }).join(""),
  );
  const legend = [
    { symbol: ">", exits: ["RIGHT"], entries: ["RIGHT"] },
    { symbol: "<", exits: ["LEFT"], entries: ["LEFT"] },
  ] as const;
  return { grid, legend: isOneWay ? legend : [] };
}
