import { spend } from "../compute/budget.js";
import { unreadBytes, unreadMemory, type Part } from "../store/parts.js";
import { findBoards, type ReadBoard } from "../store/read.js";
import type { RequestContext } from "./context.js";
import { notFound } from "./errors.js";
import { bytesToBuild } from "./memory.js";

const MAX_ID = 2n ** 63n - 1n;
/** Walls are stored as one bit for each square. */
const SQUARES_PER_BYTE = 8;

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
  const { api, owner, abortSignal } = context;
  const { source, columns, sharedReads } = api;
  const boards = known.map((board) => (unreadBytes(board, parts) > 0 ? columns.fill(board) : board));
  const lacking = boards.filter((board) => unreadBytes(board, parts) > 0);
  if (lacking.length === 0) return boards;
  const bytes = lacking.reduce((sum, board) => sum + unreadBytes(board, parts), 0);
  spend(context.budget, { squares: bytes * SQUARES_PER_BYTE });
  const steps = parts.includes("moves") ? lacking.reduce((sum, board) => sum + (board.steps ?? 0), 0) : 0;
  const memory = api.memory.capEstimate(lacking.reduce((sum, board) => sum + unreadMemory(board, parts), 0));
  await context.reservation.reserve(
    Math.max(bytes, memory) + bytesToBuild({ points: Math.min(steps, context.budget.limits.points) }),
  );
  abortSignal.throwIfAborted();
  const ids = lacking.map(({ id }) => id);
  const whole =
    ids.length === 1
      ? new Map([[ids[0], await sharedReads(ids[0], parts)]])
      : await api.scans("list", owner, abortSignal, () => findBoards(source, ids, parts));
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
