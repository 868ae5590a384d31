import { TARGET } from "../search/marks.js";
import type { Survey } from "./survey.js";
import { Tally } from "./tally.js";

/** The number of shortest paths, to all the targets that tie for cheapest. */
export function countShortestPaths(survey: Survey): bigint {
  const flood = survey.flood();
  if (flood.state !== "SOLVED") return 0n;
  const { layout, marks, order } = flood;
  const { deltas } = layout;
  const corridor = survey.corridor();
  const tally = new Tally(layout.length);
  tally.add(order[0], 1n);
  let total = 0n;
  for (let index = 0; index < order.length; index++) {
    const square = order[index];
    if (corridor[square] === 0) continue;
    const count = tally.take(square);
    if (marks[square] >= TARGET) total += count;
    for (let move = 0; move < deltas.length; move++) {
      const next = square + deltas[move];
      if (corridor[next] === 1 && flood.isShortestMove(square, move)) tally.add(next, count);
    }
  }
  return total;
}
