import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Prepares a list for GraphQL, which will build `fieldsPerItem` fields for each item. Use the result only as a
 * resolver's return value: despite its type, it can be a promise or contain promises.
 */
export type Pacer = <T>(items: readonly T[], fieldsPerItem: number) => readonly T[];

const FIELDS_PER_TURN = 2500;

let lastTurn = Promise.resolve();

/** Resolves in a turn of the event loop that no other caller gets, so slow requests advance in round-robin order. */
export function takeTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => nextTurn()));
}

/**
 * GraphQL builds a response synchronously, which blocks other requests. The pacer delays items with promises, so that
 * only FIELDS_PER_TURN fields are built in each turn of the event loop.
 */
export function createPacer(): Pacer {
  let turn: Promise<void> | undefined;
  let fieldsThisTurn = 0;

  function turnFor(fields: number): Promise<void> | undefined {
    if (fieldsThisTurn + fields > FIELDS_PER_TURN) {
      turn = turn?.then(takeTurn) ?? takeTurn();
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
