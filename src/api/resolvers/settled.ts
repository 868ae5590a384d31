import { badInput } from "../../core/errors.js";
import { limitExceeded } from "../../core/limits.js";
import type { Part, ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import { notFound } from "../errors.js";
import type { BoardResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { getBoard, withParts } from "../load.js";
import { watchBoard } from "../watch.js";
import { partsFor, showBoard } from "./show.js";

const LONGEST_WAIT_MS = 60_000;

export const settled: NonNullable<BoardResolvers["settled"]> = async (board, { timeoutMs }, context, info) => {
  if (timeoutMs < 0 || timeoutMs > LONGEST_WAIT_MS)
    throw badInput(`timeoutMs is ${timeoutMs}, and must be from 0 to 60,000`);
  const selection = selectionOf(info);
  const parts = partsFor([selection]);
  const known = board.state === "PENDING" ? board : await complete(context, board, parts);
  const latest = known.state === "PENDING" ? await waitUntilSettled(context, known, parts, timeoutMs) : known;
  return showBoard(context, latest, selection);
};

async function complete(context: RequestContext, board: ReadBoard, parts: readonly Part[]): Promise<ReadBoard> {
  const whole = (await withParts(context, [board], parts)).at(0);
  if (whole === undefined) throw notFound(board.id);
  return whole;
}

async function waitUntilSettled(
  context: RequestContext,
  pending: ReadBoard,
  parts: readonly Part[],
  timeoutMs: number,
): Promise<ReadBoard> {
  const { waiters, limits, stopping } = context.api;
  if (waiters.size >= limits.waiters) {
    throw limitExceeded(
      "too many settled fields are waiting at once",
      limits.waiters,
      "MAX_WAITERS",
      "try again later",
    );
  }
  const watch = watchBoard(context, pending.id);
  const timer = setTimeout(watch.end, stopping ? 0 : timeoutMs);
  waiters.add(watch.end);
  try {
    for (;;) {
      let isLast = false;
      const board = await watch.next(async (outcome) => {
        isLast = watch.ended;
        const light =
          outcome?.version === pending.version ? { ...pending, ...outcome } : await getBoard(context, pending.id, []);
        return light.state === "PENDING" && !isLast ? light : complete(context, light, parts);
      });
      if (board.state !== "PENDING" || isLast) return board;
    }
  } finally {
    clearTimeout(timer);
    waiters.delete(watch.end);
    watch.close();
  }
}
