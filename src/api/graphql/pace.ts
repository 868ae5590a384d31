import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Prepares a list for GraphQL, which will build `fieldsPerItem` fields for each item. Only a resolver's return may take
 * the result: it can be a promise or hold promises, which GraphQL accepts wherever it accepts a value.
 */
export type Pacer = <T>(items: readonly T[], fieldsPerItem: number) => readonly T[];

const FIELDS_PER_TURN = 2500;

/** GraphQL builds an answer in one go. Given promises, it builds a part at a time, and other requests get their turn. */
export function createPacer(): Pacer {
  let turn: Promise<void> | undefined;
  let fieldsThisTurn = 0;

  function turnFor(fields: number): Promise<void> | undefined {
    if (fieldsThisTurn + fields > FIELDS_PER_TURN) {
      turn = turn?.then(() => nextTurn()) ?? nextTurn();
      fieldsThisTurn = 0;
    }
    fieldsThisTurn += fields;
    return turn;
  }

  return <T>(items: readonly T[], fieldsPerItem: number) => {
    const fields = items.length * fieldsPerItem;
    if (fields <= FIELDS_PER_TURN) return (turnFor(fields)?.then(() => items) ?? items) as readonly T[];
    return items.map((item) => turnFor(fieldsPerItem)?.then(() => item) ?? item) as T[];
  };
}
