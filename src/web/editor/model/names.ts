// The page's names for the API's enum values.
import type { Corners, Direction, Movement, Wrap } from "../../../core/graph/movement.js";
import type { TracedSearch } from "../../../core/queries/index.js";

export const MOVEMENT_NAMES: Record<Movement, string> = {
  ORTHOGONAL: "Four ways",
  KING: "King (8 ways)",
  OCTILE: "Octile (diagonals √2)",
  HEX_ODD_R: "Hex (odd rows)",
  HEX_EVEN_R: "Hex (even rows)",
  HEX_ODD_Q: "Hex (odd columns)",
  HEX_EVEN_Q: "Hex (even columns)",
  KNIGHT: "Knight",
  CUSTOM: "Custom jumps",
};

export const CORNER_NAMES: Record<Corners, string> = {
  BOTH_OPEN: "Never cut corners",
  ONE_OPEN: "Pass one wall",
  IGNORE: "Pass between walls",
};

export const WRAP_NAMES: Record<Wrap, string> = {
  NONE: "None",
  HORIZONTAL: "Left and right",
  VERTICAL: "Top and bottom",
  BOTH: "All edges",
};

export const ALGORITHM_NAMES: Record<TracedSearch, string> = { BFS: "BFS", DIJKSTRA: "Dijkstra", A_STAR: "A*" };

/** In clockwise order. */
export const DIRECTION_NAMES: Record<Direction, string> = {
  UP: "Up",
  UP_RIGHT: "Up-right",
  RIGHT: "Right",
  DOWN_RIGHT: "Down-right",
  DOWN: "Down",
  DOWN_LEFT: "Down-left",
  LEFT: "Left",
  UP_LEFT: "Up-left",
};
