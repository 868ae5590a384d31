import type { Outcome } from "../core/board/packed.js";
import type { Database } from "./database.js";

const CHANNEL = "pathboard_changes";
const LONGEST_TOLD_PATH = 256;

/** The result of one version of a board. */
export interface ToldOutcome extends Outcome {
  readonly id: string;
  readonly version: number;
}

/**
 * Ends a statement that begins `WITH changed AS (… RETURNING id)`. Every process hears of those ids at the commit, or
 * hears `message` instead, if that SQL value is not null.
 */
export function announceChanged(message = "NULL"): string {
  return `(SELECT pg_notify('${CHANNEL}', coalesce(${message}, string_agg(id::text, ','))) FROM changed HAVING count(*) > 0)`;
}

/** A lone, short result travels in its notification, which saves an idle service the trip to read it. */
export function messageFor(outcomes: readonly ToldOutcome[]): string | null {
  const [outcome] = outcomes;
  if (outcomes.length !== 1 || (outcome.steps ?? 0) > LONGEST_TOLD_PATH) return null;
  const { id, version, state, failure, steps, cost, moves } = outcome;
  return JSON.stringify({ id, version, state, failure, steps, cost, moves: moves && [...moves] });
}

function readMessage(message: string): ToldOutcome {
  const told = JSON.parse(message) as Omit<ToldOutcome, "moves"> & { moves: number[] | null };
  return { ...told, moves: told.moves && Uint8Array.from(told.moves) };
}

type OnChange = (outcome?: ToldOutcome) => void;

/** Tells which boards have been updated, solved or deleted, by any process. */
export interface ChangeFeed {
  /** Rises with everything heard. While it stands still, a board that was read is still current. */
  readonly position: number;
  /** `onChange` is also called when changes may have been missed. Returns the function that stops watching. */
  watch(id: string, onChange: OnChange): () => void;
}

export async function openChangeFeed(database: Database): Promise<ChangeFeed> {
  const watchers = new Map<string, Set<OnChange>>();
  const feed = {
    position: 0,
    watch(id: string, onChange: OnChange): () => void {
      const ofBoard = watchers.get(id) ?? new Set();
      watchers.set(id, ofBoard.add(onChange));
      return () => {
        if (ofBoard.delete(onChange) && ofBoard.size === 0) watchers.delete(id);
      };
    },
  };

  function tell(ids: Iterable<string>, outcome?: ToldOutcome): void {
    feed.position++;
    for (const id of ids) watchers.get(id)?.forEach((onChange) => onChange(outcome));
  }

  await database.listen(CHANNEL, {
    onMessage(message) {
      const outcome = message.startsWith("{") ? readMessage(message) : undefined;
      tell(outcome ? [outcome.id] : message.split(","), outcome);
    },
    onListening: () => tell(watchers.keys()),
  });
  return feed;
}
