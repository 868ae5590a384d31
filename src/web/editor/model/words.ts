import type { Board } from "../../../core/board/board.js";
import type { Ground } from "../../../core/board/terrain.js";
import { countOf } from "../../../core/board/values.js";
import { PathboardError } from "../../../core/errors.js";
import type { Direction } from "../../../core/graph/movement.js";
import { formatCount } from "../../../core/limits.js";
import { formatMessage, type Message } from "../../../core/message.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";
import { isActive } from "../../../formats/links.js";
import { asLabel } from "../dialogs/labels.js";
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

/** "4 steps", or "4 steps, cost 6.5" where the two differ. */
export function describeLength(steps: number, cost: number): string {
  return countOf(steps, "step") + (cost === steps ? "" : `, cost ${formatCost(cost)}`);
}

export function describeSquare(board: Board, point: Point): string {
  const kind = kindAt(board, point);
  const { symbol, cost, exits, entries, keep } = kind === "wall" ? OPEN_FLOOR : kind;
  const list = (directions: readonly Direction[]): string =>
    directions.map((direction) => DIRECTION_NAMES[direction].toLowerCase()).join("/") || "none";
  const links = board.links.flatMap(({ from, to, cost, oneWay }) => {
    const [leaves, arrives] = [samePoint(from, point), samePoint(to, point)];
    if (!leaves && !arrives) return [];
    const link = isActive(board, { from, to }) ? "link" : "inactive link";
    return `${link} ${arrives && oneWay ? "from" : "to"} ${formatPoint(leaves ? to : from)} for ${formatCost(cost)}`;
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
