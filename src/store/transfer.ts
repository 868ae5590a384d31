import type { DataSource, EntityManager } from "typeorm";
import { laneFor, solveEffort } from "../core/effort.js";
import { STORED_FIELDS, columnList, type BoardRow } from "./entity.js";
import { insertFromJson, toJson } from "./insert.js";
import { PARTS } from "./read.js";

/** All that is kept of a board when it moves. Its attempts and its lease stay behind. */
export type MovedBoard = Omit<BoardRow, "lane" | "attempts" | "leasedUntil">;
const MOVED_FIELDS = [...STORED_FIELDS, "requestId", "requestHash"] as const;

const SEQUENCE = "boards_id_seq";
const ROWS_AT_ONCE = 1000;
const BYTES_AT_ONCE = 16_000_000;

// The page ends once it holds enough bytes, so that a run of huge boards does not fill the memory.
const READ_PAGE = `
  SELECT ${columnList(MOVED_FIELDS)} FROM (
    SELECT *, sum(${PARTS.map((part) => `coalesce(octet_length("${part}"), 0)`).join(" + ")})
              OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "bytesBefore"
    FROM (SELECT * FROM boards WHERE id > $1 ORDER BY id LIMIT ${ROWS_AT_ONCE}) AS next
  ) AS page
  WHERE coalesce("bytesBefore", 0) < ${BYTES_AT_ONCE} ORDER BY id`;

/** Hands over every board as it stood at one instant, and returns the last id that has been given out. */
export function readAllBoards(source: DataSource, take: (boards: MovedBoard[]) => Promise<void>): Promise<string> {
  return source.transaction("REPEATABLE READ", async (manager) => {
    for (let afterId = "0"; ;) {
      const boards = await manager.query<MovedBoard[]>(READ_PAGE, [afterId]);
      if (boards.length === 0) return readLastId(manager);
      await take(boards);
      afterId = boards[boards.length - 1].id;
    }
  });
}

async function readLastId(manager: EntityManager): Promise<string> {
  const [{ id }] = await manager.query<{ id: string }[]>(
    `SELECT CASE WHEN is_called THEN last_value ELSE 0 END AS id FROM ${SEQUENCE}`,
  );
  return id;
}

const ADD = `${insertFromJson([...MOVED_FIELDS, "lane"])} ON CONFLICT DO NOTHING RETURNING id`;

/** Stores boards under their own ids, and returns the first whose id or request id is taken. */
export type AddBoards = (boards: readonly MovedBoard[]) => Promise<MovedBoard | undefined>;

/**
 * Keeps all that `fill` adds, or nothing if it throws. `fill` returns the last id given out where the boards come from,
 * so that the id of a board that was deleted there is not used again here.
 */
export function addAllBoards(source: DataSource, fill: (add: AddBoards) => Promise<string>): Promise<void> {
  return source.transaction(async (manager) => {
    // A running service would otherwise give out ids that are about to arrive.
    await manager.query("LOCK TABLE boards IN SHARE ROW EXCLUSIVE MODE");
    const lastIdThere = await fill(async (boards) => {
      const rows = boards.map((board) => ({ ...board, lane: laneFor(solveEffort(board)) }));
      const added = await manager.query<{ id: string }[]>(ADD, [toJson(rows)]);
      const addedIds = new Set(added.map(({ id }) => id));
      return boards.find(({ id }) => !addedIds.has(id));
    });
    if (BigInt(lastIdThere) > BigInt(await readLastId(manager))) {
      await manager.query(`SELECT setval('${SEQUENCE}', $1)`, [lastIdThere]);
    }
    await manager.query("ANALYZE boards");
  });
}
