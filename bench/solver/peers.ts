import { createRequire } from "node:module";
import type { Point } from "../../src/core/point.js";
import type { Ends, Matrix } from "./maps.js";
import type { Search } from "./timing.js";

export type Movement = "ORTHOGONAL" | "OCTILE";

/** Another path finder. It does here what need only be done once for a map. */
type Peer = (matrix: Matrix, movement: Movement) => Search<Ends>;

const require = createRequire(import.meta.url);
const EasyStar = require("easystarjs");
const createPlanner = require("l1-path-finder");
const ndarray = require("ndarray");
const createGraph = require("ngraph.graph");
const ngraphPath = require("ngraph.path");
const PathFinding = require("pathfinding");

function manhattan(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

function octile(a: Point, b: Point): number {
  return manhattan(a, b) - (2 - Math.SQRT2) * Math.min(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

function costOf(path: readonly Point[]): number {
  return path.slice(1).reduce((cost, square, step) => cost + octile(path[step], square), 0);
}

/** Orthogonal only: its diagonal costs 1.4 and its estimate is too high, so its diagonal paths are not shortest. */
const easystar: Peer = (matrix) => {
  const finder = new EasyStar.js();
  finder.setGrid(matrix);
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  return ({ start, target }) => {
    let path: Point[] = [];
    finder.findPath(start.x, start.y, target.x, target.y, (found: Point[]) => (path = found));
    finder.calculate();
    return costOf(path);
  };
};

/** Orthogonal only. */
export const l1: Peer = (matrix) => {
  const [width, height] = [matrix[0].length, matrix.length];
  const squares = new Uint8Array(width * height);
  matrix.forEach((row, y) => squares.set(row, y * width));
  const planner = createPlanner(ndarray(squares, [width, height], [1, width]));
  return ({ start, target }) => {
    const waypoints: number[] = [];
    return planner.search(start.x, start.y, target.x, target.y, waypoints);
  };
};

function pathfinding(finderName: string): Peer {
  const { DiagonalMovement, Grid, Heuristic } = PathFinding;
  return (matrix, movement) => {
    const grid = new Grid(matrix);
    const finder = new PathFinding[finderName](
      movement === "OCTILE"
        ? { diagonalMovement: DiagonalMovement.OnlyWhenNoObstacles, heuristic: Heuristic.octile }
        : { diagonalMovement: DiagonalMovement.Never, heuristic: Heuristic.manhattan },
    );
    let isUsed = false;
    return ({ start, target }) => {
      // A search leaves its state in the grid. Wiping that is quicker than the clone() which its manual advises.
      for (const row of isUsed ? grid.nodes : []) {
        for (const node of row) if (node.opened) node.opened = node.closed = node.parent = node.h = undefined;
      }
      isUsed = true;
      const path: number[][] = finder.findPath(start.x, start.y, target.x, target.y, grid);
      return costOf(path.map(([x, y]) => ({ x, y })));
    };
  };
}

/** With NBA*, which its manual names as its fastest exact search. */
const ngraph: Peer = (matrix, movement) => {
  const graph = createGraph();
  const idOf = (x: number, y: number): number => y * matrix[0].length + x;
  const isOpen = (x: number, y: number): boolean => x >= 0 && y >= 0 && matrix[y][x] === 0;
  for (let y = 0; y < matrix.length; y++) {
    for (let x = 0; x < matrix[y].length; x++) {
      if (!isOpen(x, y)) continue;
      graph.addNode(idOf(x, y), { x, y });
      if (isOpen(x - 1, y)) graph.addLink(idOf(x, y), idOf(x - 1, y));
      if (!isOpen(x, y - 1)) continue;
      graph.addLink(idOf(x, y), idOf(x, y - 1));
      if (movement !== "OCTILE") continue;
      for (const side of [x - 1, x + 1]) {
        if (isOpen(side, y) && isOpen(side, y - 1)) graph.addLink(idOf(x, y), idOf(side, y - 1));
      }
    }
  }
  const measure = movement === "OCTILE" ? octile : manhattan;
  const between = (a: { data: Point }, b: { data: Point }): number => measure(a.data, b.data);
  const finder = ngraphPath.nba(graph, { distance: between, heuristic: between });
  return ({ start, target }) => {
    const nodes: { data: Point }[] = finder.find(idOf(start.x, start.y), idOf(target.x, target.y));
    return costOf(nodes.map(({ data }) => data));
  };
};

export const COLD_PEERS: Record<Movement, readonly Peer[]> = {
  ORTHOGONAL: [easystar, pathfinding("AStarFinder"), pathfinding("JumpPointFinder"), l1, ngraph],
  OCTILE: [pathfinding("JumpPointFinder"), pathfinding("AStarFinder"), ngraph],
};
