import type { Database } from "./database.js";

const CHANNEL = "pathboard_changes";

/** Ends a statement that begins `WITH changed AS (… RETURNING id)`. Every process hears of those ids at the commit. */
export const ANNOUNCE_CHANGED = `(SELECT pg_notify('${CHANNEL}', string_agg(id::text, ',')) FROM changed HAVING count(*) > 0)`;

/** Tells which boards have been updated, solved or deleted, by any process. */
export interface ChangeFeed {
  /** Rises with everything heard. While it stands still, a board that was read is still current. */
  readonly position: number;
  /** `onChange` is also called when changes may have been missed. Returns the function that stops watching. */
  watch(id: string, onChange: () => void): () => void;
}

export async function openChangeFeed(database: Database): Promise<ChangeFeed> {
  const watchers = new Map<string, Set<() => void>>();
  const feed = {
    position: 0,
    watch(id: string, onChange: () => void): () => void {
      const ofBoard = watchers.get(id) ?? new Set();
      watchers.set(id, ofBoard.add(onChange));
      return () => {
        if (ofBoard.delete(onChange) && ofBoard.size === 0) watchers.delete(id);
      };
    },
  };

  function tell(ids: Iterable<string>): void {
    feed.position++;
    for (const id of ids) watchers.get(id)?.forEach((onChange) => onChange());
  }

  await database.listen(CHANNEL, {
    onMessage: (ids) => tell(ids.split(",")),
    onListening: () => tell(watchers.keys()),
  });
  return feed;
}
