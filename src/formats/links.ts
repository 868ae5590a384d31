import { type BoardMap, type Link, squareAt, WALL } from "../core/board/board.js";
import { configurationSpace } from "../core/graph/configuration-space.js";

/** Growing the walls for a large agent reads every square, so it is done once for each board. */
const grownMaps = /* @__PURE__ */ new WeakMap<BoardMap, BoardMap>();

/** Whether the agent can stand on both ends of a link. No path takes any other. */
export function isActive(board: BoardMap, { from, to }: Pick<Link, "from" | "to">): boolean {
  let grown = grownMaps.get(board);
  if (grown === undefined) grownMaps.set(board, (grown = configurationSpace(board).map));
  return squareAt(grown, from) !== WALL && squareAt(grown, to) !== WALL;
}
