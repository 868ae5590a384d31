import type { Board } from "../board/board.js";
import { once } from "../once.js";
import { reachedTargets } from "../search/marks.js";
import { type Flood, flood } from "./flood.js";

/** The work that answers about one board share. Each part is done when it is first needed. */
export interface Survey {
  readonly board: Board;
  readonly flood: () => Flood;
  /** 1 for each square that lies on a shortest path to a target. */
  readonly corridor: () => Uint8Array;
}

export function createSurvey(board: Board): Survey {
  const flooded = once(() => flood(board));
  return { board, flood: flooded, corridor: once(() => markCorridor(flooded())) };
}

function markCorridor(flooded: Flood): Uint8Array {
  const { layout, order } = flooded;
  const { deltas } = layout;
  const corridor = new Uint8Array(layout.length);
  for (const target of reachedTargets(flooded)) corridor[target] = 1;
  for (let index = order.length - 1; index > 0; index--) {
    const square = order[index];
    if (corridor[square] === 0) continue;
    for (let move = 0; move < deltas.length; move++) {
      const from = square - deltas[move];
      if (corridor[from] === 0 && flooded.isShortestMove(from, move)) corridor[from] = 1;
    }
  }
  return corridor;
}
