import { type Board, moveCost } from "../board/board.js";
import { searchBreadthFirst } from "./breadth-first.js";
import { costOfMoves, stepLimit } from "../graph/cost.js";
import { searchCheapestFirst } from "./dijkstra.js";
import { type SearchResult, noPath } from "./result.js";
import { layOut } from "./layout.js";
import { reachedTargets, traceMoves } from "./marks.js";

/** Breadth-first search, or Dijkstra's where moves differ in cost. Every faster method is held against it. */
export function referenceSearch(board: Board): SearchResult {
  const cost = moveCost(board);
  const search =
    cost === null
      ? searchCheapestFirst(layOut(board), board.targets, board.maxCost)
      : searchBreadthFirst(layOut(board), board.targets, stepLimit(board, cost), "LAST_STEP");
  if (search.state !== "SOLVED") return noPath(search.state);
  const moves = traceMoves(search, reachedTargets(search)[0]);
  return { state: "SOLVED", moves, cost: costOfMoves(board, moves) };
}
