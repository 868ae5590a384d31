import type { Size } from "../../core/board/board.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { codePointOf } from "../../core/board/values.js";
import type { Sheet } from "./sheet.js";
import { afterBreak, endOfLine, isLineBreak, type Span, trim, unitsOf } from "./source.js";
import type { Symbols } from "./symbols.js";

/** A column of numbers as a spreadsheet saves it, which would also pass for rows of three characters. */
const DECIMAL_COLUMN = /^(?:[01]\.0(?:[\r\n]+|$)){1,64}/;

/**
 * Reads a rectangle of known symbols and nothing else, and gives null for any other text. It is tried first, so that a
 * board's own `rows` are never taken for another form, whatever commas, quotes or brackets its legend has.
 */
export function readBareRows(text: string, whole: Span, sheet: Sheet): ParsedGrid | null {
  const span = trim(text, whole, isLineBreak);
  const size = measure(text, span, sheet.symbols);
  if (size === null || isDecimalColumn(text, span, sheet.symbols)) return null;

  sheet.reserve(size.width, size.height);
  for (let start = span.start; start < span.end;) {
    const end = endOfLine(text, start);
    sheet.addRun(text, start, end);
    sheet.endRow(end);
    start = afterBreak(text, end);
  }
  return sheet.finish();
}

export function isDecimalColumn(text: string, { start, end }: Span, symbols: Symbols): boolean {
  const sample = text.slice(start, Math.min(end, start + 192));
  const matched = DECIMAL_COLUMN.exec(sample)?.[0].length ?? 0;
  return matched > 0 && matched >= Math.min(end - start, 180) && !symbols.inLegend(".");
}

function measure(text: string, { start, end }: Span, symbols: Symbols): Size | null {
  let width = 0;
  let height = 0;
  for (let at = start; at < end; at = afterBreak(text, at)) {
    let length = 0;
    for (; at < end; length++) {
      const codePoint = codePointOf(text, at);
      if (isLineBreak(codePoint)) break;
      if (!symbols.knows(codePoint)) return null;
      at += unitsOf(codePoint);
    }
    if (height++ === 0) width = length;
    if (length !== width) return null;
  }
  return width === 0 ? null : { width, height };
}
