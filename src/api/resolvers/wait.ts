// Waits for a board or a plan to be final.
import { assertObjectType, getArgumentValues, type GraphQLResolveInfo } from "graphql";
import { PathboardError, badField } from "../../core/errors.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import { isOutage } from "../../store/outage.js";
import { isFinal } from "../../store/tables.js";
import type { RequestContext } from "../context.js";
import { describeError, notFound } from "../errors.js";
import { selectionOf } from "../graphql/selection.js";
import { getRow, withParts } from "../load.js";
import type { ReadJob, Rows } from "../rows.js";
import { watchRow } from "../watch.js";
import type { Kind } from "./kind.js";

type WaitMs = number | null | undefined;

const MAX_WAIT_MS = 60_000;

export function checkWaitMs(waitMs: WaitMs, name = "waitMs"): void {
  if (typeof waitMs === "number" && (waitMs < 0 || waitMs > MAX_WAIT_MS)) {
    throw badField(name, `is ${waitMs}, and must be from 0 to ${formatCount(MAX_WAIT_MS)}`);
  }
}

/** Resolves `board(id, waitMs)` and `plan(id, waitMs)`. */
export async function readAfterWait<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  kind: Kind<Row, P>,
  { id, waitMs }: { id: string; waitMs?: WaitMs },
  info: GraphQLResolveInfo,
): Promise<Row> {
  checkWaitMs(waitMs);
  const selection = selectionOf(info);
  const [rows, parts] = [kind.rowsOf(context.api), kind.partsFor([selection])];
  // A wait reads the large parts when it ends.
  const found = await getRow(context, rows, id, waitMs ? [] : parts);
  kind.log(context, [found]);
  const row = waitMs ? await waitForRow(context, rows, found, parts, waitMs) : found;
  kind.charge(context, [row], selection);
  return row;
}

/** The row with `parts`, as soon as it is final, or as it is when the time is up. */
export async function waitForRow<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  rows: Rows<Row, P>,
  row: Row,
  parts: readonly P[],
  waitMs: number,
): Promise<Row> {
  const known = isFinal(rows.table, row) ? await readParts(context, rows, row, parts) : row;
  return isFinal(rows.table, known) ? known : waitUntilFinal(context, rows, known, parts, waitMs);
}

/**
 * Waits for rows that a mutation has committed, and whose selection it has charged to the budget. It never rejects,
 * since the client must learn of the write. If a wait fails, that row is returned as written, with a warning.
 */
export async function waitAfterWrite<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  kind: Kind<Row, P>,
  written: readonly Row[],
  waitMs: WaitMs,
  info: GraphQLResolveInfo,
): Promise<readonly Row[]> {
  if (!waitMs) return written;
  const selection = selectionOf(info);
  const [rows, parts] = [kind.rowsOf(context.api), kind.partsFor([selection])];
  const results = await Promise.allSettled(written.map((row) => waitForRow(context, rows, row, parts, waitMs)));

  const trial = trialOf(context);
  const returned: Row[] = [];
  for (const [index, result] of results.entries()) {
    try {
      if (result.status === "rejected") throw result.reason;
      // Another client may have updated a board, and so changed the cost of its lists.
      if (result.value.version !== written[index].version) {
        for (const payer of [trial, context]) kind.charge(payer, [result.value], selection);
      }
      await tryResultFields(trial, kind, result.value, info);
      returned.push(result.value);
    } catch (error) {
      warnOfFailedWait(context, `${rows.table.noun} ${written[index].id}`, error);
      returned.push(written[index]);
    }
  }
  return returned;
}

/** The same request with a copy of its budget. */
function trialOf(context: RequestContext): RequestContext {
  const { budget } = context;
  return { ...context, budget: { ...budget, spent: { ...budget.spent } }, pace: (items) => items };
}

/** A dry run, which throws if an argument is bad or the response has no room for the result. */
export async function tryResultFields<Row, P>(
  trial: RequestContext,
  { typeName, resultFields }: Kind<Row, P>,
  row: Partial<Row>,
  info: GraphQLResolveInfo,
): Promise<void> {
  for (const { name, nodes } of selectionOf(info).children) {
    if (!resultFields.includes(name)) continue;
    const field = assertObjectType(info.schema.getType(typeName)).getFields()[name];
    const args = getArgumentValues(field, nodes[0], info.variableValues);
    await field.resolve?.(row, args, trial, { ...info, fieldName: name, fieldNodes: nodes });
  }
}

function warnOfFailedWait({ api, logFields, warnings }: RequestContext, name: string, error: unknown): void {
  if (!(error instanceof PathboardError) && !isOutage(error)) {
    api.log.error({ requestId: logFields.requestId, error }, "a wait failed");
  }
  warnings.push({ message: `${name} is returned as it was written: ${describeError(error).message}` });
}

async function readParts<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  rows: Rows<Row, P>,
  row: Row,
  parts: readonly P[],
): Promise<Row> {
  const whole = (await withParts(context, rows, [row], parts)).at(0);
  if (whole === undefined) throw notFound(rows.table.noun, row.id);
  return whole;
}

async function waitUntilFinal<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  rows: Rows<Row, P>,
  pending: Row,
  parts: readonly P[],
  waitMs: number,
): Promise<Row> {
  const { table } = rows;
  const { waiters, limits, stopping } = context.api;
  if (waiters.size >= limits.waiters) {
    throw limitExceeded(
      `too many ${table.name} are being waited for`,
      limits.waiters,
      "MAX_WAITERS",
      "try again later",
    );
  }
  const watch = watchRow(context, table, pending);
  const timer = setTimeout(watch.end, stopping ? 0 : waitMs);
  waiters.add(watch.end);
  try {
    for (;;) {
      let isLast = false;
      const row = await watch.next(async (outcome) => {
        isLast = watch.ended;
        const isKnown = outcome !== undefined && outcome.version === pending.version;
        const latest = isKnown ? { ...pending, ...outcome } : await getRow(context, rows, pending.id, []);
        return isLast || isFinal(table, latest) ? readParts(context, rows, latest, parts) : latest;
      });
      if (isLast || isFinal(table, row)) return row;
    }
  } finally {
    clearTimeout(timer);
    waiters.delete(watch.end);
    watch.close();
  }
}
