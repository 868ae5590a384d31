import type { DataSource } from "typeorm";
import { gather } from "../core/gather.js";
import type { SolveState } from "../core/packed.js";
import { BoardEntity, STORED_FIELDS, columnList, type BoardRow, type StoredBoard } from "./entity.js";

/** The columns that grow with the board. Unless they are tiny, they are read only when asked for. */
export const PARTS = ["squares", "otherTargets", "moves"] as const;
export type Part = (typeof PARTS)[number];

/** A board as read. A part that was left in the database is null, and has its size in `<part>Unread`. */
export type ReadBoard = StoredBoard & Partial<Record<`${Part}Unread`, number | null>>;

/** A part this small lies in the row itself, and costs less than a second statement. */
const TINY_PART_BYTES = 256;
const FIXED_COLUMNS = columnList(STORED_FIELDS.filter((field) => !PARTS.includes(field as Part)));

function selectBoards(parts: readonly Part[]): string {
  const columns = PARTS.map((part) => {
    if (parts.includes(part)) return `"${part}"`;
    const size = `octet_length("${part}")`;
    return `CASE WHEN ${size} <= ${TINY_PART_BYTES} THEN "${part}" END AS "${part}",
            CASE WHEN ${size} > ${TINY_PART_BYTES} THEN ${size} END AS "${part}Unread"`;
  });
  return `SELECT ${FIXED_COLUMNS}, ${columns.join(", ")} FROM boards`;
}

export function unreadBytes(board: ReadBoard, parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (board[`${part}Unread`] ?? 0), 0);
}

/** Each row comes whole from one statement, so its parts and its result always belong to the same version. */
export async function findBoards(
  source: DataSource,
  ids: readonly string[],
  parts: readonly Part[],
): Promise<Map<string, ReadBoard>> {
  const boards = await source.query<ReadBoard[]>(`${selectBoards(parts)} WHERE id = ANY ($1)`, [ids]);
  return new Map(boards.map((board) => [board.id, board]));
}

/** Reads the boards that are waited for by one statement. Another owner's board is as if it did not exist. */
export function createFinder(source: DataSource): (owner: string, id: string) => Promise<ReadBoard | undefined> {
  const find = gather<string, ReadBoard | undefined>(async (ids) => {
    const boards = await findBoards(source, ids, []);
    return ids.map((id) => boards.get(id));
  }, 1000);
  return async (owner, id) => {
    const board = await find(id);
    return board?.owner === owner ? board : undefined;
  };
}

export interface BoardFilter {
  readonly owner: string;
  readonly state?: SolveState;
}

/** Oldest first. */
export function listBoards(
  source: DataSource,
  filter: BoardFilter,
  afterId: string,
  limit: number,
): Promise<ReadBoard[]> {
  // Comparing and ordering by the whole key keeps the planner on the index, however the states are spread.
  const [key, values] = filter.state ? ["owner, state, id", "$1, $4, $2"] : ["owner, id", "$1, $2"];
  return source.query(
    `${selectBoards([])} WHERE owner = $1 ${filter.state ? "AND state = $4" : ""} AND (${key}) > (${values})
     ORDER BY ${key} LIMIT $3`,
    [filter.owner, afterId, limit, ...(filter.state ? [filter.state] : [])],
  );
}

export function countBoards(source: DataSource, { owner, state }: BoardFilter): Promise<number> {
  return source.getRepository(BoardEntity).countBy(state ? { owner, state } : { owner });
}

/** Whether the owner has more than `count` boards, without reading or counting the rest. */
export async function hasMoreBoardsThan(source: DataSource, owner: string, count: number): Promise<boolean> {
  const rows = await source.query<unknown[]>(`SELECT FROM boards WHERE owner = $1 ORDER BY id OFFSET $2 LIMIT 1`, [
    owner,
    count,
  ]);
  return rows.length > 0;
}

export function findRequest(
  source: DataSource,
  owner: string,
  requestId: string,
): Promise<Pick<BoardRow, "id" | "requestHash"> | null> {
  return source
    .getRepository(BoardEntity)
    .findOne({ select: { id: true, requestHash: true }, where: { owner, requestId } });
}
