import type { PoolClient } from "pg";
import type { DataSource } from "typeorm";

/**
 * Set on each connection. The backlog changes much faster than Postgres's statistics, so without these a plan that was
 * made for an empty table scans a full one for each batch: see planner.test.ts. A scan that is still needed gets a huge
 * cost estimate, which would start the JIT compiler. A generic plan saves planning each execution.
 */
export const PLANNER_SETTINGS = [
  "enable_seqscan = off",
  "enable_bitmapscan = off",
  "jit = off",
  "plan_cache_mode = force_generic_plan",
];

export type Statement<Row> = (source: DataSource, values: unknown[]) => Promise<Row[]>;

/** A prepared statement, which each connection plans once. TypeORM has none, and planning costs more than running these. */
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
