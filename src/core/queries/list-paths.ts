import { badInput } from "../errors.js";
import type { Moves } from "../graph/path.js";
import { TARGET } from "../search/marks.js";
import type { Survey } from "./survey.js";

/** Every shortest path, or those that follow `after`, ordered by their moves. Each takes time in step with its length. */
export function listShortestPaths(survey: Survey, after?: Moves): IterableIterator<Moves> {
  if (after === undefined) return walk(survey, [], survey.flood().order[0], 0);
  // With every move from its end counted as tried, the walk goes straight on to the next path.
  return walk(survey, Array.from(after), endOfShortestPath(survey, after), Infinity);
}

function endOfShortestPath(survey: Survey, moves: Moves): number {
  const flood = survey.flood();
  const { deltas } = flood.layout;
  let square = flood.order[0];
  for (const move of moves) {
    if (move >= deltas.length || !flood.isShortestMove(square, move)) throw notAShortestPath();
    square += deltas[move];
  }
  if (flood.marks[square] < TARGET) throw notAShortestPath();
  return square;
}

function notAShortestPath(): Error {
  return badInput("after does not name a shortest path of this board; give the end cursor of an earlier page");
}

/** Depth first along the corridor, which has no dead ends. `moves` led to `square`, where `move` is the next to try. */
function* walk(survey: Survey, moves: number[], square: number, move: number): IterableIterator<Moves> {
  const flood = survey.flood();
  const { deltas } = flood.layout;
  const corridor = survey.corridor();
  for (;;) {
    if (move === 0 && flood.marks[square] >= TARGET) yield new Uint8Array(moves);
    while (move < deltas.length && !(corridor[square + deltas[move]] === 1 && flood.isShortestMove(square, move))) {
      move++;
    }
    if (move < deltas.length) {
      moves.push(move);
      square += deltas[move];
      move = 0;
    } else {
      const last = moves.pop();
      if (last === undefined) return;
      square -= deltas[last];
      move = last + 1;
    }
  }
}
