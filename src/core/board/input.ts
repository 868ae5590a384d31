import type { Corners, Direction, Movement, Wrap } from "../graph/movement.js";
import type { Point } from "../point.js";

/** What one character of `grid` means. Give `cost` or `wall: true`. */
export interface NewTerrain {
  readonly symbol: string;
  readonly cost?: number | null;
  readonly wall?: boolean | null;
  /** The only directions in which a move may leave such a square. With it, `cost` defaults to 1. */
  readonly exits?: readonly Direction[] | null;
  /** The only directions in which a move may enter it. With it, `cost` defaults to 1. */
  readonly entries?: readonly Direction[] | null;
}

/** A portal, ladder or lift. By default it costs 1 and works in both directions. */
export interface NewLink {
  readonly from: Point;
  readonly to: Point;
  readonly cost?: number | null;
  readonly oneWay?: boolean | null;
}

export interface NewSquare extends Point {
  readonly symbol: string;
}

/** A board as text in any form that the reader knows, as rows of characters, or as rows of numbers. */
export type Grid = string | readonly string[] | readonly (readonly number[])[];

interface BoardFields {
  readonly name?: string | null;
  readonly size?: number | null;
  readonly width?: number | null;
  readonly height?: number | null;
  readonly grid?: Grid | null;
  readonly legend?: readonly NewTerrain[] | null;
  readonly movement?: Movement | null;
  readonly corners?: Corners | null;
  readonly offsets?: readonly Point[] | null;
  readonly wrap?: Wrap | null;
  readonly links?: readonly NewLink[] | null;
  readonly agentSize?: number | null;
  readonly agentRadius?: number | null;
  readonly turnCost?: number | null;
  readonly heading?: Direction | null;
  readonly start?: Point | null;
  readonly target?: Point | null;
  readonly targets?: readonly Point[] | null;
  readonly maxSteps?: number | null;
  readonly maxCost?: number | null;
}

/** An unchecked board: the API's `NewBoard`. */
export interface NewBoard extends BoardFields {
  readonly walls?: readonly Point[] | null;
}

/** A board's input without its ends. S and E in the grid are open squares. */
export type NewMap = Omit<NewBoard, "start" | "target" | "targets">;

/** An unchecked change to a board: the API's `UpdateBoard`, less its id and version. */
export interface BoardChange extends BoardFields {
  readonly addWalls?: readonly Point[] | null;
  readonly removeWalls?: readonly Point[] | null;
  readonly paint?: readonly NewSquare[] | null;
}
