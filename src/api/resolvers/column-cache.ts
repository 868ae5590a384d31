import { LRUCache } from "lru-cache";
import { versionOf } from "../../core/board/packed.js";
import { partMemory, unreadBytes, WHOLE_BOARD } from "../../store/parts.js";
import type { ReadBoard } from "../../store/read.js";

/** The large columns of boards that were read recently, so that a request about a known version reads only its row. */
export interface ColumnCache {
  /** The board with its large columns, if those of this version are kept. Otherwise the board as it is. */
  readonly fill: (board: ReadBoard) => ReadBoard;
  /** Keeps the large columns of a board that was read with all of them. */
  readonly keep: (board: ReadBoard) => void;
}

interface Entry {
  readonly version: string;
  readonly columns: Partial<ReadBoard>;
}

/** Packed boards are much smaller than prepared maps, so they get only this share of MAP_CACHE_BYTES. */
const SHARE = 1 / 8;
const BYTES_PER_ENTRY = 1000;

export function createColumnCache(mapCacheBytes: number): ColumnCache {
  // The library needs a size above 0. No entry fits in one byte.
  const entries = new LRUCache<string, Entry>({ maxSize: Math.max(1, Math.floor(mapCacheBytes * SHARE)) });
  return {
    fill(board) {
      const entry = entries.get(board.id);
      return entry?.version === versionOf(board) ? { ...board, ...entry.columns } : board;
    },
    keep(board) {
      if (unreadBytes(board, WHOLE_BOARD) > 0 || entries.peek(board.id)?.version === versionOf(board)) return;
      const columns: Record<string, unknown> = {};
      for (const part of WHOLE_BOARD) {
        const value = board[part];
        columns[part] = value instanceof Uint8Array ? toSharedMemory(value) : value;
        columns[`${part}Unread`] = null;
      }
      entries.set(board.id, { version: versionOf(board), columns }, { size: BYTES_PER_ENTRY + partMemory(board) });
    },
  };
}

/** Shared memory is not copied when it is sent to a thread, which may have the map already and never read it. */
function toSharedMemory(bytes: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}
