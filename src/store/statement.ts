import type { PoolClient } from "pg";
import type { DataSource } from "typeorm";

/**
 * Set on each connection. Every statement here is meant to follow an index, but the backlog grows and shrinks far faster
 * than Postgres's statistics, and a plan made for an empty table would pass over a full one for each batch.
 */
export const PLANNER_SETTINGS =
  "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET plan_cache_mode = force_generic_plan";

export type Statement<Row> = (source: DataSource, values: unknown[]) => Promise<Row[]>;

/** A statement that each connection plans once. For those that run for every board, planning costs more than running. */
export function prepare<Row extends object>(name: string, text: string): Statement<Row> {
  return async (source, values) => {
    const runner = source.createQueryRunner();
    try {
      const client = (await runner.connect()) as PoolClient;
      return (await client.query<Row>({ name, text, values })).rows;
    } finally {
      await runner.release();
    }
  };
}
