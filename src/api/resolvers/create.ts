import type { PackedBoard } from "../../core/board/packed.js";
import { badField } from "../../core/errors.js";
import { insertBoardOnce } from "../../store/insert.js";
import { findRequest, type ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { findBoard } from "../load.js";
import type { Request } from "./request-id.js";
import { partsFor, chargeResponse, chargeBoard } from "./response.js";

/**
 * Stores the boards that `define` makes, and queues them. With a `request`, which is for one board, a request that was
 * made before returns its board instead.
 */
export async function createBoards(
  context: RequestContext,
  define: () => Promise<PackedBoard[]>,
  selection: Selection,
  request?: Request,
): Promise<ReadBoard[]> {
  let boards: PackedBoard[] | undefined;
  // This repeats only if the same request is stored, or its board is deleted, between the lookup and the insert.
  for (;;) {
    const earlier = request && (await findEarlierBoard(context, request, selection));
    if (earlier) return [boards ? earlier : chargeBoard(context, earlier, selection)];
    if (boards === undefined) {
      boards = await define();
      chargeResponse(context, boards, selection);
    }
    const stored = await insert(context, boards, request);
    if (stored !== null) {
      // After the commit, so that a worker never wakes before the rows are there.
      context.api.queue.enqueue(stored);
      return stored;
    }
  }
}

/** Null if the request has been stored already. */
function insert({ api, owner }: RequestContext, boards: PackedBoard[], request?: Request): Promise<ReadBoard[] | null> {
  return api.backlog(boards.length, async () => {
    if (request === undefined) return api.insertBoards({ owner, boards });
    const stored = await insertBoardOnce(api.source, owner, boards[0], request);
    return stored && [stored];
  });
}

async function findEarlierBoard(
  context: RequestContext,
  { requestId, requestHash }: Request,
  selection: Selection,
): Promise<ReadBoard | undefined> {
  const earlier = await findRequest(context.api.source, context.owner, requestId);
  if (earlier === null) return undefined;
  if (earlier.requestHash !== requestHash) {
    throw badField("requestId", `${JSON.stringify(requestId)} already made board ${earlier.id}, from other input`);
  }
  return findBoard(context, earlier.id, partsFor([selection]));
}
