import type { Board } from "../../../core/board/board.js";
import type { BoardChange } from "../../../core/board/input.js";
import { DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { changeBoard } from "../../../formats/define.js";
import type { VersionedBoard } from "../service/boards.js";

/** The stored board, and those who want to hear of it. */
export interface ReplicaPorts {
  fetch(): Promise<VersionedBoard>;
  update(change: BoardChange): Promise<number>;
  /** `version` is the stored version that `board` is, or null while it holds changes that are not stored yet. */
  onChange(board: Board, version: number | null): void;
  onError(error: unknown): void;
}

export interface Replica {
  /** Shows a change at once, and stores it in its turn. Throws, changing nothing, if it is not valid. */
  change(change: BoardChange): void;
  /** Tells it that the stored board has reached this version. */
  hear(version: number, isSolved: boolean): void;
}

/** The most squares that one `paint` is given. */
export const PAINT_LIMIT = 50_000;
/** How long a change waits for the one before it to be solved. Without that, a long drag would never see a path. */
const SOLVE_WAIT_MS = 300;

/**
 * This window's copy of a stored board. Changes are sent one at a time, and applied here with the service's own code.
 * So the board is fetched again only when a version appears that this window did not make.
 */
export function createReplica(first: VersionedBoard, ports: ReplicaPorts): Replica {
  let stored = first;
  let shown = first.board;
  let newestHeard = first.version;
  let waiting: BoardChange[] = [];
  let busy = false;
  let solving: Promise<void> | undefined;
  let stopWaiting: (() => void) | undefined;

  async function catchUp(): Promise<void> {
    if (busy) return;
    busy = true;
    try {
      while (waiting.length > 0 || newestHeard > stored.version) {
        await (waiting.length > 0 ? sendNext() : fetchAgain());
      }
      ports.onChange(shown, stored.version);
    } catch (error) {
      ports.onError(error);
    } finally {
      busy = false;
    }
  }

  async function sendNext(): Promise<void> {
    await solving;
    solving = new Promise((resolve) => {
      stopWaiting = resolve;
      setTimeout(resolve, SOLVE_WAIT_MS);
    });
    const [change] = waiting.splice(0, 1);
    const version = await ports.update(change).catch((error: unknown) => ports.onError(error));
    if (version !== stored.version + 1) return fetchAgain();
    stored = { version, board: waiting.length === 0 ? shown : apply(stored.board, change) };
  }

  /** Starts again from the stored board, keeping those of our changes that still fit it. */
  async function fetchAgain(): Promise<void> {
    // The fetch will be at least as new as all that was heard before it.
    newestHeard = 0;
    stored = await ports.fetch();
    shown = stored.board;
    waiting = waiting.filter((change) => {
      try {
        shown = apply(shown, change);
        return true;
      } catch (error) {
        ports.onError(error);
        return false;
      }
    });
    ports.onChange(shown, waiting.length === 0 ? stored.version : null);
  }

  return {
    change(change) {
      shown = apply(shown, change);
      const last = waiting.at(-1);
      const merged = last && merge(last, change);
      if (merged) waiting[waiting.length - 1] = merged;
      else waiting.push(change);
      ports.onChange(shown, null);
      void catchUp();
    },
    hear(version, isSolved) {
      if (isSolved && version >= stored.version) stopWaiting?.();
      newestHeard = Math.max(newestHeard, version);
      if (newestHeard > stored.version) void catchUp();
    },
  };
}

function apply(board: Board, change: BoardChange): Board {
  const squares = Math.max(DEFAULT_BOARD_LIMITS.squares, board.squares?.length ?? 0);
  return changeBoard(board, change, { ...DEFAULT_BOARD_LIMITS, squares });
}

/** One change for two steps of the same drag, so that a slow service is never more than one request behind. */
function merge(earlier: BoardChange, later: BoardChange): BoardChange | null {
  const fields = Object.keys(earlier).join();
  if (fields !== Object.keys(later).join()) return null;
  if (fields === "start" || fields === "targets") return later;
  if (fields !== "paint") return null;
  const paint = [...(earlier.paint ?? []), ...(later.paint ?? [])];
  return paint.length <= PAINT_LIMIT ? { paint } : null;
}
