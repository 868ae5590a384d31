// What the import dialog and its worker send to each other. This file loads no reader.
import type { Board } from "../../../../core/board/board.js";
import type { GridOptions, NewBoard } from "../../../../core/board/input.js";
import type { Movement } from "../../../../core/graph/movement.js";
import type { Message } from "../../../../core/message.js";
import type { Route } from "../../../../core/route.js";
import type { CellValue } from "../../../../formats/inspect.js";
import type { MapChoices, MapKind, MapOptions } from "../../../../formats/maps/kind.js";

/** A browser takes seconds to lay out more text than this. */
export const LONGEST_EDITABLE = 100_000;

export interface Source {
  /** Typed or pasted. It takes the place of the map file's text. */
  readonly text?: string;
  /** One of these is the map. */
  readonly files: readonly File[];
  /** More files that the map may refer to. */
  readonly extras: readonly File[];
}

export interface ImportOptions extends Omit<MapOptions, "legend">, Omit<GridOptions, "unlisted"> {
  readonly encoding?: string;
  /** As it is typed. */
  readonly legend?: string;
  readonly movement?: Movement;
}

/** What was learned before any error, which is enough to offer the options that may correct it. */
export interface Preview {
  kind?: MapKind | "grid" | "table" | "json";
  name?: string | null;
  /** Absent if it is too long to edit. */
  text?: string;
  choices: MapChoices;
  symbols?: readonly SymbolInfo[];
  warnings: Message[];
  failure?: { readonly message: Message; readonly place: Place | null };
  result?: {
    readonly input: NewBoard;
    readonly board: Pick<Board, "width" | "height" | "movement">;
    readonly route: Pick<Route, "state" | "steps"> | null;
    readonly svg: string;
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

/** A map file's reader does not say what each of its values means. */
export type SymbolInfo = Pick<CellValue, "symbol"> & Partial<CellValue>;

/** A map gives the path of a file, but a browser tells only its name. */
export function isNamed(file: { readonly name: string }, path: string): boolean {
  return file.name.toLowerCase() === path.split(/[/\\]/).at(-1)?.toLowerCase();
}
