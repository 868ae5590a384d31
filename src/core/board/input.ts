import type { Corners, Direction, Movement, Wrap } from "../graph/movement.js";
import { formatMessage, type Message } from "../message.js";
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
  /**
   * Keep the symbol even if it costs 1, so that a paint, a profile or an update can name it. With it, `cost` defaults
   * to 1. Without it, a stored symbol that an update makes cost 1 stays if a square uses it. False drops it even then.
   */
  readonly keep?: boolean | null;
}

/** A legend entry without its symbol. */
export type Meaning = Omit<NewTerrain, "symbol">;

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

/** Each row is a string of characters, or an array or typed array of cells. */
export type GridRows = readonly string[] | readonly (readonly Cell[] | (ArrayBufferView & ArrayLike<number>))[];
type Cell = number | boolean | string;

/** A board as text in any form that the reader knows, or as rows. */
export type NewGrid = string | GridRows;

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

export interface Warning extends GridWarning {
  /** The message, with the options that it mentions. */
  readonly parts: Message;
}

export type OnWarning = (warning: Warning) => void;

export function warningAt(line: number, message: Message): Warning {
  const parts = [`line ${line}: `, message];
  return { message: formatMessage(parts), line, parts };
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
  /** The board has no start or target. S and E in the grid are open squares. */
  readonly mapOnly?: boolean | null;
}

/** A board's input without its ends. S and E in the grid are open squares. */
export type NewMap = Omit<NewBoard, "start" | "target" | "targets">;

/** An unchecked change to a board: the API's `UpdateBoard`, less its id and version. */
export interface BoardChange extends BoardFields {
  readonly addWalls?: readonly Point[] | null;
  readonly removeWalls?: readonly Point[] | null;
  readonly paint?: readonly NewSquare[] | null;
}
