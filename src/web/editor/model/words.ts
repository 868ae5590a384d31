import { FIRST_TERRAIN, moveCost, squareAt, WALL, type Board } from "../../../core/board/board.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint, type Point } from "../../../core/point.js";
import { countOf } from "../../../core/board/values.js";
import type { Outcome } from "../service/watch.js";
import { endAt } from "./edits.js";

export { CORNER_NAMES, MOVEMENT_NAMES } from "./names.js";

export function formatCost(cost: number): string {
  return cost.toLocaleString("en-US", { maximumFractionDigits: 2 });
}

/** A decimal integer of any length: "27,217", or "2.7 × 10²²" once it is too long to read. */
export function formatHuge(digits: string): string {
  if (digits.length <= 12) return formatCount(Number(digits));
  const [mantissa, carry] = Number(`${digits[0]}.${digits.slice(1, 4)}`)
    .toExponential(1)
    .split("e");
  const exponent = String(digits.length - 1 + Number(carry)).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${mantissa}\u00a0×\u00a010${exponent}`;
}

export function describeOutcome(board: Board, outcome: Omit<Outcome, "path">, pathCount: string | null): string {
  switch (outcome.state) {
    case "PENDING":
      return "Solving…";
    case "FAILED":
      return `The solver failed: ${outcome.failure}`;
    case "UNREACHABLE":
      return "No route";
    case "TOO_FAR":
      return describeGivingUp(board);
    case "SOLVED": {
      const parts = [countOf(outcome.steps ?? 0, "step")];
      if (outcome.cost !== outcome.steps) parts.push(`cost ${formatCost(outcome.cost ?? 0)}`);
      if (pathCount === "1") parts.push("the only shortest path");
      else if (pathCount !== null) parts.push(`one of ${formatHuge(pathCount)} shortest paths`);
      return parts.join(", ");
    }
  }
}

function describeGivingUp(board: Board): string {
  const { maxSteps, maxCost } = board;
  const stepsRanOut = maxSteps !== null && maxSteps * (moveCost(board) ?? 0) <= (maxCost ?? Infinity);
  if (stepsRanOut) return `Gave up after ${countOf(maxSteps, "step")}`;
  return maxCost === null ? "Gave up" : `Gave up at a cost of ${formatCost(maxCost)}`;
}

export function describeSquare(board: Board, point: Point): string {
  const square = squareAt(board, point);
  const end = endAt(board, point);
  const parts = [
    end !== null && (end === "start" ? "start" : "target"),
    square === WALL && "wall",
    square >= FIRST_TERRAIN && `terrain of cost ${formatCost(board.legend[square - FIRST_TERRAIN].cost)}`,
  ];
  return `${formatPoint(point)} ${parts.filter(Boolean).join(", ") || "open"}`;
}

/** The service's messages start in lower case, to follow a prefix. */
export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^[a-z]+[A-Z]/.test(message) ? message : message.charAt(0).toUpperCase() + message.slice(1);
}
