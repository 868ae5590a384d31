import type { Moves } from "../graph/path.js";
import { isReached, reachedTargets, traceMoves } from "../search/marks.js";
import type { Survey } from "./survey.js";
import { measureRows } from "./target-distances.js";

/** A shortest path to the reachable square nearest a target in a straight line, and the cheapest of those on a tie. */
export function findClosestPath(survey: Survey): Moves {
  const flood = survey.flood();
  if (flood.state === "SOLVED") return traceMoves(flood, reachedTargets(flood)[0]);
  const { layout, marks } = flood;
  let closest = flood.order[0];
  let least = Infinity;
  let row = layout.origin;
  for (const distances of measureRows(survey.board)) {
    for (let x = 0; x < distances.length; x++) {
      if (distances[x] > least || !isReached(marks[row + x])) continue;
      if (distances[x] < least || flood.compare(row + x, closest) < 0) closest = row + x;
      least = distances[x];
    }
    row += layout.stride;
  }
  return traceMoves(flood, closest);
}
