import { spend } from "../../compute/budget.js";
import { limitExceeded } from "../../core/limits.js";
import type { BoardFilter } from "../../store/filter.js";
import { countBoards, listBoards } from "../../store/list.js";
import type { ReadBoard } from "../../store/read.js";
import { scanKindOf } from "../../store/scans.js";
import type { RequestContext } from "../context.js";
import type { BoardConnectionResolvers, BoardResolvers, PageInfo, QueryResolvers } from "../generated.js";
import { childrenNamed, selectionOf, type Selection } from "../graphql/selection.js";
import { withParts } from "../load.js";
import { BOARD_KIND } from "./board-kind.js";
import { readWhere } from "./filter.js";
import { BYTES_PER_ROW, countOnce, readPage, readRows } from "./page.js";
import { fieldsPerBoard, partsFor, chargeResponse } from "./response.js";
import { checkWaitMs, readAfterWait, waitForRow } from "./wait.js";

export interface BoardPage {
  readonly filter: BoardFilter;
  readonly nodes: readonly ReadBoard[];
  readonly pageInfo: PageInfo;
}

/** A cursor is valid only for the order that it was written in. */
const CURSOR_SCOPES = { OLDEST: { field: "boardConnection" }, NEWEST: { field: "newest-first boardConnection" } };
/** The part of MAX_ANSWER_FIELDS that a search by name uses. */
const SHARE_PER_SEARCH = 0.1;

function chargeAndPace(
  context: RequestContext,
  boards: readonly ReadBoard[],
  selection: Selection,
): readonly ReadBoard[] {
  chargeResponse(context, boards, selection);
  return context.pace(boards, fieldsPerBoard(selection));
}

export const boardQueries = {
  board: (_root, args, context, info) => readAfterWait(context, BOARD_KIND, args, info),

  async boards(_root, _args, context, info) {
    const { api, owner, abortSignal } = context;
    const tooMany = (): Error =>
      limitExceeded(
        "there are too many boards for one answer",
        api.limits.boards,
        "MAX_BOARDS",
        "page through boardConnection",
      );
    const count = await api.scans("list", owner, abortSignal, () =>
      countBoards(api.source, { owner }, api.limits.boards + 1),
    );
    if (count > api.limits.boards) throw tooMany();
    await context.reservation.reserve(count * BYTES_PER_ROW);
    const list = (afterId: string | undefined, limit: number): Promise<ReadBoard[]> =>
      listBoards(api.source, { owner }, afterId, limit);
    const rows = await readRows(context, "list", list, api.limits.boards + 1);
    if (rows.length > api.limits.boards) throw tooMany();
    const selection = selectionOf(info);
    return chargeAndPace(context, await withParts(context, api.boards, rows, partsFor([selection])), selection);
  },

  async boardConnection(_root, { state, search, where, order, ...args }, context, info) {
    const { api, owner, budget } = context;
    const filter = { owner, state: state ?? undefined, search: search ?? undefined, ...readWhere(context, where) };
    // A search can scan every board of the key.
    if (search) spend(budget, { fields: Math.floor(budget.limits.fields * SHARE_PER_SEARCH) });
    const kind = scanKindOf(filter);
    const { page, pageInfo } = await readPage(context, CURSOR_SCOPES[order], args, kind, (afterId, limit) =>
      listBoards(api.source, filter, afterId, limit, order),
    );
    const nodes = await withParts(context, api.boards, page, partsFor(childrenNamed(selectionOf(info), "nodes")));
    // A board that was read a second time may have left the state since.
    return { filter, pageInfo, nodes: nodes.filter((board) => !state || board.state === state) };
  },
} satisfies QueryResolvers;

export const settled: NonNullable<BoardResolvers["settled"]> = async (board, { timeoutMs }, context, info) => {
  checkWaitMs(timeoutMs, "timeoutMs");
  const selection = selectionOf(info);
  const latest = await waitForRow(context, context.api.boards, board, partsFor([selection]), timeoutMs);
  chargeResponse(context, [latest], selection);
  return latest;
};

export const boardConnectionFields: BoardConnectionResolvers = {
  totalCount: ({ filter }, _args, context) =>
    countOnce(context, JSON.stringify(filter), () => countBoards(context.api.source, filter)),
  nodes: ({ nodes }, _args, context, info) => chargeAndPace(context, nodes, selectionOf(info)),
};
