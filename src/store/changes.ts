import type { DataSource } from "typeorm";
import type { Outcome } from "../core/board/packed.js";
import type { Database } from "./database.js";
import { BOARDS, TABLES, type JobTable } from "./tables.js";

// A notification reaches every listener in the database, so it starts with its schema: `"public",12,13`. One id may be
// followed by that board's result in JSON. Release 0.1 reads all of this as a list of ids, and so keeps working.
const CHANNEL = "pathboard_changes";
const PREFIX = `to_json(current_schema()) || ','`;
/** A notification holds 8,000 bytes. */
const IDS_PER_NOTIFICATION = 256;
const MAX_INLINE_PATH_BYTES = 256;
const POLL_MS = 50;

/** The result of one version of a board. */
export interface VersionOutcome extends Outcome {
  readonly version: number;
}

function notify({ idPrefix }: JobTable, outcome: string): string {
  const ids = `string_agg('${idPrefix}' || id, ',')`;
  return `SELECT pg_notify('${CHANNEL}', ${PREFIX} || concat_ws(',', ${ids}, ${outcome})) FROM changed`;
}

/**
 * An SQL expression for a statement that begins `WITH changed AS (… RETURNING id)`, with at most 256 rows. At the commit,
 * it tells every process that those rows changed. `outcome` is an SQL expression for the value of `inlineOutcome`.
 */
export function announceChanged(table: JobTable, outcome = "NULL"): string {
  return `(${notify(table, outcome)} HAVING count(*) > 0)`;
}

/** The same for any number of boards. */
export const ANNOUNCE_MANY = `(SELECT count(*) FROM (${notify(BOARDS, "NULL")} GROUP BY id / ${IDS_PER_NOTIFICATION}) AS sent)`;

/** A single short result is sent in its notification, which saves the waiting request one query. */
export function inlineOutcome(outcomes: readonly VersionOutcome[]): string | null {
  const [{ version, state, failure, steps, cost, moves }] = outcomes;
  if (outcomes.length > 1 || (moves?.length ?? 0) > MAX_INLINE_PATH_BYTES) return null;
  return JSON.stringify({ version, state, failure, steps, cost, moves: moves && Buffer.from(moves).toString("hex") });
}

function parseOutcome(json: string): VersionOutcome | undefined {
  try {
    const sent = JSON.parse(json) as Omit<VersionOutcome, "moves"> & { moves: string | null };
    return { ...sent, moves: sent.moves === null ? null : Uint8Array.from(Buffer.from(sent.moves, "hex")) };
  } catch {
    return undefined;
  }
}

function parseNotification(payload: string, prefix: string): { ids: string[]; outcome?: VersionOutcome } {
  if (payload.startsWith(prefix)) {
    const [, ids, json] = /^([^{]*)(.*)$/s.exec(payload.slice(prefix.length)) ?? [];
    return { ids: ids.split(","), outcome: json ? parseOutcome(json) : undefined };
  }
  // Release 0.1 does not name its schema, so its result may be another deployment's. Only its ids are used.
  return { ids: /^(?:\{"id":")?([\d,]+)/.exec(payload)?.[1].split(",") ?? [] };
}

type OnChange = (outcome?: VersionOutcome) => void;

/** Reports which boards and plans have been changed or deleted, by any process of this deployment. */
export interface ChangeFeed {
  /** Increases whenever a row may have changed. While it stays the same, a row that was read is still current. */
  readonly position: number;
  /** `onChange` is also called when changes may have been missed. Returns the function that stops watching. */
  watch(table: JobTable, id: string, onChange: OnChange): () => void;
}

export async function openChangeFeed(database: Database): Promise<ChangeFeed> {
  // By id, with its table's prefix.
  const watchers = new Map<string, Set<OnChange>>();
  const feed = {
    position: 0,
    watch({ idPrefix }: JobTable, id: string, onChange: OnChange): () => void {
      const key = idPrefix + id;
      const ofRow = watchers.get(key) ?? new Set();
      watchers.set(key, ofRow.add(onChange));
      return () => {
        if (ofRow.delete(onChange) && ofRow.size === 0) watchers.delete(key);
      };
    },
  };

  function report(ids: Iterable<string>, outcome?: VersionOutcome): void {
    feed.position++;
    for (const id of ids) watchers.get(id)?.forEach((onChange) => onChange(outcome));
  }

  if (database.listen === undefined) {
    pollForChanges(database.source, watchers, report);
    return feed;
  }
  const [{ prefix }] = await database.source.query<{ prefix: string }[]>(`SELECT ${PREFIX} AS prefix`);
  await database.listen(CHANNEL, {
    onMessage(payload) {
      const { ids, outcome } = parseNotification(payload, prefix);
      if (ids.length > 0) report(ids, outcome);
    },
    onListening: () => report(watchers.keys()),
  });
  return feed;
}

/** For a database without LISTEN: compares the stamp of each watched row with that of the last poll. */
function pollForChanges(
  source: DataSource,
  watched: ReadonlyMap<string, object>,
  report: (ids: string[]) => void,
): void {
  // A row that is watched anew has a new key here, so its first poll always reports it.
  const lastSeen = new WeakMap<object, string>();

  async function readStamps({ name, idPrefix, sql }: JobTable, keys: string[]): Promise<[string, string][]> {
    const pattern = new RegExp(`^${idPrefix}(\\d+)$`);
    const ids = keys.flatMap((key) => pattern.exec(key)?.[1] ?? []);
    const text = `SELECT id, (${sql.stamp})::text AS stamp FROM ${name} WHERE id = ANY ($1)`;
    const rows = ids.length === 0 ? [] : await source.query<{ id: string; stamp: string }[]>(text, [ids]);
    return rows.map(({ id, stamp }) => [idPrefix + id, stamp]);
  }

  async function poll(): Promise<void> {
    const rows = [...watched];
    const keys = [...watched.keys()];
    const stamps = new Map((await Promise.all(Object.values(TABLES).map((table) => readStamps(table, keys)))).flat());
    const changed: string[] = [];
    for (const [id, key] of rows) {
      const stamp = stamps.get(id) ?? "deleted";
      if (lastSeen.get(key) !== stamp) changed.push(id);
      lastSeen.set(key, stamp);
    }
    report(changed);
  }

  function schedule(): void {
    // After an outage, the next poll finds what changed.
    if (source.isInitialized) setTimeout(() => void poll().then(schedule, schedule), POLL_MS).unref();
  }
  schedule();
}
