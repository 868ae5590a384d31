import { type Board, moveCost } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { hundredths } from "../../../core/graph/cost.js";
import type { Direction } from "../../../core/graph/movement.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";
import { inPageWords } from "../dialogs/labels.js";
import type { Outcome } from "../service/watch.js";
import { endAt, kindAt } from "./draft.js";
import { DIRECTION_NAMES } from "./names.js";

const COST_FORMAT = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const LINKS_DESCRIBED = 2;

export function formatCost(cost: number): string {
  return COST_FORMAT.format(cost);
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

/** `steps` is that of the path on the screen. Shortest paths share their cost, but can differ in steps. */
export function describeOutcome(board: Board, outcome: Outcome, steps: number, pathCount: string | null): string {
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
      const parts = [countOf(steps, "step")];
      if (outcome.cost !== steps) parts.push(`cost ${formatCost(outcome.cost ?? 0)}`);
      if (pathCount === "1") parts.push("the only shortest path");
      else if (pathCount !== null) parts.push(`one of ${formatHuge(pathCount)} shortest paths`);
      return parts.join(", ");
    }
  }
}

function describeGivingUp(board: Board): string {
  const { maxSteps, maxCost } = board;
  const stepsRanOut = maxSteps !== null && (maxSteps * hundredths(moveCost(board) ?? 0)) / 100 <= (maxCost ?? Infinity);
  if (stepsRanOut) return `Gave up after ${countOf(maxSteps, "step")}`;
  return maxCost === null ? "Gave up" : `Gave up at a cost of ${formatCost(maxCost)}`;
}

export function describeSquare(board: Board, point: Point): string {
  const kind = kindAt(board, point);
  const { cost = 1, exits, entries } = kind === "wall" ? {} : kind;
  const list = (directions: readonly Direction[]): string =>
    directions.map((direction) => DIRECTION_NAMES[direction].toLowerCase()).join("/") || "none";
  const links = board.links.flatMap(({ from, to, cost, oneWay }) => {
    const [leaves, arrives] = [samePoint(from, point), samePoint(to, point)];
    if (!leaves && !arrives) return [];
    return `link ${arrives && oneWay ? "from" : "to"} ${formatPoint(leaves ? to : from)} for ${formatCost(cost)}`;
  });
  const parts = [
    endAt(board, point),
    kind === "wall" && "wall",
    cost !== 1 && `terrain of cost ${formatCost(cost)}`,
    exits && `exits ${list(exits)}`,
    entries && `entries ${list(entries)}`,
    ...links.slice(0, LINKS_DESCRIBED),
    links.length > LINKS_DESCRIBED && `${formatCount(links.length - LINKS_DESCRIBED)} more`,
  ];
  return `${formatPoint(point)} ${parts.filter(Boolean).join(", ") || "open"}`;
}

/** The service's messages start in lower case, to follow a prefix. */
export function describeError(error: unknown): string {
  const message = inPageWords(error instanceof Error ? error.message : String(error));
  return /^[a-z]+[A-Z]/.test(message) ? message : message.charAt(0).toUpperCase() + message.slice(1);
}
