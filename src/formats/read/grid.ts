import { GRID_FORMATS, type GridFormat, type NewMap, UNLISTED } from "../../core/board/input.js";
import type { Palette } from "../../core/board/legend.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { checkChoice, checkFlag, describe, isGiven } from "../../core/board/values.js";
import { badField } from "../../core/errors.js";
import { msg, term } from "../../core/message.js";
import { mixedRowsError, readArrays, readBits } from "./arrays.js";
import { emptyGridError } from "./block.js";
import { GridBuilder, type ReadSettings } from "./builder.js";
import { Symbols } from "./symbols.js";

/** Reads a grid of strings, and returns the builder that has its squares. It is a parameter so that a bundle can leave the formats out. */
export type TextReader = (grid: string | readonly string[], format: GridFormat, builder: GridBuilder) => GridBuilder;

export interface ReadResult extends ParsedGrid {
  /** The format that was given or recognised. */
  readonly format: GridFormat;
  /** Each distinct cell with its meaning, or undefined if it has none. Always given under `allowsUnknown`. */
  readonly cells?: ReadonlyMap<string, number | undefined>;
}

/** Reads the input's `grid`, as its options say. */
export function readGrid(readText: TextReader, input: NewMap, palette: Palette, settings: ReadSettings): ReadResult {
  const format = checkChoice(input.format ?? "AUTO", "format", GRID_FORMATS);
  const unlisted = isGiven(input.unlisted) ? checkChoice(input.unlisted, "unlisted", UNLISTED) : null;
  const numbersAreCosts = checkFlag(input.numbersAreCosts, "numbersAreCosts");
  const newBuilder = (): GridBuilder =>
    new GridBuilder(new Symbols(palette, { unlisted, numbersAreCosts }), { movement: input.movement, ...settings });

  const grid: unknown = input.grid;
  if (typeof grid === "string") return resultOf(readText(grid, format, newBuilder()));
  if (!Array.isArray(grid)) throw badField("grid", `is ${describe(grid)}, and must be a string or a list of rows`);
  if (grid.length === 0) throw emptyGridError();
  if (typeof grid[0] === "string") {
    const odd = grid.findIndex((line) => typeof line !== "string");
    if (odd >= 0) throw mixedRowsError(odd, grid[odd]);
    return resultOf(readText(grid as string[], format, newBuilder()));
  }
  if (format === "MOVING_AI" || format === "THIN_WALLS") {
    throw badField("format", msg`is ${term(format)}, so grid must be text and not lists of cells`);
  }

  const listsBit = palette.meaningOf("0") !== undefined || palette.meaningOf("1") !== undefined;
  const mayBeBits = !listsBit && !unlisted && !numbersAreCosts && !settings.allowsUnknown;
  const bits = mayBeBits ? readBits(grid, settings.limits.squares) : null;
  if (bits !== null) return Object.assign(bits, { format: "LIST" as const });
  const builder = newBuilder();
  readArrays(grid, builder);
  return resultOf(builder);
}

function resultOf(builder: GridBuilder): ReadResult {
  const { format, cells } = builder;
  return Object.assign(builder.finish(), { format, cells });
}
