import { type Board, hasEnds, moveCost } from "../../../core/board/board.js";
import type { Ground } from "../../../core/board/terrain.js";
import { countOf } from "../../../core/board/values.js";
import { PathboardError } from "../../../core/errors.js";
import { hundredths } from "../../../core/graph/cost.js";
import type { Direction } from "../../../core/graph/movement.js";
import { formatCount } from "../../../core/limits.js";
import { formatMessage, type Message } from "../../../core/message.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";
import { asLabel } from "../dialogs/labels.js";
import type { Outcome } from "../service/watch.js";
import { endAt, kindAt, OPEN_FLOOR } from "./draft.js";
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
  if (!hasEnds(board)) return "A map without a start or a target";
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
  const { symbol, cost, exits, entries, keep } = kind === "wall" ? OPEN_FLOOR : kind;
  const list = (directions: readonly Direction[]): string =>
    directions.map((direction) => DIRECTION_NAMES[direction].toLowerCase()).join("/") || "none";
  const links = board.links.flatMap(({ from, to, cost, oneWay }) => {
    const [leaves, arrives] = [samePoint(from, point), samePoint(to, point)];
    if (!leaves && !arrives) return [];
    return `link ${arrives && oneWay ? "from" : "to"} ${formatPoint(leaves ? to : from)} for ${formatCost(cost)}`;
  });
  const terrain: Record<keyof Ground, string | false | undefined> = {
    keep: keep && `symbol ${symbol}`,
    cost: cost !== 1 && `terrain of cost ${formatCost(cost)}`,
    exits: exits && `exits ${list(exits)}`,
    entries: entries && `entries ${list(entries)}`,
  };
  const parts = [
    endAt(board, point),
    kind === "wall" && "wall",
    ...Object.values(terrain),
    ...links.slice(0, LINKS_DESCRIBED),
    links.length > LINKS_DESCRIBED && `${formatCount(links.length - LINKS_DESCRIBED)} more`,
  ];
  return `${formatPoint(point)} ${parts.filter(Boolean).join(", ") || "open"}`;
}

export function describeError(error: unknown): string {
  if (error instanceof PathboardError) return describeMessage(error.parts);
  return describeMessage(error instanceof Error ? error.message : String(error));
}

/** Messages start in lower case, to follow a prefix. */
export function describeMessage(message: Message): string {
  const text = formatMessage(message, asLabel);
  return /^[a-z]+[A-Z]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
