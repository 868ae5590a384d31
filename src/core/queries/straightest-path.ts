import type { Moves } from "../graph/path.js";
import { reachedTargets } from "../search/marks.js";
import type { Survey } from "./survey.js";

/**
 * Of all shortest paths, one with the fewest turns. This is a breadth-first search back from the targets in which a
 * whole straight run is one step. A run stops at a square that needs fewer runs, since that square's own run goes on
 * from there, so no square is crossed twice in one direction.
 */
export function findStraightestPath(survey: Survey): Moves | null {
  const flood = survey.flood();
  if (flood.state !== "SOLVED") return null;
  const { deltas, length } = flood.layout;
  const start = flood.order[0];
  // One more than the runs from each square to a target, and the move of the first of those runs.
  const ranks = new Int32Array(length);
  const headings = new Uint8Array(length);
  const queue = new Int32Array(flood.order.length);
  let tail = 0;
  for (const target of reachedTargets(flood)) ranks[(queue[tail++] = target)] = 1;

  for (let head = 0; ranks[start] === 0; head++) {
    const rank = ranks[queue[head]] + 1;
    for (let move = 0; move < deltas.length; move++) {
      for (let from = queue[head] - deltas[move]; flood.isShortestMove(from, move); from -= deltas[move]) {
        if (ranks[from] === rank) continue;
        if (ranks[from] !== 0) break;
        ranks[from] = rank;
        headings[from] = move;
        queue[tail++] = from;
      }
    }
  }

  const moves: number[] = [];
  for (let square = start; ranks[square] > 1;) {
    const move = headings[square];
    for (const rank = ranks[square]; ranks[square] === rank; square += deltas[move]) moves.push(move);
  }
  return new Uint8Array(moves);
}
