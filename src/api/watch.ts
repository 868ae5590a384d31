import type { VersionOutcome } from "../store/changes.js";
import { isOutage } from "../store/outage.js";
import type { JobTable } from "../store/tables.js";
import type { RequestContext } from "./context.js";

const RETRY_MS = 500;

export interface Watch {
  /** Whether `end` has been called. */
  readonly ended: boolean;
  /**
   * Waits until the row may have changed or the watch ends, and then reads. During a database outage it retries.
   * If the last notification carried a result, `read` receives it.
   */
  next<T>(read: (outcome?: VersionOutcome) => Promise<T>): Promise<T>;
  /** Makes `next` read at once, for the last time. */
  readonly end: () => void;
  close(): void;
}

/** Watches a board or plan that this request has read. When the request is aborted, the watch closes and `next` rejects. */
export function watchRow({ api, abortSignal, feedPosition }: RequestContext, table: JobTable, id: string): Watch {
  // If any notification has arrived since the row was read, it may have been about this row.
  let mayHaveChanged = api.changes.position !== feedPosition;
  let lastOutcome: VersionOutcome | undefined;
  let wake: (() => void) | undefined;
  let retry: NodeJS.Timeout | undefined;

  function markChanged(): void {
    mayHaveChanged = true;
    wake?.();
  }
  function close(): void {
    unwatch();
    clearTimeout(retry);
    abortSignal.removeEventListener("abort", close);
    wake?.();
  }
  const unwatch = api.changes.watch(table, id, (outcome) => {
    lastOutcome = outcome;
    markChanged();
  });
  abortSignal.addEventListener("abort", close);

  const watch = {
    ended: false,
    async next<T>(read: (outcome?: VersionOutcome) => Promise<T>): Promise<T> {
      for (;;) {
        const mustWait = !mayHaveChanged && !watch.ended && !abortSignal.aborted;
        if (mustWait) await new Promise<void>((resolve) => (wake = resolve));
        mayHaveChanged = false;
        abortSignal.throwIfAborted();
        try {
          return await read(lastOutcome);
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
