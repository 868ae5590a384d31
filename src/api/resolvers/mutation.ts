import { badField, badInput } from "../../core/errors.js";
import { deleteBoards } from "../../store/delete.js";
import type { DefinedBoard } from "../../store/entity.js";
import type { BoardFilter } from "../../store/filter.js";
import { insertBatchOnce } from "../../store/insert.js";
import type { ReadBoard } from "../../store/read.js";
import { scanKindOf } from "../../store/scans.js";
import type { RequestContext } from "../context.js";
import type { MutationResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { logBoardIds } from "../log-fields.js";
import { BOARD_KIND } from "./board-kind.js";
import { createOnce, type Creation } from "./create.js";
import { checkBatchSize, defineBoard, defineBoards } from "./define.js";
import { parseIds, readWhere } from "./filter.js";
import { identifyBatchRequest, identifyRequest } from "./request-id.js";
import { chargeResponse, fieldsPerBoard } from "./response.js";
import { updateInTurn } from "./update.js";
import { checkWaitMs, waitAfterWrite } from "./wait.js";

/** Stores the boards that `define` makes, and queues them. */
function createBoards(
  context: RequestContext,
  { selection, request, count, define }: Omit<Creation<ReadBoard, DefinedBoard[]>, "store">,
): Promise<ReadBoard[]> {
  const { api, owner, logFields } = context;
  return createOnce(context, BOARD_KIND, {
    selection,
    request,
    count,
    async define() {
      const boards = await define();
      chargeResponse(context, boards, selection);
      return boards;
    },
    async store(boards) {
      const batch = { owner, boards, queuedBy: logFields.requestId };
      const stored = await api.boards.backlog(count, () =>
        request ? insertBatchOnce(api.source, batch, request) : api.insertBoards(batch),
      );
      // After the commit, so that a worker never wakes before the rows are there.
      if (stored !== null) api.queue.enqueueBoards(stored);
      return stored;
    },
  });
}

/** Returns how many boards it deleted. */
async function remove(context: RequestContext, where: Omit<BoardFilter, "owner">, limit?: number): Promise<number> {
  const { api, owner, abortSignal } = context;
  const filter = { owner, ...where };
  const run = (): Promise<string[]> => deleteBoards(api.source, filter, limit);
  const isOneBoard = where.ids !== undefined && where.ids.length <= 1;
  const deleted = await (isOneBoard ? run() : api.scans(scanKindOf(filter), owner, abortSignal, run));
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
    const define = async (): Promise<DefinedBoard[]> => [await defineBoard(context, given)];
    const stored = await createBoards(context, { selection: selectionOf(info), request, count: 1, define });
    return (await waitAfterWrite(context, BOARD_KIND, stored, waitMs, info))[0];
  },

  async createBoards(_root, { boards, requestId, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const selection = selectionOf(info);
    checkBatchSize(context, boards);
    const request = typeof requestId === "string" ? await identifyBatchRequest(requestId, boards) : undefined;
    const define = (): Promise<DefinedBoard[]> => defineBoards(context, boards);
    const stored = await createBoards(context, { selection, request, count: boards.length, define });
    return context.pace(await waitAfterWrite(context, BOARD_KIND, stored, waitMs, info), fieldsPerBoard(selection));
  },

  async updateBoard(_root, { board, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const updated = await updateInTurn(context, board, selectionOf(info));
    context.api.queue.enqueueBoards([updated]);
    logBoardIds(context, [updated]);
    return (await waitAfterWrite(context, BOARD_KIND, [updated], waitMs, info))[0];
  },

  deleteBoard: async (_root, { id }, context) => (await remove(context, { ids: parseIds(context, [id], "id") })) > 0,
  deleteBoards: (_root, { ids }, context) => remove(context, { ids: parseIds(context, ids, "ids") }),

  deleteBoardsWhere(_root, { where }, context) {
    const conditions = readWhere(context, where);
    if (Object.values(conditions).every((condition) => condition === undefined)) {
      throw badField("where", "has no condition, so it would match every board; give ids, a label or a time");
    }
    return remove(context, conditions, context.api.limits.boards);
  },
} satisfies MutationResolvers;
