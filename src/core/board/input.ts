import type { Corners, Direction, Movement, Wrap } from "../graph/movement.js";
import type { Point } from "../point.js";

export const GRID_FORMATS = ["AUTO", "ROWS", "CSV", "LIST", "MOVING_AI", "THIN_WALLS"] as const;
export type GridFormat = (typeof GRID_FORMATS)[number];

export const UNLISTED = ["WALL", "OPEN"] as const;
export type Unlisted = (typeof UNLISTED)[number];

/** What one symbol of `grid` means. */
export interface NewTerrain {
  /** A character, any cell of a table or list (`-1`, `tree`), or a range of whole numbers (`10..20`). */
  readonly symbol: string;
  readonly cost?: number | null;
  readonly wall?: boolean | null;
  /** The symbol marks the start. With it, `cost` defaults to 1. */
  readonly start?: boolean | null;
  /** The symbol marks a target. With it, `cost` defaults to 1. */
  readonly target?: boolean | null;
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
export type NewGrid = string | readonly string[] | readonly (readonly number[])[];

/** How `grid` is written. A board does not keep these. */
export interface GridOptions {
  /** Each but AUTO, the default, makes no guess about titles, headers or margins. */
  readonly format?: GridFormat | null;
  /** The meaning of every symbol that the legend does not list, except S and E. */
  readonly unlisted?: Unlisted | null;
  /** A number that the legend does not list is its square's cost. Zero, negative numbers and infinity are walls. */
  readonly numbersAreCosts?: boolean | null;
}

/** Something that the reader of a grid skipped or assumed. */
export interface GridWarning {
  /** It starts with the line, as in "line 3: …". */
  readonly message: string;
  /** Counted from 1. For a grid given as a list of rows, it is the row. */
  readonly line: number;
}

interface BoardFields extends GridOptions {
  readonly name?: string | null;
  readonly size?: number | null;
  readonly width?: number | null;
  readonly height?: number | null;
  readonly grid?: NewGrid | null;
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
