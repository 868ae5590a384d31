// The page's labels for the API's names, in forms and in messages.
import type { GridFormat, Unlisted } from "../../../core/board/input.js";
import { rewordOptions } from "../../../formats/parse-options.js";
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

/** The names that are not English words, so that they can be replaced wherever they stand. */
const LABELS = new Map<string, string>(
  Object.entries({
    maxSteps: "Step limit",
    maxCost: "Cost limit",
    offsets: "Jumps",
    agentSize: "Agent size",
    agentRadius: "Agent radius",
    turnCost: "Turn cost",
    numbersAreCosts: OPTION_LABELS.numbersAreCosts,
    ...MOVEMENT_NAMES,
    ...CORNER_NAMES,
    ...WRAP_NAMES,
    ...DIRECTION_NAMES,
    ...FORMAT_NAMES,
    ...UNLISTED_NAMES,
  }),
);
const LIST_ENTRIES: Record<string, string> = { offsets: "jump", links: "link", targets: "target", legend: "symbol" };

/** Quoted text is matched first and kept, because it is the user's own. */
const TOKEN = /"(?:[^"\\]|\\.)*"|“[^”]*”|\b(offsets|links|targets|legend)\[(\d+)\](?:\.\w+)*|\w+/g;

/** A message of the API or the library, with the page's labels in place of field names and enum values. */
export function inPageWords(message: string): string {
  return rewordOptions(message, describeSetting).replace(TOKEN, (token: string, list?: string, index?: string) =>
    list === undefined ? (LABELS.get(token) ?? token) : `${LIST_ENTRIES[list]} ${Number(index) + 1}`,
  );
}

function describeSetting(option: string, value: string): string {
  const label = OPTION_LABELS[option as keyof typeof OPTION_LABELS];
  return value === "true" ? `“${label}”` : `“${label}: ${LABELS.get(value) ?? value}”`;
}
