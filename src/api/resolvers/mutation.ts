import { badInput } from "../../core/errors.js";
import type { PackedBoard } from "../../core/board/packed.js";
import { deleteBoard } from "../../store/delete.js";
import type { StoredBoard } from "../../store/entity.js";
import { traceBoards, type RequestContext } from "../context.js";
import type { MutationResolvers } from "../generated.js";
import { selectionOf, type Selection } from "../graphql/selection.js";
import { parseId } from "../load.js";
import { createOnce } from "./create-once.js";
import { defineBoard, defineBoards } from "./define.js";
import { fieldsPerBoard, payToShow } from "./show.js";
import { updateInTurn } from "./update.js";

/** Commits first and enqueues after, so that a worker never wakes before the rows are there. */
async function store(
  context: RequestContext,
  boards: readonly PackedBoard[],
  selection: Selection,
): Promise<StoredBoard[]> {
  const { api, owner } = context;
  payToShow(context, boards, selection);
  const stored = await api.backlog(boards.length, () => api.insertBoards({ owner, boards }));
  api.queue.enqueue(stored);
  traceBoards(context, stored);
  return stored;
}

export const mutations: MutationResolvers = {
  async createBoard(_root, { board, input, requestId }, context, info) {
    const given = board ?? input;
    if (!given) throw badInput("createBoard needs board or input");
    if (board && input) throw badInput("createBoard was given both board and input, which mean the same; give one");
    if (typeof requestId !== "string") {
      const [stored] = await store(context, [await defineBoard(context, given)], selectionOf(info));
      return stored;
    }
    const stored = await createOnce(context, given, requestId, selectionOf(info));
    traceBoards(context, [stored]);
    return stored;
  },

  async createBoards(_root, { boards }, context, info) {
    const selection = selectionOf(info);
    return context.pace(
      await store(context, await defineBoards(context, boards), selection),
      fieldsPerBoard(selection),
    );
  },

  async updateBoard(_root, { board }, context, info) {
    const updated = await updateInTurn(context, board, selectionOf(info));
    context.api.queue.enqueue([updated]);
    traceBoards(context, [updated]);
    return updated;
  },

  async deleteBoard(_root, args, context) {
    const id = parseId(args.id);
    if (id === undefined || !(await deleteBoard(context.api.source, context.owner, id))) return false;
    traceBoards(context, [{ id }]);
    return true;
  },
};
