import { assertObjectType, getArgumentValues, type GraphQLResolveInfo } from "graphql";
import type { Budget } from "../../compute/budget.js";
import { PathboardError, badField } from "../../core/errors.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import { isOutage } from "../../store/outage.js";
import type { Part } from "../../store/parts.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import { describeError, notFound } from "../errors.js";
import type { BoardResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { getBoard, withParts } from "../load.js";
import { watchBoard } from "../watch.js";
import { partsFor, chargeResponse, chargeBoard } from "./response.js";

type WaitMs = number | null | undefined;

const MAX_WAIT_MS = 60_000;
/** The fields that grow when a board is solved and cannot be null, so that an error in one removes the whole board. */
const PATH_FIELDS = ["path", "waypoints"];

export function checkWaitMs(waitMs: WaitMs, name = "waitMs"): void {
  if (typeof waitMs === "number" && (waitMs < 0 || waitMs > MAX_WAIT_MS)) {
    throw badField(name, `is ${waitMs}, and must be from 0 to ${formatCount(MAX_WAIT_MS)}`);
  }
}

export const settled: NonNullable<BoardResolvers["settled"]> = async (board, { timeoutMs }, context, info) => {
  checkWaitMs(timeoutMs, "timeoutMs");
  const selection = selectionOf(info);
  return chargeBoard(context, await waitForBoard(context, board, partsFor([selection]), timeoutMs), selection);
};

/** The board with `parts`, as soon as it is not PENDING, or as it is when the time is up. */
export async function waitForBoard(
  context: RequestContext,
  board: ReadBoard,
  parts: readonly Part[],
  waitMs: number,
): Promise<ReadBoard> {
  const known = board.state === "PENDING" ? board : await readParts(context, board, parts);
  return known.state === "PENDING" ? waitWhilePending(context, known, parts, waitMs) : known;
}

/**
 * Waits for boards that a mutation has committed, and whose selection it has charged to the budget. It never rejects,
 * since the client must learn of the write. If a wait fails, that board is returned as written, with a warning.
 */
export async function waitAfterWrite(
  context: RequestContext,
  written: readonly ReadBoard[],
  waitMs: WaitMs,
  info: GraphQLResolveInfo,
): Promise<readonly ReadBoard[]> {
  if (!waitMs) return written;
  const selection = selectionOf(info);
  const parts = partsFor([selection]);
  const results = await Promise.allSettled(written.map((board) => waitForBoard(context, board, parts, waitMs)));

  const trial = { ...context, budget: copyOf(context.budget), pace: <T>(items: T) => items };
  const boards: ReadBoard[] = [];
  for (const [index, result] of results.entries()) {
    try {
      if (result.status === "rejected") throw result.reason;
      // Another client may have updated the board, and so changed the cost of its lists.
      if (result.value.version !== written[index].version) {
        for (const payer of [trial, context]) chargeResponse(payer, [result.value], selection);
      }
      await resolvePathFields(trial, result.value, info);
      boards.push(result.value);
    } catch (error) {
      warnOfFailedWait(context, written[index], error);
      boards.push(written[index]);
    }
  }
  return boards;
}

function copyOf(budget: Budget): Budget {
  return { ...budget, spent: { ...budget.spent } };
}

/** A dry run, which throws if the response has no room for the path. */
async function resolvePathFields(trial: RequestContext, board: ReadBoard, info: GraphQLResolveInfo): Promise<void> {
  for (const { name, nodes } of selectionOf(info).children) {
    if (!PATH_FIELDS.includes(name)) continue;
    const field = assertObjectType(info.schema.getType("Board")).getFields()[name];
    const args = getArgumentValues(field, nodes[0], info.variableValues);
    await field.resolve?.(board, args, trial, { ...info, fieldName: name, fieldNodes: nodes });
  }
}

function warnOfFailedWait({ api, logFields, warnings }: RequestContext, board: ReadBoard, error: unknown): void {
  if (!(error instanceof PathboardError) && !isOutage(error)) {
    api.log.error({ requestId: logFields.requestId, error }, "a wait failed");
  }
  warnings.push({ message: `board ${board.id} is returned as it was written: ${describeError(error).message}` });
}

async function readParts(context: RequestContext, board: ReadBoard, parts: readonly Part[]): Promise<ReadBoard> {
  const whole = (await withParts(context, [board], parts)).at(0);
  if (whole === undefined) throw notFound(board.id);
  return whole;
}

async function waitWhilePending(
  context: RequestContext,
  pending: ReadBoard,
  parts: readonly Part[],
  waitMs: number,
): Promise<ReadBoard> {
  const { waiters, limits, stopping } = context.api;
  if (waiters.size >= limits.waiters) {
    throw limitExceeded("too many boards are being waited for", limits.waiters, "MAX_WAITERS", "try again later");
  }
  const watch = watchBoard(context, pending.id);
  const timer = setTimeout(watch.end, stopping ? 0 : waitMs);
  waiters.add(watch.end);
  try {
    for (;;) {
      let isLast = false;
      const board = await watch.next(async (outcome) => {
        isLast = watch.ended;
        const latest =
          outcome?.version === pending.version ? { ...pending, ...outcome } : await getBoard(context, pending.id, []);
        return latest.state === "PENDING" && !isLast ? latest : readParts(context, latest, parts);
      });
      if (board.state !== "PENDING" || isLast) return board;
    }
  } finally {
    clearTimeout(timer);
    waiters.delete(watch.end);
    watch.close();
  }
}
