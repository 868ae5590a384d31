import type { DataSource } from "typeorm";
import { spend } from "../compute/budget.js";
import { batched } from "../core/batch.js";
import { PARTS, findBoards, unreadBytes, type Part, type ReadBoard } from "../store/read.js";
import type { RequestContext } from "./context.js";
import { notFound } from "./errors.js";
import { bytesToBuild } from "./memory.js";

const MAX_ID = 2n ** 63n - 1n;
/** Walls are stored as one bit for each square. */
const SQUARES_PER_BYTE = 8;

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

/** The id as Postgres writes it, or undefined if no board can have it. */
export function parseId(id: string): string | undefined {
  return /^\d{1,19}$/.test(id) && BigInt(id) <= MAX_ID ? String(BigInt(id)) : undefined;
}

/**
 * Reads the boards that lack `parts` again, after charging the budget and reserving the memory for that. A board that
 * was deleted in the meantime is left out.
 */
export async function withParts(
  context: RequestContext,
  known: readonly ReadBoard[],
  parts: readonly Part[],
): Promise<readonly ReadBoard[]> {
  const { source, columns, sharedReads } = context.api;
  const boards = known.map((board) => (unreadBytes(board, parts) > 0 ? columns.fill(board) : board));
  const lacking = boards.filter((board) => unreadBytes(board, parts) > 0);
  if (lacking.length === 0) return boards;
  const bytes = lacking.reduce((sum, board) => sum + unreadBytes(board, parts), 0);
  spend(context.budget, { squares: bytes * SQUARES_PER_BYTE });
  const steps = parts.includes("moves") ? lacking.reduce((sum, board) => sum + (board.steps ?? 0), 0) : 0;
  await context.reservation.reserve(bytes + bytesToBuild({ points: Math.min(steps, context.budget.limits.points) }));
  context.abortSignal.throwIfAborted();
  const ids = lacking.map(({ id }) => id);
  const whole =
    ids.length === 1 ? new Map([[ids[0], await sharedReads(ids[0], parts)]]) : await findBoards(source, ids, parts);
  for (const board of whole.values()) if (board) columns.keep(board);
  return boards.flatMap((board) => (unreadBytes(board, parts) > 0 ? (whole.get(board.id) ?? []) : board));
}

/** The caller's board, or undefined. */
export async function findBoard(
  context: RequestContext,
  id: string,
  parts: readonly Part[],
): Promise<ReadBoard | undefined> {
  const storedId = parseId(id);
  const board = storedId === undefined ? undefined : await context.api.findBoard(context.owner, storedId);
  return board && (await withParts(context, [board], parts)).at(0);
}

export async function getBoard(context: RequestContext, id: string, parts: readonly Part[]): Promise<ReadBoard> {
  const board = await findBoard(context, id, parts);
  if (board === undefined) throw notFound(id);
  return board;
}
