import { LRUCache } from "lru-cache";
import type { Board } from "../core/board/board.js";
import type { BoardVersion } from "../core/board/packed.js";
import { createRouter, type InternalRouter } from "../core/router.js";
import { countWork } from "../core/search/work.js";
import { unpackBoard } from "./packing.js";

/**
 * Names one version of a board. An id is never reused, but an import or a restored backup can bring another board with
 * the same id and version number, so the time of the update is part of the name.
 */
export function versionOf({ version, updatedAt }: BoardVersion): string {
  return `${version}/${updatedAt.getTime()}`;
}

/** Estimates of the memory that is not in typed arrays. */
const BYTES_PER_MAP = 20_000;
const BYTES_PER_POINT = 50;

/** One version of a board with its router. Each is built when it is first needed. */
export class PreparedMap {
  readonly version: string;
  #source: BoardVersion | Board;
  #router: InternalRouter | undefined;

  constructor(
    stored: BoardVersion,
    private readonly squareLimit: number,
  ) {
    this.version = versionOf(stored);
    this.#source = stored;
  }

  get board(): Board {
    if ("targets" in this.#source) return this.#source;
    const board = unpackBoard(this.#source);
    countWork(board.squares?.length ?? 0);
    return (this.#source = board);
  }

  get router(): InternalRouter {
    return (this.#router ??= createRouter(this.board, { squareLimit: this.squareLimit }));
  }

  /** It grows as the router prepares its searches. 0 until the board has been unpacked. */
  get byteLength(): number {
    if (!("targets" in this.#source)) return 0;
    const { squares, targets, links } = this.#source;
    const points = targets.length + 3 * links.length;
    return BYTES_PER_MAP + points * BYTES_PER_POINT + (this.#router?.byteLength() ?? squares?.length ?? 0);
  }
}

/**
 * The prepared maps of one thread, at most one for each board. The caller has just read the board's row, and a map is
 * used only if its version is that row's. So no update, in any process, has to invalidate anything.
 */
export class MapCache {
  private readonly maps: LRUCache<string, PreparedMap>;

  constructor(maxBytes: number) {
    // The library needs a size above 0. No map fits in one byte.
    this.maps = new LRUCache({ maxSize: Math.max(1, maxBytes) });
  }

  get byteLength(): number {
    return this.maps.calculatedSize;
  }

  /** Removes the board's map, and returns it if it has this version. Put it back after use, with its new size. */
  take(stored: BoardVersion): PreparedMap | undefined {
    const map = this.maps.get(stored.id);
    this.maps.delete(stored.id);
    return map?.version === versionOf(stored) ? map : undefined;
  }

  put(id: string, map: PreparedMap): void {
    const size = map.byteLength;
    if (size > 0) this.maps.set(id, map, { size });
  }
}
