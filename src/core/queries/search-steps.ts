import { moveCost, WALL } from "../board/board.js";
import { stepLimit } from "../graph/cost.js";
import { clearsCorners } from "../search/layout.js";
import { OFF_BOARD } from "../search/marks.js";
import type { Flood } from "./flood.js";
import type { Survey } from "./survey.js";
import { Tally } from "./tally.js";

/** Each move from each square of the previous frontier is counted once: in `frontier`, `offBoard`, `blocked` or `visited`. */
export interface SearchStep {
  readonly step: number;
  /** Squares first reached at this step. */
  readonly frontier: number;
  /** Shortest paths from the start to those squares. */
  readonly paths: bigint;
  readonly offBoard: number;
  /** Moves on to a wall, or past a corner that the rule forbids. */
  readonly blocked: number;
  /** Moves to a square reached before, earlier in this step included. */
  readonly visited: number;
}

/**
 * The breadth-first search from step 1 until it reaches a target, its bound or a dead end, which is a step with an
 * empty frontier. Null where moves differ in cost.
 */
export function listSearchSteps(survey: Survey): IterableIterator<SearchStep> | null {
  const cost = moveCost(survey.board);
  return cost === null ? null : replay(survey, stepLimit(survey.board, cost));
}

function* replay(survey: Survey, maxSteps: number): IterableIterator<SearchStep> {
  const flood = survey.flood();
  const { layout, order, state } = flood;
  const depth = flood.stepsTo(order[order.length - 1]);
  const lastStep = state === "SOLVED" ? depth : Math.min(depth + 1, maxSteps);
  const tally = new Tally(layout.length);
  tally.add(order[0], 1n);
  for (let step = 1, head = 0, tail = 1; step <= lastStep; step++) {
    let end = tail;
    while (end < order.length && flood.stepsTo(order[end]) === step) end++;
    const { offBoard, blocked } = spread(flood, tally, head, tail);
    let paths = 0n;
    for (let index = tail; index < end; index++) paths += tally.peek(order[index]);
    const frontier = end - tail;
    const visited = (tail - head) * layout.deltas.length - frontier - offBoard - blocked;
    yield { step, frontier, paths, offBoard, blocked, visited };
    head = tail;
    tail = end;
  }
}

/** Passes on the counts of the squares between `head` and `tail`, and counts their moves that are not legal. */
function spread(flood: Flood, tally: Tally, head: number, tail: number): Pick<SearchStep, "offBoard" | "blocked"> {
  const { layout, marks, order } = flood;
  const { deltas } = layout;
  let offBoard = 0;
  let blocked = 0;
  for (let index = head; index < tail; index++) {
    const square = order[index];
    const count = tally.take(square);
    for (let move = 0; move < deltas.length; move++) {
      const next = square + deltas[move];
      if (next === square || marks[next] === OFF_BOARD) offBoard++;
      else if (marks[next] === WALL || !clearsCorners(layout, marks, square, move)) blocked++;
      else if (flood.isShortestMove(square, move)) tally.add(next, count);
    }
  }
  return { offBoard, blocked };
}
