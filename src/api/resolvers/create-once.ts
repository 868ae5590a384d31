import { badInput } from "../../core/errors.js";
import { insertBoardOnce } from "../../store/insert.js";
import { findRequest, type ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { findBoard } from "../load.js";
import { defineBoard } from "./define.js";
import type { NewBoard } from "../generated.js";
import { checkRequestId, hashInput } from "./request-id.js";
import { partsFor, payToShow, showBoard } from "./show.js";

/** Stores the board, unless this request has been made before: then it returns that board as it now stands. */
export async function createOnce(
  context: RequestContext,
  input: NewBoard,
  requestId: string,
  selection: Selection,
): Promise<ReadBoard> {
  checkRequestId(requestId);
  const { api, owner } = context;
  const requestHash = hashInput(input);
  let board;
  // A second round is needed only if the same request is stored, or its board deleted, during the first.
  for (;;) {
    const earlier = await findRequest(api.source, owner, requestId);
    if (earlier !== null) {
      if (earlier.requestHash !== requestHash) {
        throw badInput(`requestId ${JSON.stringify(requestId)} already made board ${earlier.id}, from other input`);
      }
      const existing = await findBoard(context, earlier.id, partsFor([selection]));
      if (existing) return board ? existing : showBoard(context, existing, selection);
    }
    if (board === undefined) {
      board = await defineBoard(context, input);
      payToShow(context, [board], selection);
    }
    const defined = board;
    const stored = await api.backlog(1, () => insertBoardOnce(api.source, owner, defined, { requestId, requestHash }));
    if (stored !== null) {
      api.queue.enqueue([stored]);
      return stored;
    }
  }
}
