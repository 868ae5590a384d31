// The page's labels for the API's names, in forms and in messages.
import type { GridFormat, Unlisted } from "../../../core/board/input.js";
import type { Mention } from "../../../core/message.js";
import { formatLegend } from "../../../formats/parse-options.js";
import { CORNER_NAMES, DIRECTION_NAMES, MOVEMENT_NAMES, WRAP_NAMES } from "../model/names.js";

export const OPTION_LABELS = {
  encoding: "Encoding",
  format: "Format",
  legend: "Legend",
  unlisted: "Other symbols",
  numbersAreCosts: "Numbers are costs",
  movement: "Movement",
  wallLayers: "Wall layers",
  wallProperty: "Wall property",
  costProperty: "Cost property",
  layer: "Layer",
  level: "Level",
  threshold: "Threshold",
  maze: "Maze",
  unknown: "Unknown space",
};

export const FORMAT_NAMES: Record<GridFormat, string> = {
  AUTO: "Detect",
  ROWS: "Rows of characters",
  CSV: "CSV",
  LIST: "List in brackets",
  MOVING_AI: "Moving AI",
  THIN_WALLS: "Thin walls",
};

export const UNLISTED_NAMES: Record<Unlisted, string> = { WALL: "Wall", OPEN: "Open" };

const LIST_FORMAT = new Intl.ListFormat("en-GB");

/** "a, b and c" */
export function listInWords(items: readonly string[]): string {
  return LIST_FORMAT.format(items);
}

const quoted = (label: string): string => `“${label}”`;

/** The page's words for fields and enum values. */
const TERMS = new Map<string, string>([
  ...Object.entries(OPTION_LABELS).map(([name, label]) => [name, quoted(label)] as const),
  ...Object.entries({
    maxSteps: "Step limit",
    maxCost: "Cost limit",
    offsets: "Jumps",
    agentSize: "Agent size",
    agentRadius: "Agent radius",
    turnCost: "Turn cost",
    ...MOVEMENT_NAMES,
    ...CORNER_NAMES,
    ...WRAP_NAMES,
    ...DIRECTION_NAMES,
    ...FORMAT_NAMES,
    ...UNLISTED_NAMES,
  }),
]);
const LIST_ENTRIES: Record<string, string> = { offsets: "jump", links: "link", targets: "target", legend: "symbol" };
const ENTRY_PATH = /^(offsets|links|targets|legend)\[(\d+)\]/;

/** A part of a message in the page's words. */
export function asLabel(mention: Mention): string {
  if (mention.kind !== "option") {
    const [, list, index] = ENTRY_PATH.exec(mention.text) ?? [];
    return list ? `${LIST_ENTRIES[list]} ${Number(index) + 1}` : (TERMS.get(mention.text) ?? mention.text);
  }
  const { name, value = true } = mention;
  if (value === true) return TERMS.get(name) ?? name;
  const label = OPTION_LABELS[name as keyof typeof OPTION_LABELS];
  return quoted(`${label}: ${typeof value === "string" ? (TERMS.get(value) ?? value) : formatLegend(value)}`);
}
