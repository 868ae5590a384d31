// What a selection on a board needs from the database, and what it is charged before its fields are resolved.
import { spend } from "../../compute/budget.js";
import { COMPUTED_FIELDS } from "../../compute/fields/index.js";
import type { DefinedBoard } from "../../store/entity.js";
import { isTooNew, type Formatted } from "../../store/format.js";
import { BOARD_AND_PATH, PARTS, countCharacters, WHOLE_BOARD, type Part } from "../../store/parts.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { STORED_FIELDS, type StoredField } from "./stored.js";

const FIELDS = new Map<string, Omit<StoredField, "resolve">>([
  ...Object.entries(STORED_FIELDS),
  ...Object.entries(COMPUTED_FIELDS).map(
    ([name, { usesPath }]) => [name, { parts: usesPath ? BOARD_AND_PATH : WHOLE_BOARD }] as const,
  ),
]);

/** A field that waits or goes to a thread costs the event loop about as much as this many plain ones. */
const FIELDS_PER_SLOW_FIELD = 10;

/** The large columns that the selections need. */
export function partsFor(selections: readonly Selection[]): Part[] {
  const needed = selections.flatMap(({ children }) => children.flatMap(({ name }) => FIELDS.get(name)?.parts ?? []));
  return PARTS.filter((part) => needed.includes(part));
}

/** How many fields one board is charged, without the items of its lists. */
export function fieldsPerBoard({ fields, children }: Selection): number {
  const slow = children.filter(({ name }) => name === "settled" || name in COMPUTED_FIELDS);
  return fields + slow.length * FIELDS_PER_SLOW_FIELD;
}

/**
 * Charges the budget for returning boards, with their lists that cannot be null. A mutation calls this before it
 * writes, so that no later refusal can remove the new id from the response.
 */
export function chargeResponse(
  { budget }: RequestContext,
  boards: readonly (DefinedBoard & Formatted)[],
  selection: Selection,
): void {
  const cost = { points: 0, fields: boards.length * fieldsPerBoard(selection), characters: 0 };
  for (const { name, fields } of selection.children) {
    const count = FIELDS.get(name)?.count;
    for (const board of boards) {
      const list = isTooNew(board) ? undefined : count?.(board);
      cost.points += list?.points ?? 0;
      cost.fields += (list?.items ?? 0) * fields;
      if (name === "name") cost.characters += board.name?.length ?? 0;
      if (name === "labels") cost.characters += countCharacters(board.labels);
    }
  }
  spend(budget, cost);
}
