// Chooses the reader for a grid that is given as text, or as a list of strings.
import type { GridFormat } from "../../core/board/input.js";
import { badInput, PathboardError } from "../../core/errors.js";
import { readAnyFormat } from "./auto/format.js";
import { type Block, splitLines } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { readCsv } from "./csv.js";
import { readList } from "./list.js";
import { readMovingAi } from "./moving-ai.js";
import { readRows, readStrings } from "./rows.js";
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

/** A list of strings is the rows themselves, or else the lines of a text. */
export function readText(grid: string | readonly string[], format: GridFormat, builder: GridBuilder): GridBuilder {
  const mayBeRows = typeof grid !== "string" && (format === "AUTO" || format === "LIST");
  if (mayBeRows && readStrings(grid, builder)) return builder;
  const text = typeof grid === "string" ? grid : grid.join("\n");
  const block = splitLines(text, builder.settings.limits);
  try {
    if (format === "AUTO") return readAnyFormat(block, builder).check();
    READERS[format](block, builder);
    if (format === "ROWS" || format === "CSV") warnOfEmptyLines(block, builder);
    return builder.check();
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
