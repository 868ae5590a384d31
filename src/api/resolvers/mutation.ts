import type { PackedBoard } from "../../core/board/packed.js";
import { badInput } from "../../core/errors.js";
import { checkListLength } from "../../core/limits.js";
import { deleteBoards } from "../../store/delete.js";
import { insertBoardOnce } from "../../store/insert.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { MutationResolvers } from "../generated.js";
import { selectionOf, type Selection } from "../graphql/selection.js";
import { parseId } from "../load.js";
import { logBoardIds } from "../log-fields.js";
import { BOARD_KIND } from "./board-kind.js";
import { createOnce } from "./create.js";
import { defineBoard, defineBoards } from "./define.js";
import { identifyRequest, type Request } from "./request-id.js";
import { chargeResponse, fieldsPerBoard } from "./response.js";
import { updateInTurn } from "./update.js";
import { checkWaitMs, waitAfterWrite } from "./wait.js";

/** Stores the boards that `define` makes, and queues them. A `request` is for one board. */
function createBoards(
  context: RequestContext,
  define: () => Promise<PackedBoard[]>,
  selection: Selection,
  request?: Request,
): Promise<ReadBoard[]> {
  const { api, owner } = context;
  async function insert(boards: PackedBoard[]): Promise<ReadBoard[] | null> {
    if (request === undefined) return api.insertBoards({ owner, boards });
    const stored = await insertBoardOnce(api.source, owner, boards[0], request);
    return stored && [stored];
  }
  return createOnce(context, BOARD_KIND, {
    selection,
    request,
    async define() {
      const boards = await define();
      chargeResponse(context, boards, selection);
      return boards;
    },
    async store(boards) {
      const stored = await api.boards.backlog(boards.length, () => insert(boards));
      // After the commit, so that a worker never wakes before the rows are there.
      if (stored !== null) api.queue.enqueueBoards(stored);
      return stored;
    },
  });
}

/** Returns how many of the boards existed. */
async function remove(context: RequestContext, ids: readonly string[]): Promise<number> {
  const { api, owner, abortSignal } = context;
  checkListLength("ids", ids.length, api.limits.board.listEntries);
  const possibleIds = ids.flatMap((id) => parseId(id) ?? []);
  const run = (): Promise<string[]> => deleteBoards(api.source, owner, possibleIds);
  const deleted = await (possibleIds.length > 1 ? api.scans("list", owner, abortSignal, run) : run());
  logBoardIds(
    context,
    deleted.map((id) => ({ id })),
  );
  return deleted.length;
}

export const boardMutations = {
  async createBoard(_root, { board, input, requestId, waitMs }, context, info) {
    const given = board ?? input;
    if (!given) throw badInput("createBoard needs board or input");
    if (board && input) throw badInput("createBoard was given both board and input, which mean the same; give one");
    checkWaitMs(waitMs);
    const request = typeof requestId === "string" ? identifyRequest(requestId, given) : undefined;
    const stored = await createBoards(
      context,
      async () => [await defineBoard(context, given)],
      selectionOf(info),
      request,
    );
    return (await waitAfterWrite(context, BOARD_KIND, stored, waitMs, info))[0];
  },

  async createBoards(_root, { boards, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const selection = selectionOf(info);
    const stored = await createBoards(context, () => defineBoards(context, boards), selection);
    return context.pace(await waitAfterWrite(context, BOARD_KIND, stored, waitMs, info), fieldsPerBoard(selection));
  },

  async updateBoard(_root, { board, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const updated = await updateInTurn(context, board, selectionOf(info));
    context.api.queue.enqueueBoards([updated]);
    logBoardIds(context, [updated]);
    return (await waitAfterWrite(context, BOARD_KIND, [updated], waitMs, info))[0];
  },

  deleteBoard: async (_root, { id }, context) => (await remove(context, [id])) > 0,
  deleteBoards: (_root, { ids }, context) => remove(context, ids),
} satisfies MutationResolvers;
