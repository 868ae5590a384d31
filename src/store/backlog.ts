import type { DataSource } from "typeorm";
import { BoardEntity } from "./entity.js";

export interface Backlog {
  readonly boards: number;
  readonly oldestSeconds: number;
}

/** The PENDING boards of every owner. */
export async function measureBacklog(source: DataSource): Promise<Backlog> {
  const [backlog] = await source
    .getRepository(BoardEntity)
    .createQueryBuilder("board")
    .select("count(*)::integer", "boards")
    .addSelect("coalesce(extract(epoch FROM now() - min(board.updatedAt)), 0)::float8", "oldestSeconds")
    .where("board.state = 'PENDING'")
    .getRawMany<Backlog>();
  return backlog;
}
