// Lists of boards or plans.
import { spend } from "../../compute/budget.js";
import { checkNotNegative, readCursor, writeCursor, type CursorScope } from "../../compute/fields/arguments.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import type { ScanKind } from "../../store/scans.js";
import type { Job } from "../../store/tables.js";
import type { RequestContext } from "../context.js";
import type { PageInfo } from "../generated.js";

/** Reads the rows that follow `afterId`, or the first ones. */
type List<Row> = (afterId: string | undefined, limit: number) => Promise<Row[]>;

/** Rows are read this many at a time, which keeps each turn of the event loop short. */
const ROWS_AT_ONCE = 1000;
/** Reading a row costs about as much as returning this many fields. */
const FIELDS_PER_ROW = 10;
/** About how much memory a row takes while its response is built. */
export const BYTES_PER_ROW = 3000;

export async function readRows<Row extends Job>(
  context: RequestContext,
  kind: ScanKind,
  list: List<Row>,
  limit: number,
  afterId?: string,
): Promise<Row[]> {
  const { api, owner, abortSignal, reservation } = context;
  const all: Row[] = [];
  while (all.length < limit) {
    const wanted = Math.min(ROWS_AT_ONCE, limit - all.length);
    const rows = await api.scans(kind, owner, abortSignal, () => list(all.at(-1)?.id ?? afterId, wanted));
    spend(context.budget, { fields: rows.length * FIELDS_PER_ROW });
    // The request keeps the rows of all its lists.
    context.listedRows += rows.length;
    await reservation.reserve(api.memory.capEstimate(context.listedRows * BYTES_PER_ROW));
    all.push(...rows);
    if (rows.length < wanted) break;
  }
  return all;
}

/** One page of a connection, without the rows' large parts. */
export async function readPage<Row extends Job>(
  context: RequestContext,
  scope: CursorScope,
  { first, after }: { first: number; after?: string | null },
  kind: ScanKind,
  list: List<Row>,
): Promise<{ page: Row[]; pageInfo: PageInfo }> {
  const limit = context.api.limits.boards;
  if (checkNotNegative("first", first) > limit) {
    throw limitExceeded(`first is ${formatCount(first)}`, limit, "MAX_BOARDS", undefined, "first");
  }
  const afterId = typeof after === "string" ? readCursor(scope, after, /^\d{1,18}$/) : undefined;
  await context.reservation.reserve(first * BYTES_PER_ROW);
  const rows = await readRows(context, kind, list, first + 1, afterId);
  const page = rows.slice(0, first);
  const last = page.at(-1);
  return { page, pageInfo: { hasNextPage: rows.length > first, endCursor: last ? writeCursor(scope, last.id) : null } };
}

/** A count scans an index, so aliases with the same `key` share one. */
export function countOnce(context: RequestContext, key: string, count: () => Promise<number>): Promise<number> {
  const { api, owner, abortSignal, counts } = context;
  const counted = counts.get(key) ?? api.scans("search", owner, abortSignal, count);
  counts.set(key, counted);
  return counted;
}
