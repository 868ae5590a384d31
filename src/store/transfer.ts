import { Between, MoreThan, type DataSource, type EntityManager } from "typeorm";
import { BoardEntity, STORED_COLUMN_NAMES, type BoardRow } from "./entity.js";
import { checkFormat } from "./format.js";
import { insertFromJson, toJsonRow } from "./insert.js";
import { PARTS, totalSizeOf } from "./parts.js";

/** A board as it is exported: without the columns of the queue. */
export type MovedBoard = Omit<BoardRow, "format" | "lane" | "attempts" | "leasedUntil">;
const MOVED_FIELDS = [...STORED_COLUMN_NAMES, "requestId", "requestHash"] as const;

const SEQUENCE = "boards_id_seq";
const PAGE_ROWS = 1000;
const PAGE_BYTES = 16_000_000;

/** Passes every board to `take` from one snapshot, and returns the last id that has been assigned. */
export function readAllBoards(source: DataSource, take: (boards: MovedBoard[]) => Promise<void>): Promise<string> {
  return source.transaction("REPEATABLE READ", async (manager) => {
    for (let afterId = "0"; ;) {
      const boards = await readPage(manager, afterId);
      if (boards.length === 0) return readLastId(manager);
      await take(boards);
      afterId = boards[boards.length - 1].id;
    }
  });
}

/** A page ends once it has enough bytes, so that a series of huge boards does not fill the memory. */
async function readPage(manager: EntityManager, afterId: string): Promise<MovedBoard[]> {
  const repository = manager.getRepository(BoardEntity);
  const sizes = await repository
    .createQueryBuilder()
    .select(["id", "format"])
    .addSelect(totalSizeOf(PARTS), "bytes")
    .where({ id: MoreThan(afterId) })
    .orderBy("id")
    .limit(PAGE_ROWS)
    .getRawMany<{ id: string; format: number; bytes: number }>();
  sizes.forEach(checkFormat);
  let total = 0;
  const last = sizes.find(({ bytes }) => (total += bytes) >= PAGE_BYTES) ?? sizes.at(-1);
  if (last === undefined) return [];
  return repository.find({
    select: Object.fromEntries(MOVED_FIELDS.map((field) => [field, true])),
    where: { id: Between(sizes[0].id, last.id) },
    order: { id: "ASC" },
  });
}

async function readLastId(manager: EntityManager): Promise<string> {
  const [{ id }] = await manager.query<{ id: string }[]>(
    `SELECT CASE WHEN is_called THEN last_value ELSE 0 END AS id FROM ${SEQUENCE}`,
  );
  return id;
}

const ADD = `${insertFromJson([...MOVED_FIELDS, "format", "lane"])} ON CONFLICT DO NOTHING RETURNING id`;

/** Stores boards under their own ids, and returns the first whose id or request id is taken. */
export type AddBoards = (boards: readonly MovedBoard[]) => Promise<MovedBoard | undefined>;

/**
 * Commits all that `fill` adds, or nothing if it throws. `fill` returns the last id that the exporting database assigned,
 * so that the id of a board that was deleted there is not used again here.
 */
export function addAllBoards(source: DataSource, fill: (add: AddBoards) => Promise<string>): Promise<void> {
  return source.transaction(async (manager) => {
    // A running service would otherwise assign ids that the import needs.
    await manager.query("LOCK TABLE boards IN SHARE ROW EXCLUSIVE MODE");
    const lastIdThere = await fill(async (boards) => {
      const rows = boards.map((board) => toJsonRow(board));
      const added = await manager.query<{ id: string }[]>(ADD, [JSON.stringify(rows)]);
      const addedIds = new Set(added.map(({ id }) => id));
      return boards.find(({ id }) => !addedIds.has(id));
    });
    if (BigInt(lastIdThere) > BigInt(await readLastId(manager))) {
      await manager.query(`SELECT setval('${SEQUENCE}', $1)`, [lastIdThere]);
    }
    await manager.query("ANALYZE boards");
  });
}
