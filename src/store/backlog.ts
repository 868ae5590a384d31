import type { DataSource } from "typeorm";

export interface Backlog {
  readonly boards: number;
  readonly oldestSeconds: number;
}

/** The PENDING boards of every owner. */
export async function measureBacklog(source: DataSource): Promise<Backlog> {
  const [backlog] = await source.query<Backlog[]>(
    `SELECT count(*)::integer AS boards,
            coalesce(extract(epoch FROM now() - min("updatedAt")), 0)::float8 AS "oldestSeconds"
     FROM boards WHERE state = 'PENDING'`,
  );
  return backlog;
}
