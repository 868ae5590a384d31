import type { Moves } from "../graph/path.js";
import { traceMoves } from "../search/marks.js";
import type { Survey } from "./survey.js";

/** For a search that ends TOO_FAR, one shortest path to each of the squares that tie for dearest. Otherwise none. */
export function* listPathsInProgress(survey: Survey): IterableIterator<Moves> {
  const flood = survey.flood();
  if (flood.state !== "TOO_FAR") return;
  const { order } = flood;
  let first = order.length - 1;
  while (first > 0 && flood.compare(order[first - 1], order[first]) === 0) first--;
  for (const square of order.subarray(first)) yield traceMoves(flood, square);
}
