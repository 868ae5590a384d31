import type { Pool } from "pg";
import type { DataSource } from "typeorm";
import { FairQueue } from "../core/fair-queue.js";
import { accessPathFor } from "./access-paths.js";
import type { BoardFilter } from "./filter.js";
import { isOutage } from "./outage.js";

/** A `list` touches the rows that it names or returns. A `search` or a count may pass over every row of its owner. */
export type ScanKind = "list" | "search";

export function scanKindOf(filter: BoardFilter): ScanKind {
  return accessPathFor(filter) === "fewest" ? "search" : "list";
}

/** Runs a statement about many rows in its turn. */
export type ScanQueue = <T>(kind: ScanKind, owner: string, signal: AbortSignal, run: () => Promise<T>) => Promise<T>;

/**
 * Statements about many rows share half of the connections, so the others are free for single boards and the worker.
 * One owner's statements of one kind get half of that share.
 */
export function createScanQueue(source: DataSource): ScanQueue {
  const halfOf = (count: number): number => Math.max(1, Math.floor(count / 2));
  const places = halfOf(countConnections(source));
  const queue = new FairQueue(places, halfOf(places));
  const lastOutages = new Map<string, Error>();

  return (kind, owner, signal, run) => {
    const flow = `${kind}/${owner}`;
    const outageBefore = lastOutages.get(flow);
    return queue.run(flow, signal, async () => {
      // An outage fails all the waiting statements at once. Otherwise each in turn would wait for its own timeout.
      const outage = lastOutages.get(flow);
      if (outage !== undefined && outage !== outageBefore) throw outage;
      try {
        return await run();
      } catch (error) {
        if (isOutage(error)) lastOutages.set(flow, error as Error);
        throw error;
      }
    });
  };
}

/** The embedded database's pool has no options, and one connection. */
function countConnections({ driver }: DataSource): number {
  return (driver as { master?: Partial<Pool> }).master?.options?.max ?? 1;
}
