import type { Board } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import type { Route } from "../../core/route.js";
import { stepLimit } from "../../core/graph/cost.js";
import { countOf } from "../../core/board/values.js";
import type { Notation } from "./notation.js";
import type { Screen } from "./terminal.js";

/** What the command prints of a route, whether it was found here or by a service. */
export interface Answer extends Omit<Route, "waypoints"> {
  /** The board's id on the service. */
  readonly id?: string;
}

const MOST_DIGITS_ON_SCREEN = 30;
const MOST_SQUARES_LISTED = 24;
const SQUARES_AT_EACH_END = 3;

/** "7 steps, 3 shortest paths". The count is null on a board too large to count them on. */
export function describeRoute({ steps, cost }: Answer, count: bigint | null, screen: Screen | null): string {
  const parts = [`${steps} ${steps === 1 ? "step" : "steps"}`];
  if (cost !== null && cost !== steps) parts.push(`cost ${Number(cost.toFixed(4))}`);
  if (count === null) return `${parts.join(", ")} (the board is too large to count its shortest paths)`;
  return [...parts, `${writeCount(count, screen)} shortest ${count === 1n ? "path" : "paths"}`].join(", ");
}

export function describeFailure(board: Board, { state }: Answer): string {
  const { maxSteps, maxCost, targets, squareCost } = board;
  if (state === "UNREACHABLE") {
    return `No route: the start cannot reach ${targets.length === 1 ? "the" : "any"} target (UNREACHABLE)`;
  }
  const ranOutOfSteps = maxSteps !== null && stepLimit(board, squareCost ?? 1) === maxSteps;
  return `No route: gave up after ${ranOutOfSteps ? countOf(maxSteps, "step") : `a cost of ${maxCost}`} (TOO_FAR)`;
}

/** Exact, unless it would fill a screen with digits. */
export function writeCount(count: bigint, screen: Screen | null): string {
  const digits = count.toString();
  if (screen === null || digits.length <= MOST_DIGITS_ON_SCREEN) return digits;
  return `about ${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

export function listSquares(path: readonly Point[], notation: Notation): string {
  return path.map(notation).join(" ");
}

/** A long path is shown by its ends. */
export function outlinePath(path: readonly Point[], notation: Notation): string {
  if (path.length <= MOST_SQUARES_LISTED) return listSquares(path, notation);
  const ends = [path.slice(0, SQUARES_AT_EACH_END), path.slice(-SQUARES_AT_EACH_END)];
  return `${ends.map((squares) => listSquares(squares, notation)).join(" … ")}  (--json lists every square)`;
}
