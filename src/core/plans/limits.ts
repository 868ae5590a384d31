import { WALL } from "../board/board.js";
import { countOf } from "../board/values.js";
import type { MoveGraph } from "../graph/move-graph.js";
import { formatCount, limitExceeded } from "../limits.js";

/** The limits on one plan. The service takes them from its settings. */
export interface PlanLimits {
  /** MAX_PLAN_AGENTS */
  readonly agents: number;
  /** MAX_PLAN_MS: `timeLimitMs` and `improveMs` together. */
  readonly timeMs: number;
  /** MAX_PLAN_MEMORY_MB */
  readonly megabytes: number;
}

export const DEFAULT_PLAN_LIMITS: PlanLimits = { agents: 10_000, timeMs: 3_600_000, megabytes: 2048 };
/** The caller of the library or the command spends only its own time, and the memory limit bounds the agents. */
export const LOCAL_PLAN_LIMITS: PlanLimits = { ...DEFAULT_PLAN_LIMITS, agents: Infinity, timeMs: Infinity };

export const MEGABYTE = 2 ** 20;
/** One time step of one path: in the paths, the reservation table, a search of that table, and the answer. */
export const BYTES_PER_STEP = 128;
const BYTES_PER_AGENT = 1024;
const BYTES_PER_VERTEX = 128;
const BYTES_PER_EDGE = 20;

/** What the size of a plan depends on, before it is searched. */
export interface PlanSize {
  readonly starts: { readonly length: number };
  readonly avoid: readonly { readonly length: number }[];
}

/** The bytes that a plan needs before its search grows. Most are the distance tables, of 2 bytes a square for each agent. */
export function estimateMemory({ map, squareCount }: MoveGraph, { starts, avoid }: PlanSize): number {
  let open = squareCount;
  if (map.squares !== null) for (let at = 0; at < squareCount; at++) if (map.squares[at] === WALL) open--;
  const edges = open * map.offsets.length + 2 * map.links.length;
  const graph = 4 * squareCount + open * BYTES_PER_VERTEX + edges * BYTES_PER_EDGE;
  const steps = avoid.reduce((sum, path) => sum + path.length, 0);
  return graph + starts.length * (2 * open + BYTES_PER_AGENT) + steps * BYTES_PER_STEP;
}

export function checkMemory(graph: MoveGraph, size: PlanSize, megabytes: number): void {
  const needed = Math.ceil(estimateMemory(graph, size) / MEGABYTE);
  if (needed <= megabytes) return;
  const others = size.avoid.length === 0 ? "" : ` and ${countOf(size.avoid.length, "path")} to avoid`;
  const found = `${countOf(size.starts.length, "agent")}${others} on this map would need ${formatCount(needed)} MB`;
  throw limitExceeded(found, megabytes, "MAX_PLAN_MEMORY_MB");
}

export class OutOfMemory extends Error {}

/** Counts the memory that a search takes as it grows. */
export class MemoryBudget {
  constructor(public free: number) {}

  /** Throws OutOfMemory, and takes nothing, if there is not so much. */
  take(bytes: number): void {
    if (bytes > this.free) throw new OutOfMemory();
    this.free -= bytes;
  }

  give(bytes: number): void {
    this.free += bytes;
  }

  /** Holds the bytes for as long as the search runs. */
  *holding<Progress, Result>(
    bytes: number,
    search: Generator<Progress, Result, void>,
  ): Generator<Progress, Result, void> {
    this.take(bytes);
    try {
      return yield* search;
    } finally {
      this.give(bytes);
    }
  }
}
