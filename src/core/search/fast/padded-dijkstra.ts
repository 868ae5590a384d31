import { moveCost, WALL } from "../../board/board.js";
import { compareCosts, costValue, entryCosts, firstDiagonalMove, isWithin } from "../../graph/cost.js";
import { SquareSet } from "../../graph/square-set.js";
import { CostQueue } from "../cost-queue.js";
import { noPath, type RouteState, type Work } from "../result.js";
import type { FastSearch } from "./fast-search.js";
import { isSealedOff } from "./padded-bfs.js";
import { PaddedGrid, REACHED, SOURCE, traceToSource } from "./padded-grid.js";

/** On a larger board, a search of every square by cost takes seconds, so it first makes sure that there is a path. */
const LARGE_BOARD = 2 ** 21;

/** Dijkstra's algorithm on a copy of the board. It finds the same path as the reference search. */
export const paddedDijkstra: FastSearch = {
  supports: (graph) => graph.isSimple && moveCost(graph.map) === null,
  search(graph, query, work) {
    // With one target, A* has already searched much of the board in vain.
    const checkAfter = query.targets.length === 1 ? 0 : graph.squareCount >> 4;
    const grid = new PaddedGrid(graph.map);
    const targets = new SquareSet(query.targets.map((target) => grid.cellAt(target)));
    let end = -1;
    let cost = 0;
    let count = 0;
    const sources = [grid.cellAt(query.start)];
    const { state, marks } = dijkstra(grid, sources, query.maxCost, work, (cell, straight, diagonal) => {
      if (count++ === checkAfter && graph.squareCount > LARGE_BOARD && isSealedOff(graph, query, work)) return true;
      if (!targets.has(cell)) return false;
      end = cell;
      cost = costValue(straight, diagonal);
      return true;
    });
    if (end >= 0) return { state, moves: traceToSource(grid, marks, end), cost };
    return noPath(state === "TOO_FAR" ? state : "UNREACHABLE");
  },
};

/** `visit` gets each cell with the two parts of its cost, cheapest first, and returns true to end the search as SOLVED. */
export function dijkstra(
  grid: PaddedGrid,
  sources: readonly number[],
  maxCost: number | null,
  work: Work,
  visit: (cell: number, straight: number, diagonal: number) => boolean,
): { state: RouteState; marks: Uint8Array } {
  const { map, squares, deltas, backwards } = grid;
  const costs = entryCosts(map);
  const firstDiagonal = firstDiagonalMove(map);
  const marks = new Uint8Array(squares.length);
  const isClosed = new Uint8Array(squares.length);
  const straight = new Float64Array(squares.length);
  const diagonal = new Float64Array(squares.length);
  const queue = new CostQueue(2 * costs.length, { straight, diagonal });
  const [wall, reached] = [WALL, REACHED];
  for (const source of sources) {
    marks[source] = SOURCE;
    queue.push(0, source);
  }

  let state: RouteState = "UNREACHABLE";
  let count = 0;
  while (state === "UNREACHABLE" && !queue.isEmpty) {
    const cell = queue.pop();
    if (isClosed[cell] === 1) continue;
    isClosed[cell] = 1;
    count++;
    const straightHere = straight[cell];
    const diagonalHere = diagonal[cell];
    if (maxCost !== null && !isWithin(straightHere, diagonalHere, maxCost)) state = "TOO_FAR";
    else if (visit(cell, straightHere, diagonalHere)) state = "SOLVED";

    for (let move = 0; move < deltas.length; move++) {
      const next = (cell + deltas[move]) | 0;
      if (isClosed[next] === 1 || squares[next] === wall) continue;
      const entered = squares[backwards ? cell : next];
      const straightThere = move < firstDiagonal ? straightHere + costs[entered] : straightHere;
      const diagonalThere = move < firstDiagonal ? diagonalHere : diagonalHere + costs[entered];
      if (marks[next] !== 0 && compareCosts(straightThere - straight[next], diagonalThere - diagonal[next]) >= 0)
        continue;
      if (grid.cutsCorner(cell, move)) continue;
      marks[next] = reached + move;
      straight[next] = straightThere;
      // Memory that is never written is never allocated, so a movement without diagonals does not pay for them.
      if (firstDiagonal < deltas.length) diagonal[next] = diagonalThere;
      queue.push(2 * entered + (move < firstDiagonal ? 0 : 1), next);
    }
  }
  work.states += count;
  return { state, marks };
}
