import type { DataSource } from "typeorm";
import { isUnfinished, type JobTable } from "./tables.js";

export interface Backlog {
  readonly count: number;
  readonly oldestSeconds: number;
}

/** The unfinished jobs of every owner. */
export async function measureBacklog(source: DataSource, table: JobTable): Promise<Backlog> {
  const [backlog] = await source.query<Backlog[]>(
    `SELECT count(*)::integer,
            coalesce(extract(epoch FROM now() - min(${table.sql.waitingSince})), 0)::float8 AS "oldestSeconds"
     FROM ${table.name} WHERE ${isUnfinished(table)}`,
  );
  return backlog;
}
