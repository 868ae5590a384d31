import { PathboardError } from "../../core/errors.js";
import type { StoredBoard } from "../../store/entity.js";
import { checkFormat } from "../../store/format.js";
import { isOutage } from "../../store/outage.js";
import { WHOLE_BOARD } from "../../store/parts.js";
import { updateBoard } from "../../store/update.js";
import type { RequestContext } from "../context.js";
import type { UpdateBoard } from "../generated.js";
import type { Selection } from "../graphql/selection.js";
import { getRow } from "../load.js";
import { defineBoard } from "./define.js";
import { chargeResponse } from "./response.js";

/**
 * Optimistic concurrency: it reads the board, changes it, and writes it if the version is still the same. If another
 * process wrote first, the change is made again on the newer version, so neither update is lost.
 */
async function applyUpdate(context: RequestContext, update: UpdateBoard, selection: Selection): Promise<StoredBoard> {
  const { api } = context;
  const { id, expectedVersion, ...change } = update;
  const spentBefore = { ...context.budget.spent };
  const warningsBefore = context.warnings.length;
  for (;;) {
    context.abortSignal.throwIfAborted();
    const current = await getRow(context, api.boards, id, [...WHOLE_BOARD, "labels"]);
    checkFormat(current);
    if (typeof expectedVersion === "number" && expectedVersion !== current.version) {
      const message = `board ${current.id} is at version ${current.version}, not ${expectedVersion}`;
      throw new PathboardError("VERSION_CONFLICT", message, { field: "expectedVersion" });
    }
    const { labels, expiresAt } = current;
    const next = { labels, expiresAt, ...(await defineBoard(context, change, current)) };
    chargeResponse(context, [next], selection);
    const write = (): Promise<StoredBoard | null> =>
      updateBoard(api.source, current, next, context.logFields.requestId);
    const updated = await (current.state === "PENDING" ? write() : api.boards.backlog(1, write));
    if (updated !== null) return updated;
    // The client is charged and warned for the last attempt only.
    Object.assign(context.budget.spent, spentBefore);
    context.warnings.length = warningsBefore;
  }
}

/** Within a process, the updates of one board run one after another. So only updates from different processes conflict. */
export async function updateInTurn(
  context: RequestContext,
  update: UpdateBoard,
  selection: Selection,
): Promise<StoredBoard> {
  const { updates } = context.api;
  const key = `${context.owner}/${update.id}`;
  const apply = (): Promise<StoredBoard> => applyUpdate(context, update, selection);
  // An outage fails all the queued updates at once. Otherwise each in turn would wait for its own timeout.
  const turn =
    updates.get(key)?.then(apply, (error: unknown) => (isOutage(error) ? Promise.reject(error as Error) : apply())) ??
    apply();
  updates.set(key, turn);
  try {
    return await turn;
  } finally {
    if (updates.get(key) === turn) updates.delete(key);
  }
}
