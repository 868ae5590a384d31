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

const readWith = (kind: string, reader: string): string =>
  `${kind}, and not a board as text; read it with "pathboard convert", or with ${reader} from "pathboard/maps"`;

/** Other kinds of file, by how they start. They are looked for only to explain an error. */
const OTHER_FILES: readonly (readonly [pattern: RegExp, explanation: string])[] = [
  [/\bluaversion\s*=/, "Tiled's Lua export, which is not read; save the map as TMX or JSON"],
  [/<map\s|"(?:tiledversion|tilewidth|tilesets|compressionlevel)"\s*:/, readWith("a Tiled map", "fromTiled")],
  [/"(?:__header__|jsonVersion)"\s*:/, readWith("an LDtk project", "fromLdtk")],
  [/^P[25]\s|^.PNG/, readWith("an image", "fromImage")],
  [/^P[1346]\s+[#\d]/, "a PBM or PPM image, which is not read; save it as a PNG or a PGM"],
  [/^(?:occupied_thresh|resolution):/m, readWith("a ROS map", "fromRosMap")],
  [/"grid"\s*:\s*"/, "the JSON of a whole board; parse it, and give its fields as the board"],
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
    const [, explanation] = OTHER_FILES.find(([pattern]) => pattern.test(text.slice(0, 4096))) ?? [];
    if (!(error instanceof PathboardError) || explanation === undefined) throw error;
    throw badInput(`the grid is ${explanation}`);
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
