import { moveCost, OPEN, WALL } from "../../board/board.js";
import { stepLimit } from "../../graph/cost.js";
import { MoveGraph } from "../../graph/move-graph.js";
import { SquareSet } from "../../graph/square-set.js";
import { referenceRoute } from "../reference.js";
import { noPath, type RouteState, type SearchResult, type Work } from "../result.js";
import type { RouteQuery } from "../tree.js";
import { type FastSearch, solvedBy } from "./fast-search.js";
import { PaddedGrid, REACHED, SOURCE, traceToSource } from "./padded-grid.js";
import { borrowScratch, returnScratch } from "./scratch.js";

// V8 reads an imported constant again at each use, but compiles one of the module's own into the loop.
const FREE = OPEN;
const FIRST_MARK = REACHED;

/** The queue drops its finished part once that is this long, so that it stays in the processor's cache. */
const LONGEST_FINISHED = 4096;

/** Breadth-first search on a copy of the board. It finds the same path as the reference search. */
export const paddedBfs: FastSearch = {
  supports: (graph) => graph.isSimple && moveCost(graph.map) !== null,
  search: findPath,
};

function findPath({ map }: MoveGraph, query: RouteQuery, work: Work): SearchResult {
  const cost = moveCost(map) ?? 1;
  const grid = new PaddedGrid(map);
  const targets = new SquareSet(query.targets.map((target) => grid.cellAt(target)));
  let end = 0;
  const state = bfs(grid, [grid.cellAt(query.start)], stepLimit(query, cost), work, (queue, head, tail) => {
    let index = head;
    while (index < tail && !targets.has(queue[index])) index++;
    if (index < tail) end = queue[index];
    return index < tail;
  });
  return state === "SOLVED" ? solvedBy(traceToSource(grid, grid.squares, end), cost) : noPath(state);
}

/**
 * Whether a query without bounds has no path. Breadth-first search that ignores the costs and the headings finds that
 * out many times sooner than a search by cost does.
 */
export function isSealedOff(graph: MoveGraph, query: RouteQuery, work: Work): boolean {
  const { map, space, tables } = graph;
  if (query.maxCost !== null || tables.moveCost !== null || graph.hasBlocked) return false;
  const movement = map.movement === "OCTILE" ? "KING" : map.movement;
  const links = map.links.map((link) => ({ ...link, cost: 1 }));
  const unweighted = { ...map, movement, links, squareCost: 1, turnCost: null };
  const simpler = new MoveGraph(unweighted, { space: { ...space, map: unweighted } });
  return (simpler.isSimple ? findPath : referenceRoute)(simpler, query, work).state === "UNREACHABLE";
}

/**
 * Replaces the grid's squares with marks. `visit` gets the cells of each step in turn, as a range of the queue, and
 * returns true to end the search as SOLVED.
 */
export function bfs(
  grid: PaddedGrid,
  sources: readonly number[],
  maxSteps: number,
  work: Work,
  visit: (queue: Int32Array, head: number, tail: number, steps: number) => boolean,
): RouteState {
  const { squares: marks, map } = grid;
  if (map.legend.length > 0) for (let cell = 0; cell < marks.length; cell++) marks[cell] = Number(marks[cell] === WALL);
  const scratch = borrowScratch(map.width * map.height);
  const queue = scratch.numbers;
  let head = 0;
  let tail = 0;
  for (const source of new Set(sources)) marks[(queue[tail++] = source)] = SOURCE;

  let reached = 0;
  const finish = (state: RouteState): RouteState => {
    work.states += reached;
    returnScratch(scratch, reached);
    return state;
  };
  for (let steps = 0; ; steps++) {
    reached += tail - head;
    if (visit(queue, head, tail, steps)) return finish("SOLVED");
    const end = (grid.deltas.length === 4 ? advanceFour : advance)(grid, queue, head, tail);
    if (end === tail) return finish("UNREACHABLE");
    if (steps === maxSteps) return finish("TOO_FAR");
    head = tail;
    tail = end;
    if (head > LONGEST_FINISHED) {
      queue.copyWithin(0, head, tail);
      tail -= head;
      head = 0;
    }
  }
}

/** Queues the new cells one move from those between `head` and `tail`, and returns the queue's new end. */
function advance(grid: PaddedGrid, queue: Int32Array, head: number, tail: number): number {
  const { squares: marks, deltas, firstCornerMove } = grid;
  let end = tail;
  for (let index = head; index < tail; index++) {
    const cell = queue[index];
    let move = 0;
    // Four at a time gives each move a branch of its own, which the processor predicts far better.
    for (; move + 4 <= firstCornerMove; move += 4) {
      const first = (cell + deltas[move]) | 0;
      const second = (cell + deltas[move + 1]) | 0;
      const third = (cell + deltas[move + 2]) | 0;
      const fourth = (cell + deltas[move + 3]) | 0;
      if (marks[first] === FREE) marks[(queue[end++] = first)] = FIRST_MARK + move;
      if (marks[second] === FREE) marks[(queue[end++] = second)] = FIRST_MARK + move + 1;
      if (marks[third] === FREE) marks[(queue[end++] = third)] = FIRST_MARK + move + 2;
      if (marks[fourth] === FREE) marks[(queue[end++] = fourth)] = FIRST_MARK + move + 3;
    }
    for (; move < deltas.length; move++) {
      const next = (cell + deltas[move]) | 0;
      if (marks[next] === FREE && !grid.cutsCorner(cell, move)) marks[(queue[end++] = next)] = FIRST_MARK + move;
    }
  }
  return end;
}

/** `advance` for a movement of four moves, such as ORTHOGONAL, which can stay in the processor's registers. */
function advanceFour({ squares: marks, deltas }: PaddedGrid, queue: Int32Array, head: number, tail: number): number {
  const first = deltas[0];
  const second = deltas[1];
  const third = deltas[2];
  const fourth = deltas[3];
  let end = tail | 0;
  for (let index = head | 0; index < tail; index++) {
    const cell = queue[index];
    if (marks[(cell + first) | 0] === FREE) marks[(queue[end++] = (cell + first) | 0)] = FIRST_MARK;
    if (marks[(cell + second) | 0] === FREE) marks[(queue[end++] = (cell + second) | 0)] = FIRST_MARK + 1;
    if (marks[(cell + third) | 0] === FREE) marks[(queue[end++] = (cell + third) | 0)] = FIRST_MARK + 2;
    if (marks[(cell + fourth) | 0] === FREE) marks[(queue[end++] = (cell + fourth) | 0)] = FIRST_MARK + 3;
  }
  return end;
}
