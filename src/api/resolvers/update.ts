import { PathboardError } from "../../core/errors.js";
import type { StoredBoard } from "../../store/entity.js";
import { isOutage } from "../../store/outage.js";
import { WHOLE_BOARD } from "../../store/read.js";
import { updateBoard } from "../../store/update.js";
import type { RequestContext } from "../context.js";
import type { UpdateBoard } from "../generated.js";
import type { Selection } from "../graphql/selection.js";
import { getBoard } from "../load.js";
import { changeBoard } from "./define.js";
import { chargeResponse } from "./response.js";

/**
 * Reads, changes, and writes if the version still stands. No lock is held while a thread makes the change, and an
 * update that loses the race is made again on the winner's board, so both hold.
 */
async function applyUpdate(context: RequestContext, update: UpdateBoard, selection: Selection): Promise<StoredBoard> {
  const { api } = context;
  const { id, expectedVersion, ...change } = update;
  const spentBefore = { ...context.budget.spent };
  for (;;) {
    context.abortSignal.throwIfAborted();
    const current = await getBoard(context, id, WHOLE_BOARD);
    if (typeof expectedVersion === "number" && expectedVersion !== current.version) {
      const message = `board ${current.id} is at version ${current.version}, not ${expectedVersion}`;
      throw new PathboardError("VERSION_CONFLICT", message);
    }
    const next = await changeBoard(context, current, change);
    chargeResponse(context, [next], selection);
    const write = (): Promise<StoredBoard | null> => updateBoard(api.source, current, next);
    const updated = await (current.state === "PENDING" ? write() : api.backlog(1, write));
    if (updated !== null) return updated;
    // Losing a race is not the client's doing.
    Object.assign(context.budget.spent, spentBefore);
  }
}

/** Updates of one board take turns within a process, so that only processes race, and not every request. */
export async function updateInTurn(
  context: RequestContext,
  update: UpdateBoard,
  selection: Selection,
): Promise<StoredBoard> {
  const { updates } = context.api;
  const key = `${context.owner}/${update.id}`;
  const apply = (): Promise<StoredBoard> => applyUpdate(context, update, selection);
  // An outage fails the whole line at once. Otherwise each would wait out its own timeout after the last.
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
