import { spend } from "../../compute/budget.js";
import { checkNotNegative, readCursor, writeCursor } from "../../compute/fields/arguments.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import { countBoards, listBoards, type BoardFilter, type BoardOrder } from "../../store/list.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { BoardConnectionResolvers, PageInfo, QueryResolvers } from "../generated.js";
import { childrenNamed, selectionOf, type Selection } from "../graphql/selection.js";
import { getBoard, withParts } from "../load.js";
import { logBoardIds } from "../log-fields.js";
import { checkWaitMs, waitForBoard } from "./settled.js";
import { fieldsPerBoard, partsFor, chargeResponse, chargeBoard } from "./response.js";

export interface BoardPage {
  readonly filter: BoardFilter;
  readonly nodes: readonly ReadBoard[];
  readonly pageInfo: PageInfo;
}

/** A cursor is valid only for the order that it was written in. */
const CURSOR_SCOPES = { OLDEST: { field: "boardConnection" }, NEWEST: { field: "newest-first boardConnection" } };
/** Rows are read this many at a time, which keeps each turn of the event loop short. */
const ROWS_AT_ONCE = 1000;
/** Reading a row costs about as much as returning this many fields. */
const FIELDS_PER_ROW = 10;
/** About how much memory a board takes while its response is built. */
const BYTES_PER_ROW = 3000;
/** The part of MAX_ANSWER_FIELDS that a search by name uses. */
const SHARE_PER_SEARCH = 0.1;

async function readRows(
  context: RequestContext,
  filter: BoardFilter,
  limit: number,
  afterId?: string,
  order: BoardOrder = "OLDEST",
): Promise<ReadBoard[]> {
  const { api, owner, abortSignal, reservation } = context;
  const boards: ReadBoard[] = [];
  while (boards.length < limit) {
    const wanted = Math.min(ROWS_AT_ONCE, limit - boards.length);
    const rows = await api.scans(filter.search ? "search" : "list", owner, abortSignal, () =>
      listBoards(api.source, filter, boards.at(-1)?.id ?? afterId, wanted, order),
    );
    spend(context.budget, { fields: rows.length * FIELDS_PER_ROW });
    // The request keeps the rows of all its lists.
    context.listedBoards += rows.length;
    await reservation.reserve(api.memory.capEstimate(context.listedBoards * BYTES_PER_ROW));
    boards.push(...rows);
    if (rows.length < wanted) break;
  }
  return boards;
}

function chargeAndPace(
  context: RequestContext,
  boards: readonly ReadBoard[],
  selection: Selection,
): readonly ReadBoard[] {
  chargeResponse(context, boards, selection);
  return context.pace(boards, fieldsPerBoard(selection));
}

export const queries: QueryResolvers = {
  async board(_root, { id, waitMs }, context, info) {
    checkWaitMs(waitMs);
    const selection = selectionOf(info);
    const parts = partsFor([selection]);
    // A wait reads the large parts when it ends.
    const board = await getBoard(context, id, waitMs ? [] : parts);
    logBoardIds(context, [board]);
    return chargeBoard(context, waitMs ? await waitForBoard(context, board, parts, waitMs) : board, selection);
  },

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
    const rows = await readRows(context, { owner }, api.limits.boards + 1);
    if (rows.length > api.limits.boards) throw tooMany();
    const selection = selectionOf(info);
    return chargeAndPace(context, await withParts(context, rows, partsFor([selection])), selection);
  },

  async boardConnection(_root, { first, after, state, search, order }, context, info) {
    const limit = context.api.limits.boards;
    if (checkNotNegative("first", first) > limit)
      throw limitExceeded(`first is ${formatCount(first)}`, limit, "MAX_BOARDS", undefined, "first");
    const scope = CURSOR_SCOPES[order];
    const afterId = typeof after === "string" ? readCursor(scope, after, /^\d{1,18}$/) : undefined;
    const filter = { owner: context.owner, state: state ?? undefined, search: search ?? undefined };
    // A search can scan every board of the key.
    if (search) spend(context.budget, { fields: Math.floor(context.budget.limits.fields * SHARE_PER_SEARCH) });
    await context.reservation.reserve(first * BYTES_PER_ROW);
    const rows = await readRows(context, filter, first + 1, afterId, order);
    const page = rows.slice(0, first);
    const last = page.at(-1);
    const nodes = await withParts(context, page, partsFor(childrenNamed(selectionOf(info), "nodes")));
    return {
      filter,
      // A board that was read a second time may have left the state since.
      nodes: nodes.filter((board) => !state || board.state === state),
      pageInfo: { hasNextPage: rows.length > first, endCursor: last ? writeCursor(scope, last.id) : null },
    };
  },
};

export const boardConnectionFields: BoardConnectionResolvers = {
  totalCount({ filter }, _args, { api, owner, abortSignal, counts }) {
    // A count scans an index, so aliases with the same filter share one.
    const key = JSON.stringify(filter);
    const count = counts.get(key) ?? api.scans("search", owner, abortSignal, () => countBoards(api.source, filter));
    counts.set(key, count);
    return count;
  },
  nodes: ({ nodes }, _args, context, info) => chargeAndPace(context, nodes, selectionOf(info)),
};
