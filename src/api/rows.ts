import type { DataSource } from "typeorm";
import { measureBacklog } from "../store/backlog.js";
import type { UnreadSizes } from "../store/parts.js";
import { createReader, type Reader } from "../store/read.js";
import type { Job, JobTable } from "../store/tables.js";
import { createBacklogGate, type BacklogGate } from "./backlog-gate.js";

/** A board or a plan as it was read, perhaps without some of its large columns. */
export type ReadJob<P extends string> = Job & UnreadSizes<P>;

/** How the API reads and admits the rows of one table. */
export interface Rows<Row, P> extends Reader<Row, P> {
  readonly table: JobTable;
  readonly backlog: BacklogGate;
  /** Keeps large columns between requests. */
  readonly cache?: { readonly fill: (row: Row) => Row; readonly keep: (row: Row) => void };
  /** The points that a response may make from these parts, if no later step reserves the memory for them. */
  readonly countPoints?: (row: Row, parts: readonly P[]) => number;
}

export function createRows<Row extends Job, P extends string>(
  source: DataSource,
  table: JobTable,
  maxBacklog: number,
): Rows<Row, P> {
  const backlog = createBacklogGate(async () => (await measureBacklog(source, table)).count, maxBacklog, table.name);
  return { ...createReader<Row, P>(source, table), table, backlog };
}
