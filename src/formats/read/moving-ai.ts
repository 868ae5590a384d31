import { countOf, describe } from "../../core/board/values.js";
import { msg, option } from "../../core/message.js";
import { type Block, indentOf, locate, trimBlanks } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { type Alphabet, Symbols } from "./symbols.js";

/** S is swamp here and G is ground. W is water, which cannot be entered from land. */
const MOVING_AI: Alphabet = {
  open: ".GS",
  wall: "@OTW",
  start: "",
  target: "",
  summary: "., G or S (open), @, O, T or W (wall) in a Moving AI map",
};

/** Two header lines in a row, so that a title such as "Width 5" is not taken for a header. */
const HEADER_START = /^[ \t]*(?:type[ \t]+\w+|(?:height|width)[ \t]+\S+)\s+(?:height|width|map)\b/im;
const HEADER_LINE = /^(?:map|(type|height|width)\s+(\S+))$/i;
const HEADER_SEARCH_LENGTH = 2048;

/** The line on which a Moving AI header starts, or -1. */
export function findMovingAiHeader(block: Block): number {
  const head = block.head(HEADER_SEARCH_LENGTH);
  const index = head.search(HEADER_START);
  return index < 0 ? -1 : locate(head, index)[0];
}

export function readMovingAi(whole: Block, builder: GridBuilder): void {
  const { width, height, block } = readHeader(whole, builder);
  builder.format = "MOVING_AI";
  builder.symbols = new Symbols(builder.symbols.palette, builder.symbols.options, MOVING_AI);
  builder.reserve(width, height);

  block.lines.forEach((line, y) => {
    const [row, at] = [trimBlanks(line), indentOf(line)];
    if (row === "") return;
    builder.moveTo(block, y);
    if (builder.height === height)
      throw builder.error(at, `the header says height ${height}, but the map has more rows`);
    const length = builder.symbols.lengthOf(row);
    if (length !== width) {
      const found = length > width ? "is longer" : `has ${countOf(length, "square")}`;
      const message = `the header says width ${width}, but row ${builder.height + 1} ${found}`;
      throw builder.error(at + Math.min(row.length, width), message);
    }
    const space = builder.symbols.isListed(" ") ? -1 : row.search(/[ \xa0]/);
    if (space >= 0) throw builder.error(at + space, "a Moving AI map has no spaces; write an open square as a dot");
    builder.addCharacters(row, at);
    builder.endRow(line.length);
  });
  if (builder.height < height) {
    builder.moveTo(whole, whole.lines.length - 1);
    throw builder.error(
      Infinity,
      `the header says height ${height}, but the map has ${countOf(builder.height, "row")}`,
    );
  }
}

/** The size, and the lines below the header. */
function readHeader(block: Block, builder: GridBuilder): { width: number; height: number; block: Block } {
  const sides = new Map<string, number>();
  for (const [y, line] of block.lines.entries()) {
    const words = trimBlanks(line);
    if (words === "") continue;
    const error = (message: string): Error => block.error(y, indentOf(line), message);
    const [match, name, value] = HEADER_LINE.exec(words) ?? [];
    if (match === undefined) {
      throw error(`the Moving AI header has ${describe(words)}, and needs type, height, width or map`);
    } else if (name === undefined) {
      const [width, height] = [sides.get("width"), sides.get("height")];
      if (width !== undefined && height !== undefined) return { width, height, block: block.slice(y + 1) };
      throw error(`the Moving AI header has no ${width ? "height" : "width"}, and needs one before "map"`);
    } else if (name.toLowerCase() !== "type") {
      if (!/^0*[1-9]\d*$/.test(value))
        throw error(`${name} is ${describe(value)}, and must be a whole number, 1 or more`);
      sides.set(name.toLowerCase(), Number(value));
    } else if (value.toLowerCase() === "octile" && !builder.settings.movement) {
      builder.warn(
        block,
        y,
        msg`"type octile" does not set the movement; for diagonal moves, give ${option("movement", "OCTILE")}`,
      );
    }
  }
  const message = 'the Moving AI header has no end, and needs the line "map" and then the rows';
  throw block.error(block.lines.length - 1, Infinity, message);
}
