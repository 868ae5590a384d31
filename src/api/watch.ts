import type { VersionOutcome } from "../store/changes.js";
import { isOutage } from "../store/outage.js";
import { BOARDS, type Job, type JobTable } from "../store/tables.js";
import type { RequestContext } from "./context.js";

const RETRY_MS = 500;
/** The database's clock decides when a row expires. If that is behind this one, the row is read again after this time. */
const LEAST_EXPIRY_MS = 50;
/** The longest delay of a timer. */
const MOST_EXPIRY_MS = 2 ** 31 - 1;

export interface Watch {
  /** Whether `end` has been called. */
  readonly ended: boolean;
  /**
   * Waits until the row may have changed or the watch ends, and then reads. During a database outage it retries.
   * If the last notification carried a result, `read` receives it.
   */
  next<T extends Job | undefined>(read: (outcome?: VersionOutcome) => Promise<T>): Promise<T>;
  /** Makes `next` read at once, for the last time. */
  readonly end: () => void;
  close(): void;
}

/** Watches a board or plan that this request has read. When the request is aborted, the watch closes and `next` rejects. */
export function watchRow({ api, abortSignal, feedPosition }: RequestContext, table: JobTable, row: Job): Watch {
  // If any notification has arrived since the row was read, it may have been about this row.
  let mayHaveChanged = api.changes.position !== feedPosition;
  let lastOutcome: VersionOutcome | undefined;
  let wake: (() => void) | undefined;
  let retry: NodeJS.Timeout | undefined;
  let expiry: NodeJS.Timeout | undefined;
  let isClosed = false;

  function markChanged(): void {
    mayHaveChanged = true;
    wake?.();
  }
  function onChange(outcome?: VersionOutcome): void {
    lastOutcome = outcome;
    markChanged();
  }
  /** Nothing is written when a row expires, so no notification comes then. */
  function watchExpiry(expiresAt?: Date | null): void {
    clearTimeout(expiry);
    if (!expiresAt || isClosed) return;
    expiry = setTimeout(
      onChange,
      Math.min(Math.max(expiresAt.getTime() - Date.now(), LEAST_EXPIRY_MS), MOST_EXPIRY_MS),
    );
  }
  function close(): void {
    isClosed = true;
    unwatch();
    unwatchBoard?.();
    clearTimeout(expiry);
    clearTimeout(retry);
    abortSignal.removeEventListener("abort", close);
    wake?.();
  }
  const unwatch = api.changes.watch(table, row.id, onChange);
  // An update of a plan's board can change when the plan expires.
  const unwatchBoard = row.boardId === undefined ? undefined : api.changes.watch(BOARDS, row.boardId, markChanged);
  watchExpiry(row.expiresAt);
  abortSignal.addEventListener("abort", close);

  const watch = {
    ended: false,
    async next<T extends Job | undefined>(read: (outcome?: VersionOutcome) => Promise<T>): Promise<T> {
      for (;;) {
        const mustWait = !mayHaveChanged && !watch.ended && !abortSignal.aborted;
        if (mustWait) await new Promise<void>((resolve) => (wake = resolve));
        mayHaveChanged = false;
        abortSignal.throwIfAborted();
        try {
          const latest = await read(lastOutcome);
          watchExpiry(latest?.expiresAt);
          return latest;
        } catch (error) {
          if (watch.ended || !isOutage(error)) throw error;
          retry = setTimeout(markChanged, RETRY_MS);
        }
      }
    },
    end: (): void => {
      watch.ended = true;
      markChanged();
    },
    close,
  };
  return watch;
}
