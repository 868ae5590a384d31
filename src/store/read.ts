import type { DataSource } from "typeorm";
import { batched } from "../core/batch.js";
import { BYTE_FIELDS } from "../core/board/packed.js";
import { BoardEntity, STORED_FIELDS, columnList, type BoardRow, type StoredBoard } from "./entity.js";
import { prepare, type Statement } from "./statement.js";

/** The columns that grow with the board. Unless they are tiny, they are read only when asked for. */
export const PARTS = [...BYTE_FIELDS, "moves"] as const;
export type Part = (typeof PARTS)[number];
/** The parts without which a board cannot be unpacked. */
export const WHOLE_BOARD: readonly Part[] = BYTE_FIELDS;

export function partBytes(board: Partial<Pick<StoredBoard, Part>>): number {
  return PARTS.reduce((sum, part) => sum + (board[part]?.length ?? 0), 0);
}

/** A board as read. A part that was left in the database is null, and has its size in `<part>Unread`. */
export type ReadBoard = StoredBoard & Partial<Record<`${Part}Unread`, number | null>>;

/** A part this small is stored in the row itself, so reading it is cheaper than a second statement. */
const TINY_PART_BYTES = 256;
const FIXED_COLUMNS = columnList(STORED_FIELDS.filter((field) => !PARTS.includes(field as Part)));

export function selectBoards(parts: readonly Part[]): string {
  const columns = PARTS.map((part) => {
    if (parts.includes(part)) return `"${part}"`;
    const size = `octet_length("${part}")`;
    return `CASE WHEN ${size} <= ${TINY_PART_BYTES} THEN "${part}" END AS "${part}",
            CASE WHEN ${size} > ${TINY_PART_BYTES} THEN ${size} END AS "${part}Unread"`;
  });
  return `SELECT ${FIXED_COLUMNS}, ${columns.join(", ")} FROM boards`;
}

function prepareFind(parts: readonly Part[]): Statement<ReadBoard> {
  return prepare(`find ${parts.join()}`, `${selectBoards(parts)} WHERE id = ANY ($1)`);
}

const findWithoutParts = prepareFind([]);

export function unreadBytes(board: ReadBoard, parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + (board[`${part}Unread`] ?? 0), 0);
}

/** Each row comes whole from one statement, so its parts and its result always belong to the same version. */
export async function findBoards(
  source: DataSource,
  ids: readonly string[],
  parts: readonly Part[],
): Promise<Map<string, ReadBoard>> {
  const find = parts.length === 0 ? findWithoutParts : prepareFind(parts);
  const boards = await find(source, [ids]);
  return new Map(boards.map((board) => [board.id, board]));
}

/** Reads that arrive during a read are combined into the next statement. Another owner's board is not found. */
export function createFinder(source: DataSource): (owner: string, id: string) => Promise<ReadBoard | undefined> {
  const find = batched<string, ReadBoard | undefined>(async (ids) => {
    const boards = await findBoards(source, ids, []);
    return ids.map((id) => boards.get(id));
  }, 1000);
  return async (owner, id) => {
    const board = await find(id);
    return board?.owner === owner ? board : undefined;
  };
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
