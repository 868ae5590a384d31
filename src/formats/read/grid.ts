import { GRID_FORMATS, type GridFormat, type NewMap, UNLISTED } from "../../core/board/input.js";
import type { Palette } from "../../core/board/legend.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { checkChoice, checkFlag, describe, isGiven } from "../../core/board/values.js";
import { badInput, PathboardError } from "../../core/errors.js";
import { readArrays, readBits } from "./arrays.js";
import { readAnyFormat } from "./auto/format.js";
import { type Block, emptyGridError, splitLines } from "./block.js";
import { GridBuilder, type ReadSettings } from "./builder.js";
import { readCsv } from "./csv.js";
import { readList } from "./list.js";
import { readMovingAi } from "./moving-ai.js";
import { readRows, readStrings } from "./rows.js";
import { Symbols } from "./symbols.js";
import { readThinWalls } from "./thin-walls.js";

const READERS: Readonly<Record<Exclude<GridFormat, "AUTO">, (block: Block, builder: GridBuilder) => void>> = {
  ROWS: readRows,
  CSV: readCsv,
  LIST: readList,
  MOVING_AI: readMovingAi,
  THIN_WALLS: readThinWalls,
};

/** Files that `pathboard/maps` reads, by how they start. They are looked for only to explain an error. */
const MAP_FILES: readonly (readonly [pattern: RegExp, kind: string, reader: string])[] = [
  [/<map\s|"(?:tiledversion|tilewidth|tilesets|compressionlevel)"\s*:/, "a Tiled map", "fromTiled"],
  [/"(?:__header__|jsonVersion)"\s*:/, "an LDtk project", "fromLdtk"],
  [/^P[25]\s|^.PNG/, "an image", "fromImage"],
  [/^(?:occupied_thresh|resolution):/m, "a ROS map", "fromRosMap"],
];

export interface ReadResult extends ParsedGrid {
  /** The format that was given or recognised. */
  readonly format: GridFormat;
  /** Each distinct cell with its meaning, or undefined if it has none. Always given under `allowsUnknown`. */
  readonly cells?: ReadonlyMap<string, number | undefined>;
}

/** Reads the input's `grid`, as its options say. */
export function readGrid(input: NewMap, palette: Palette, settings: ReadSettings): ReadResult {
  const format = checkChoice(input.format ?? "AUTO", "format", GRID_FORMATS);
  const unlisted = isGiven(input.unlisted) ? checkChoice(input.unlisted, "unlisted", UNLISTED) : null;
  const numbersAreCosts = checkFlag(input.numbersAreCosts, "numbersAreCosts");
  const newBuilder = (): GridBuilder =>
    new GridBuilder(new Symbols(palette, { unlisted, numbersAreCosts }), { movement: input.movement, ...settings });

  const grid: unknown = input.grid;
  if (typeof grid === "string") return readText(grid, format, newBuilder());
  if (!Array.isArray(grid)) throw badInput(`grid is ${describe(grid)}, and must be a string or a list of rows`);
  if (grid.length === 0) throw emptyGridError();
  if (typeof grid[0] === "string") return readLines(grid, format, newBuilder());
  if (format === "MOVING_AI" || format === "THIN_WALLS") {
    throw badInput(`format is ${format}, so grid must be text and not lists of cells`);
  }

  const listsBit = palette.meaningOf("0") !== undefined || palette.meaningOf("1") !== undefined;
  const mayBeBits = !listsBit && !unlisted && !numbersAreCosts && !settings.allowsUnknown;
  const bits = mayBeBits ? readBits(grid, settings.limits.squares) : null;
  if (bits !== null) return Object.assign(bits, { format: "LIST" as const });
  const builder = newBuilder();
  readArrays(grid, builder);
  return resultOf(builder);
}

/** Strings are the rows themselves, or else the lines of a text. */
function readLines(lines: readonly unknown[], format: GridFormat, builder: GridBuilder): ReadResult {
  const odd = lines.findIndex((line) => typeof line !== "string");
  if (odd >= 0) throw badInput(`grid[${odd}] is ${describe(lines[odd])}; the rows must be all strings or all lists`);
  const areRows = (format === "AUTO" || format === "LIST") && readStrings(lines as string[], builder);
  return areRows ? resultOf(builder) : readText(lines.join("\n"), format, builder);
}

function readText(text: string, format: GridFormat, builder: GridBuilder): ReadResult {
  const block = splitLines(text, builder.settings.limits);
  try {
    if (format === "AUTO") return resultOf(readAnyFormat(block, builder));
    READERS[format](block, builder);
    if (format === "ROWS" || format === "CSV") warnOfEmptyLines(block, builder);
    return resultOf(builder);
  } catch (error) {
    const [, kind, reader] = MAP_FILES.find(([pattern]) => pattern.test(text.slice(0, 4096))) ?? [];
    if (!(error instanceof PathboardError) || kind === undefined) throw error;
    throw badInput(
      `the grid is ${kind}, and not a board as text; read it with "pathboard convert", or with ${reader} from "pathboard/maps"`,
    );
  }
}

/** In these formats a line of spaces or commas is a row, so an empty one may have been meant as a row too. */
function warnOfEmptyLines(block: Block, builder: GridBuilder): void {
  const below = block.lines.findLastIndex(Boolean) + 1;
  const message = "skipped an empty line at the edge of the board; if it is a row, write its squares";
  if (block.lines[0] === "") builder.warn(block, 0, message);
  // The line break that ends the last row leaves one empty string.
  if (below < block.lines.length - 1) builder.warn(block, below, message);
}

function resultOf(builder: GridBuilder): ReadResult {
  const { format, cells } = builder;
  return Object.assign(builder.finish(), { format, cells });
}
