import { OPEN, WALL } from "../../core/board/board.js";
import type { BoardLimits } from "../../core/limits.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import type { Palette } from "../../core/board/legend.js";
import { codePointOf, countOf, describe } from "../../core/board/values.js";
import { Sheet } from "./sheet.js";
import { afterBreak, faultAt, isEmpty, linesOf, type Span, textOf, trim, unitsOf } from "./source.js";
import { type Alphabet, Symbols } from "./symbols.js";

/** S is swamp here and G is ground. W is water, which cannot be entered from land. */
const MOVING_AI: Alphabet = {
  meanings: { ".": OPEN, G: OPEN, S: OPEN, "@": WALL, O: WALL, T: WALL, W: WALL },
  summary: "., G or S (open), @, O, T or W (wall) in a Moving AI map",
};

/** Two header lines running, so that a title such as "Width 5" is not taken for a header. */
const HEADER_START = /^[ \t]*(?:type[ \t]+\w+|(?:height|width)[ \t]+\S+)\s+(?:height|width|map)\b/im;
const HEADER_LINE = /^(?:map|type\s+\S+|(height|width)\s+(\S+))$/i;
/** How far into the text a header is looked for. */
const HEADER_REACH = 2048;

interface Header {
  readonly width: number;
  readonly height: number;
  readonly rowsStart: number;
}

/** Where a Moving AI header starts, or -1. */
export function findMovingAiHeader(text: string, { start, end }: Span): number {
  const offset = text.slice(start, Math.min(end, start + HEADER_REACH)).search(HEADER_START);
  return offset < 0 ? -1 : start + offset;
}

export function readMovingAi(text: string, span: Span, palette: Palette, limits: BoardLimits): ParsedGrid {
  const { width, height, rowsStart } = readHeader(text, span);
  const sheet = new Sheet(text, new Symbols(palette, MOVING_AI), limits);
  sheet.reserve(width, height);

  for (const line of linesOf(text, { start: rowsStart, end: span.end })) {
    const { start, end } = trim(text, line);
    if (start === end) continue;
    if (sheet.height === height)
      throw sheet.fault(start, `the header says height ${height}, but the map has more rows`);
    let at = start;
    while (at < end && sheet.column < width) {
      const codePoint = codePointOf(text, at);
      sheet.addSymbol(codePoint, at);
      at += unitsOf(codePoint);
    }
    if (at < end || sheet.column < width) {
      const found = at < end ? "is longer" : `has ${countOf(sheet.column, "square")}`;
      throw sheet.fault(at, `the header says width ${width}, but row ${sheet.height + 1} ${found}`);
    }
    sheet.endRow(end);
  }
  if (sheet.height < height) {
    throw sheet.fault(span.end, `the header says height ${height}, but the map has ${countOf(sheet.height, "row")}`);
  }
  return sheet.finish();
}

function readHeader(text: string, span: Span): Header {
  const sides = new Map<string, number>();
  for (const line of linesOf(text, span)) {
    const content = trim(text, line);
    if (isEmpty(content)) continue;
    const words = textOf(text, content);
    const [match, side, value] = HEADER_LINE.exec(words) ?? [];
    if (match === undefined) {
      throw faultAt(
        text,
        content.start,
        `the Moving AI header has ${describe(words)}, and needs type, height, width or map`,
      );
    }
    if (side !== undefined) {
      if (!/^0*[1-9]\d*$/.test(value)) {
        throw faultAt(text, content.start, `${side} is ${describe(value)}, and must be a whole number, 1 or more`);
      }
      sides.set(side.toLowerCase(), Number(value));
    } else if (match.toLowerCase() === "map") {
      const [width, height] = [sides.get("width"), sides.get("height")];
      if (width !== undefined && height !== undefined) return { width, height, rowsStart: afterBreak(text, line.end) };
      throw faultAt(
        text,
        content.start,
        `the Moving AI header has no ${width ? "height" : "width"}, and needs one before "map"`,
      );
    }
  }
  throw faultAt(text, span.end, 'the Moving AI header has no end, and needs the line "map" and then the rows');
}
