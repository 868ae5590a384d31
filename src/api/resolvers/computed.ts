import type { GraphQLResolveInfo } from "graphql";
import { spend } from "../../compute/budget.js";
import type { Answer, ListDemand, QuestionArgs, QuestionName } from "../../compute/questions.js";
import { isOpenKnightBoard } from "../../core/board/board.js";
import { solveEffort } from "../../core/effort.js";
import { checkListLength, checkSquareCount } from "../../core/limits.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type {
  BoardResolvers,
  MoveTreeConnectionResolvers,
  PathConnectionResolvers,
  RouteResolvers,
} from "../generated.js";
import { ask } from "../graphql/ask.js";
import { childrenNamed, countFields, selectionOf, type Selection } from "../graphql/selection.js";
import { checkNotNegative, readCursor, writeCursor } from "./arguments.js";

/** Most routes visit a small part of the board. The deadline stops a request whose routes do not. */
const ROUTES_PER_SEARCH = 64;

/** Asks a question that may visit every square. */
function search<N extends QuestionName>(
  context: RequestContext,
  board: ReadBoard,
  name: N,
  args: QuestionArgs<N>,
  fieldsPerItem: number,
): Promise<Answer<N>> {
  checkSquareCount(board.width, board.height, context.api.limits.board.squares);
  return ask(context, { board, name, args, fieldsPerItem, effort: board.width * board.height });
}

/** A resolver for a question without arguments whose answer is a list. */
function listQuestion<N extends "straightestPath" | "closestPath" | "searchSteps">(name: N) {
  return async (board: ReadBoard, _args: unknown, context: RequestContext, info: GraphQLResolveInfo) => {
    const { fields } = selectionOf(info);
    const items = await search(context, board, name, undefined as QuestionArgs<N>, fields);
    return (items && context.pace<unknown>(items, fields)) as Answer<N>;
  };
}

function demandFor(selection: Selection, name: string): ListDemand {
  const copies = childrenNamed(selection, name);
  return { copies: copies.length, fieldsPerItem: countFields(copies) };
}

/** The fields that follow from the board alone. Threads answer them. */
export const computedFields: BoardResolvers = {
  rows: (board, _args, context) => (board.squares === null ? null : search(context, board, "rows", undefined, 0)),
  text: (board, _args, context) => search(context, board, "text", undefined, 0),
  straightestPath: listQuestion("straightestPath"),
  closestPath: listQuestion("closestPath"),
  searchSteps: listQuestion("searchSteps"),

  async shortestPaths(board, { first, after }, context, info) {
    checkNotNegative("first", first);
    const scope = { field: "shortestPaths", board };
    const selection = selectionOf(info);
    const nodes = demandFor(selection, "nodes");
    const pageInfo = demandFor(selection, "pageInfo");
    const args = {
      first: nodes.copies + pageInfo.copies > 0 ? first : null,
      after:
        typeof after === "string" ? new Uint8Array(Buffer.from(readCursor(scope, after, /^/), "latin1")) : undefined,
      counted: childrenNamed(selection, "totalCount").length > 0,
    };
    const page = await search(context, board, "shortestPaths", args, nodes.fieldsPerItem);
    const endCursor = page.last && writeCursor(scope, Buffer.from(page.last).toString("latin1"));
    spend(context.budget, { characters: (endCursor?.length ?? 0) * pageInfo.fieldsPerItem });
    return {
      totalCount: String(page.totalCount),
      nodes: page.nodes,
      pageInfo: { hasNextPage: page.hasNextPage, endCursor },
    };
  },

  async pathsInProgress(board, { first }, context, info) {
    const { fields } = selectionOf(info);
    const paths = await search(context, board, "pathsInProgress", { first: checkNotNegative("first", first) }, fields);
    return paths.map((path) => context.pace(path, fields));
  },

  async moveTree(board, { maxSteps, maxCost, first, after }, context, info) {
    checkNotNegative("first", first);
    const scope = { field: "moveTree", board };
    const offset = typeof after === "string" ? Number(readCursor(scope, after, /^\d{1,10}$/)) : 0;
    const nodes = childrenNamed(selectionOf(info), "nodes");
    const pointsPerNode = nodes.flatMap(({ children }) => children).filter(({ fields }) => fields > 0).length;
    const args = {
      maxSteps,
      maxCost,
      offset,
      first: nodes.length > 0 ? first : 0,
      pointsPerNode: Math.max(1, pointsPerNode),
    };
    const tree = await search(context, board, "moveTree", args, countFields(nodes));
    const end = Math.min(offset + first, tree.totalCount);
    const endCursor = end > offset ? writeCursor(scope, String(end)) : null;
    return { ...tree, pageInfo: { hasNextPage: end < tree.totalCount, endCursor } };
  },

  validMoves(board, { from }, context, info) {
    // The squares have to be unpacked.
    const effort = board.squares === null ? 1 : board.width * board.height;
    return ask(context, { board, name: "validMoves", args: { from }, fieldsPerItem: selectionOf(info).fields, effort });
  },

  async routes(board, { between }, context, info) {
    checkListLength("between", between.length, context.api.limits.board.listEntries);
    const selection = selectionOf(info);
    spend(context.budget, { fields: between.length * selection.children.length });
    const searches = isOpenKnightBoard(board) ? between.length : Math.ceil(between.length / ROUTES_PER_SEARCH);
    const args = { between, path: demandFor(selection, "path"), waypoints: demandFor(selection, "waypoints") };
    const effort = Math.max(1, searches) * solveEffort(board);
    return context.pace(
      await ask(context, { board, name: "routes", args, fieldsPerItem: 0, effort }),
      selection.fields,
    );
  },
};

export const pathConnectionFields: PathConnectionResolvers = {
  nodes: ({ nodes }, _args, { pace }, info) => nodes.map((path) => pace(path, selectionOf(info).fields)),
};

export const moveTreeConnectionFields: MoveTreeConnectionResolvers = {
  nodes: ({ nodes }, _args, { pace }, info) => pace(nodes, selectionOf(info).fields),
};

export const routeFields: RouteResolvers = {
  path: ({ path }, _args, { pace }, info) => pace(path, selectionOf(info).fields),
  waypoints: ({ waypoints }, _args, { pace }, info) => pace(waypoints, selectionOf(info).fields),
};
