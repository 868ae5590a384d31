import { badInput } from "../../core/errors.js";
import { checkListLength } from "../../core/limits.js";
import { deleteBoards } from "../../store/delete.js";
import type { RequestContext } from "../context.js";
import type { MutationResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { parseId } from "../load.js";
import { logBoardIds } from "../log-fields.js";
import { createBoards } from "./create.js";
import { defineBoard, defineBoards } from "./define.js";
import { identifyRequest } from "./request-id.js";
import { checkWaitMs, waitAfterWrite } from "./settled.js";
import { fieldsPerBoard } from "./response.js";
import { updateInTurn } from "./update.js";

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

export const mutations: Required<MutationResolvers> = {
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
    logBoardIds(context, stored);
    return (await waitAfterWrite(context, stored, waitMs, info))[0];
  },

  async createBoards(_root, { boards, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const selection = selectionOf(info);
    const stored = await createBoards(context, () => defineBoards(context, boards), selection);
    logBoardIds(context, stored);
    return context.pace(await waitAfterWrite(context, stored, waitMs, info), fieldsPerBoard(selection));
  },

  async updateBoard(_root, { board, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const updated = await updateInTurn(context, board, selectionOf(info));
    context.api.queue.enqueue([updated]);
    logBoardIds(context, [updated]);
    return (await waitAfterWrite(context, [updated], waitMs, info))[0];
  },

  deleteBoard: async (_root, { id }, context) => (await remove(context, [id])) > 0,
  deleteBoards: (_root, { ids }, context) => remove(context, ids),
};
