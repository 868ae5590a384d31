import { spend } from "../compute/budget.js";
import { findBoards, unreadBytes, type Part, type ReadBoard } from "../store/read.js";
import type { RequestContext } from "./context.js";
import { notFound } from "./errors.js";

const LARGEST_ID = 2n ** 63n - 1n;
/** Walls are stored a bit a square. */
const SQUARES_PER_BYTE = 8;

/** The id as Postgres writes it, or undefined if no board can have it. */
export function parseId(id: string): string | undefined {
  return /^\d{1,19}$/.test(id) && BigInt(id) <= LARGEST_ID ? String(BigInt(id)) : undefined;
}

/** Reads again, with `parts`, the boards that lack them, once that is paid for. One deleted meanwhile is left out. */
export async function withParts(
  context: RequestContext,
  boards: readonly ReadBoard[],
  parts: readonly Part[],
): Promise<readonly ReadBoard[]> {
  const lacking = boards.filter((board) => unreadBytes(board, parts) > 0);
  if (lacking.length === 0) return boards;
  const bytes = lacking.reduce((sum, board) => sum + unreadBytes(board, parts), 0);
  spend(context.budget, { squares: bytes * SQUARES_PER_BYTE });
  context.gone.throwIfAborted();
  const ids = lacking.map(({ id }) => id);
  const whole = await findBoards(context.api.source, ids, parts);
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
