// What the import dialog and its worker send to each other. This file loads no reader.
import type { Board } from "../../../../core/board/board.js";
import type { GridOptions, Meaning, NewBoard } from "../../../../core/board/input.js";
import type { Movement } from "../../../../core/graph/movement.js";
import type { Message } from "../../../../core/message.js";
import type { Route } from "../../../../core/route.js";
import type { CellValues } from "../../../../formats/inspect.js";
import type { MapChoices, MapKind, MapOptions } from "../../../../formats/maps/kind.js";
import type { Layout } from "../../../../formats/picture/layout.js";

/** A browser takes seconds to lay out more text than this. */
export const LONGEST_EDITABLE = 100_000;

/** A file or a text that was given, with the user's work on it. */
export interface Source {
  readonly id: number;
  readonly file?: File;
  /** Typed or pasted. It takes the place of the file's text. */
  readonly text?: string;
  readonly options: ImportOptions;
}

/** All that the dialog was given. Nothing is removed from it, so the user can always go back to a source. */
export interface Work {
  readonly sources: readonly Source[];
  /** The id of the source that the user last chose or changed. */
  readonly chosen: number;
  /** The ids of the files of each drop since then. Only their contents tell whether they take its place. */
  readonly drops: readonly (readonly number[])[];
}

export interface ImportOptions extends Omit<MapOptions, "legend">, Omit<GridOptions, "unlisted"> {
  readonly encoding?: string;
  /** As it is typed. */
  readonly legend?: string;
  readonly movement?: Movement;
}

/** What was learned before any error, which is enough to offer the options that may correct it. */
export interface Preview {
  /** The id of the source that was read. */
  source: number;
  /** The ids of the other files that it refers to. */
  parts: number[];
  kind?: MapKind | "grid" | "table" | "json";
  /** Absent if it is too long to edit. */
  text?: string;
  choices: MapChoices;
  symbols?: Symbols;
  picture?: Picture;
  warnings: Message[];
  /** What the user has yet to say or give. A failure then only gives the details. */
  question?: string;
  failure?: { readonly message: Message; readonly place: Place | null };
  result?: {
    readonly input: NewBoard;
    readonly board: Pick<Board, "width" | "height" | "movement">;
    readonly route: Pick<Route, "state" | "steps"> | null;
  };
}

/** A line of the text, cut in three at the character that is wrong. Without a column, the whole line is wrong. */
export interface Place {
  readonly line: number;
  /** Of `wrong` in a text area, where every line break is one character. */
  readonly offset: number;
  readonly before: string;
  readonly wrong: string;
  readonly after: string;
}

export interface Symbols extends Omit<CellValues, "values"> {
  /** The most frequent come first. */
  readonly list: readonly SymbolInfo[];
}

export interface SymbolInfo {
  readonly symbol: string;
  /** Null if it has none yet. A map file's reader does not say what each of its values means. */
  readonly meaning?: Meaning | null;
  /** What the file calls it. */
  readonly name?: string;
  /** Its number in `Symbols.squares`. */
  readonly index: number;
  readonly count: number;
  /** Its colour, in the file or in a picture of the symbols. */
  readonly colour?: string;
}

export interface Picture {
  readonly svg: string;
  readonly movement: Movement;
  /** Where the squares are in it. */
  readonly layout: Pick<Layout, "width" | "height" | "margin" | "area">;
}
