import type { DataSource } from "typeorm";
import { batched } from "../core/batch.js";
import { BoardEntity, STORED_COLUMN_NAMES, columnList, type BoardRow, type StoredBoard } from "./entity.js";
import type { Formatted } from "./format.js";
import { PARTS, selectIfTiny, type Part, type UnreadSizes } from "./parts.js";
import { prepare, type Statement } from "./statement.js";

/** A board as it was read, perhaps without some of its parts. */
export type ReadBoard = StoredBoard & Formatted & UnreadSizes;

const FIXED_COLUMNS = columnList(STORED_COLUMN_NAMES.filter((field) => !PARTS.includes(field as Part)));

export function selectBoards(parts: readonly Part[]): string {
  const columns = PARTS.map((part) => (parts.includes(part) ? `"${part}"` : selectIfTiny(part)));
  return `SELECT ${FIXED_COLUMNS}, format, ${columns.join(", ")} FROM boards`;
}

function prepareFind(parts: readonly Part[]): Statement<ReadBoard> {
  // Postgres keeps only 63 bytes of a statement's name.
  const name = `find ${parts.map((part) => PARTS.indexOf(part)).join()}`;
  return prepare(name, `${selectBoards(parts)} WHERE id = ANY ($1)`);
}

const findWithoutParts = prepareFind([]);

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

export type SharedReads = (id: string, parts: readonly Part[]) => Promise<ReadBoard | undefined>;

/** Reads one board with its large parts. Callers that ask for the same board at the same time share one statement. */
export function createSharedReads(source: DataSource): SharedReads {
  type Reader = { callers: number; readonly read: (parts: readonly Part[]) => Promise<ReadBoard | undefined> };
  const readers = new Map<string, Reader>();

  async function readForAll(id: string, wanted: (readonly Part[])[]): Promise<(ReadBoard | undefined)[]> {
    const parts = PARTS.filter((part) => wanted.some((list) => list.includes(part)));
    const board = (await findBoards(source, [id], parts)).get(id);
    return wanted.map(() => board);
  }

  return async (id, parts) => {
    const reader = readers.get(id) ?? { callers: 0, read: batched((wanted) => readForAll(id, wanted)) };
    readers.set(id, reader);
    reader.callers++;
    try {
      return await reader.read(parts);
    } finally {
      if (--reader.callers === 0) readers.delete(id);
    }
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
