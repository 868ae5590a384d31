import { LRUCache } from "lru-cache";
import type { BoardMap } from "../core/board/board.js";
import type { NewProfile } from "../core/board/profile.js";
import { WORK_PER } from "../core/effort.js";
import { namedError } from "../core/errors.js";
import { createRouter, type InternalRouter } from "../core/router.js";

/** Estimates of the memory that is not in typed arrays. */
const BYTES_PER_MAP = 20_000;
const BYTES_PER_LINK = 150;

/** An unpacked map, with a router for its own rules or for one profile. */
export class LoadedMap {
  #router: InternalRouter | undefined;
  #hasProfile = false;
  /** In states. A map and its profiles share it, as their routers share their count. */
  #work: { loading: number; taken: number };

  constructor(
    /** From `mapKeyOf` or `profileKeyOf`. */
    readonly key: string,
    /** As it is stored, without the profile. */
    readonly map: BoardMap,
    private readonly squareLimit: number,
  ) {
    this.#work = { loading: map.squares?.length ?? 0, taken: 0 };
  }

  get router(): InternalRouter {
    return this.#router ?? this.#use(createRouter(this.map, { squareLimit: this.squareLimit }));
  }

  /** It grows as the router prepares its searches. A profile counts the squares too, since it may outlive their map. */
  get byteLength(): number {
    const { squares, links } = this.map;
    const squareBytes = this.#router && !this.#hasProfile ? 0 : (squares?.length ?? 0);
    return BYTES_PER_MAP + links.length * BYTES_PER_LINK + squareBytes + (this.#router?.byteLength() ?? 0);
  }

  withProfile(key: string, profile: NewProfile): LoadedMap {
    const loaded = new LoadedMap(key, this.map, this.squareLimit);
    loaded.#hasProfile = true;
    loaded.#work = this.#work;
    try {
      loaded.#use(this.router.withProfile(profile));
    } catch (error) {
      throw namedError("profile", error);
    }
    return loaded;
  }

  /** The work of loading and searching since the last call, in states. */
  takeWork(): number {
    const work = this.#work.loading + (this.#router?.work.states ?? 0) - this.#work.taken;
    this.#work.taken += work;
    return work;
  }

  /** A router indexes the links, and may have made its own copy of the squares. */
  #use(router: InternalRouter): InternalRouter {
    const { squares, links } = router.graph.map;
    this.#work.loading +=
      (squares === this.map.squares ? 0 : (squares?.length ?? 0)) + links.length * WORK_PER.link.effort;
    return (this.#router = router);
  }
}

/** The maps that one thread has used most recently. */
export class MapCache {
  private readonly maps: LRUCache<string, LoadedMap>;

  constructor(maxBytes: number) {
    // The library needs a size above 0. No map fits in one byte.
    this.maps = new LRUCache({ maxSize: Math.max(1, maxBytes), sizeCalculation: (map) => map.byteLength });
  }

  get byteLength(): number {
    return this.maps.calculatedSize;
  }

  get(key: string): LoadedMap | undefined {
    return this.maps.get(key);
  }

  /** Call it again after each use, since the map may have grown. */
  put(map: LoadedMap): void {
    // The library keeps the old size of a value that it has already.
    this.maps.delete(map.key);
    this.maps.set(map.key, map);
  }
}
