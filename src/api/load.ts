import { spend } from "../compute/budget.js";
import { unreadBytes, unreadMemory } from "../store/parts.js";
import type { RequestContext } from "./context.js";
import { notFound } from "./errors.js";
import { bytesToBuild } from "./memory.js";
import type { ReadJob, Rows } from "./rows.js";

const MAX_ID = 2n ** 63n - 1n;
/** Walls are stored as one bit for each square. */
const SQUARES_PER_BYTE = 8;

/** The id as Postgres writes it, or undefined if no row can have it. */
export function parseId(id: string): string | undefined {
  return /^\d{1,19}$/.test(id) && BigInt(id) <= MAX_ID ? String(BigInt(id)) : undefined;
}

/**
 * Reads the rows that lack `parts` again, after charging the budget and reserving the memory for that. A row that was
 * deleted in the meantime is left out.
 */
export async function withParts<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  { cache, countPoints, findMany, findShared }: Rows<Row, P>,
  known: readonly Row[],
  parts: readonly P[],
): Promise<readonly Row[]> {
  const { api, owner, abortSignal, budget } = context;
  const lacksParts = (row: Row): boolean => unreadBytes(row, parts) > 0;
  const rows = known.map((row) => (cache && lacksParts(row) ? cache.fill(row) : row));
  const lacking = rows.filter(lacksParts);
  if (lacking.length === 0) return rows;
  const total = (measure: (row: Row, parts: readonly P[]) => number): number =>
    lacking.reduce((sum, row) => sum + measure(row, parts), 0);
  const bytes = total(unreadBytes);
  spend(budget, { squares: bytes * SQUARES_PER_BYTE });
  const points = Math.min(countPoints ? total(countPoints) : 0, budget.limits.points);
  const memory = api.memory.capEstimate(total(unreadMemory));
  await context.reservation.reserve(Math.max(bytes, memory) + bytesToBuild({ points }));
  abortSignal.throwIfAborted();
  const ids = lacking.map(({ id }) => id);
  const whole =
    ids.length === 1
      ? new Map([[ids[0], await findShared(ids[0], parts)]])
      : await api.scans("list", owner, abortSignal, () => findMany(ids, parts));
  for (const row of whole.values()) if (row) cache?.keep(row);
  return rows.flatMap((row) => (lacksParts(row) ? (whole.get(row.id) ?? []) : row));
}

/** Those of the boards or plans that the caller has, in the given order. The ids must have passed `parseId`. */
export async function findRows<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  rows: Rows<Row, P>,
  ids: readonly string[],
  parts: readonly P[],
): Promise<readonly Row[]> {
  const found = await Promise.all(ids.map((id) => rows.find(context.owner, id)));
  const existing = found.filter((row) => row !== undefined);
  return withParts(context, rows, existing, parts);
}

export async function getRow<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  rows: Rows<Row, P>,
  id: string,
  parts: readonly P[],
): Promise<Row> {
  const storedId = parseId(id);
  const row = storedId === undefined ? undefined : (await findRows(context, rows, [storedId], parts)).at(0);
  if (row === undefined) throw notFound(rows.table.noun, id);
  return row;
}
