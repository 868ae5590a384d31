import { OPEN } from "../../core/board/board.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { codePointOf } from "../../core/board/values.js";
import { checkFrame, findFrame } from "./frame.js";
import type { Sheet } from "./sheet.js";
import {
  blankLineFault,
  isEmpty,
  isLineBreak,
  isSpace,
  linesOf,
  rowsOf,
  SPACE,
  type Span,
  textOf,
  trim,
  unitsOf,
} from "./source.js";
import type { Spacing } from "./spacing.js";

export const WAY_OUT = 'write open squares as ".", or give " " a cost of 1 in the legend to make every space a square';

/** The columns of the text that hold the board: from `left`, every `step`th, and `width` squares in all. */
interface Columns {
  readonly left: number;
  readonly step: number;
  /** A row is filled up to this with open squares, since editors trim the spaces at its end. */
  readonly width: number;
}

/** A maze whose walls are drawn with #, and in which a space is an open square. */
export function readSpaceMaze(text: string, span: Span, spacing: Spacing, sheet: Sheet): ParsedGrid {
  const { first, last, left, right, sameIndent, sameLength, sameExtent } = spacing;
  const step = spacing.onEvenColumns && spacing.rowsWithGaps > 0 ? 2 : 1;
  const frame = findFrame(text, span, spacing, step, sheet.symbols);

  if (frame !== null) {
    // Under solid walls at the top and the foot, rows of one length can differ only in their indentation.
    const isSolid = step === 2 || first.gaps + last.gaps === 0;
    if (isSolid && sameExtent && !sameLength)
      return readRows(text, indentedRows(text, span), { left: 0, step, width: 0 }, sheet);
    if (!sameLength) checkFrame(text, span, spacing, frame, sheet.symbols);
    return readRows(text, rowsOf(text, span), { left, step, width: Math.ceil((right - left) / step) }, sheet);
  }
  if (step === 2) {
    throw sheet.fault(first.line.start, `the spaces may part the squares or be open squares themselves; ${WAY_OUT}`);
  }
  // Indentation comes in twos and fours, so one space more is likely to be a column of the maze.
  if (left % 2 === 1 && text.charCodeAt(first.line.start + left - 1) === SPACE) {
    throw sheet.fault(
      first.line.start,
      `the space that starts each row may be indentation or open squares; ${WAY_OUT}`,
    );
  }
  const showsSpaces = spacing.rowsWithGaps > 0 || !sameIndent || sameLength;
  const width = sameLength ? first.length - left : showsSpaces && !spacing.hasGround ? right - left : 0;
  return readRows(text, openRows(text, span, spacing), { left, step, width }, sheet);
}

/** With a space in the legend, every space is a square, those that start a line too. */
export function readNamedSpaces(text: string, whole: Span, sheet: Sheet): ParsedGrid {
  const span = trim(text, whole, isLineBreak);
  let width = 0;
  for (const line of linesOf(text, span)) {
    let length = 0;
    for (let at = line.start; at < line.end; at += unitsOf(codePointOf(text, at))) length++;
    width = Math.max(width, length);
  }
  const padding = sheet.symbols.meaningOf(SPACE);
  return readRows(text, linesOf(text, span), { left: 0, step: 1, width }, sheet, padding);
}

function* indentedRows(text: string, span: Span): Generator<Span> {
  for (const line of rowsOf(text, span)) yield trim(text, line);
}

/** With no wall round the maze, a line of spaces that is as long as the others is a row of it. */
function* openRows(text: string, span: Span, { first, last, sameLength }: Spacing): Generator<Span> {
  for (const line of linesOf(text, span)) {
    const isInside = line.start >= first.line.start && line.start <= last.line.start;
    const isFullLength = line.end - line.start === first.length && /^[ \xa0]*$/.test(textOf(text, line));
    if (!isEmpty(trim(text, line)) || (isFullLength && (sameLength || isInside))) yield line;
    else if (isInside) throw blankLineFault(text, line.start);
  }
}

function readRows(
  text: string,
  rows: Iterable<Span>,
  { left, step, width }: Columns,
  sheet: Sheet,
  padding = OPEN,
): ParsedGrid {
  for (const line of rows) {
    const end = Math.max(trim(text, line, isSpace).end, line.start + left);
    for (let at = line.start + left; at < end;) {
      const codePoint = codePointOf(text, at);
      if (isSpace(codePoint)) sheet.add(padding, at);
      else sheet.addSymbol(codePoint, at);
      at += unitsOf(codePoint) + step - 1;
    }
    while (sheet.column < width) sheet.add(padding, end);
    sheet.endRow(end);
  }
  return sheet.finish();
}
