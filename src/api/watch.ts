import type { ToldOutcome } from "../store/changes.js";
import { isOutage } from "../store/outage.js";
import type { RequestContext } from "./context.js";

const OUTAGE_PAUSE_MS = 500;

export interface Watch {
  /** Whether `end` has been called. */
  readonly ended: boolean;
  /**
   * Waits until the board may have changed, or the watch ends, and then reads. It sits out an outage.
   * If the last thing heard was a result, `read` gets it.
   */
  next<T>(read: (outcome?: ToldOutcome) => Promise<T>): Promise<T>;
  /** Makes `next` read at once, for the last time. */
  readonly end: () => void;
  close(): void;
}

/** Watches a board that this request has read. `next` rejects when the client has gone. */
export function watchBoard({ api, gone, readAt }: RequestContext, id: string): Watch {
  // The board may have changed between the reading and now, unless nothing at all has been heard since.
  let mayHaveChanged = api.changes.position !== readAt;
  let lastHeard: ToldOutcome | undefined;
  let wake: (() => void) | undefined;
  let retry: NodeJS.Timeout | undefined;
  function alert(): void {
    mayHaveChanged = true;
    wake?.();
  }
  const unwatch = api.changes.watch(id, (outcome) => {
    lastHeard = outcome;
    alert();
  });
  gone.addEventListener("abort", alert);

  const watch = {
    ended: false,
    async next<T>(read: (outcome?: ToldOutcome) => Promise<T>): Promise<T> {
      for (;;) {
        if (!mayHaveChanged && !watch.ended && !gone.aborted) await new Promise<void>((resolve) => (wake = resolve));
        mayHaveChanged = false;
        gone.throwIfAborted();
        try {
          return await read(lastHeard);
        } catch (error) {
          if (watch.ended || !isOutage(error)) throw error;
          retry = setTimeout(alert, OUTAGE_PAUSE_MS);
        }
      }
    },
    end: (): void => {
      watch.ended = true;
      alert();
    },
    close(): void {
      unwatch();
      clearTimeout(retry);
      gone.removeEventListener("abort", alert);
    },
  };
  return watch;
}
