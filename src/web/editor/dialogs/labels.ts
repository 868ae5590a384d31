import { CORNER_NAMES, DIRECTION_NAMES, MOVEMENT_NAMES, WRAP_NAMES } from "../model/names.js";

/** The page's label for each field of the API whose name is not already that label. */
const FIELD_LABELS = {
  maxSteps: "Step limit",
  maxCost: "Cost limit",
  offsets: "Jumps",
  agentSize: "Agent size",
  agentRadius: "Agent radius",
  turnCost: "Turn cost",
  numbersAreCosts: "Numbers are costs",
  wallLayers: "Wall layers",
  wallProperty: "Wall property",
  costProperty: "Cost property",
};

const LABELS = new Map<string, string>(
  Object.entries({ ...FIELD_LABELS, ...MOVEMENT_NAMES, ...CORNER_NAMES, ...WRAP_NAMES, ...DIRECTION_NAMES }),
);
const LIST_ENTRIES: Record<string, string> = { offsets: "jump", links: "link", targets: "target", legend: "symbol" };

/** Quoted text is matched first and kept, because it is the user's own. */
const TOKEN = /"(?:[^"\\]|\\.)*"|\b(offsets|links|targets|legend)\[(\d+)\](?:\.\w+)*|\w+/g;

/** A message of the API or the library, with the page's labels in place of field names and enum values. */
export function inPageWords(message: string): string {
  return message.replace(TOKEN, (token: string, list?: string, index?: string) =>
    list === undefined ? (LABELS.get(token) ?? token) : `${LIST_ENTRIES[list]} ${Number(index) + 1}`,
  );
}
