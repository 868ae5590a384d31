import type { ParsedGrid } from "../../core/board/validate.js";
import { codePointOf } from "../../core/board/values.js";
import type { Sheet } from "./sheet.js";
import { isSpace, unitsOf } from "./source.js";
import { type Symbols, UNKNOWN } from "./symbols.js";

/** Whether the strings hold squares and nothing else. */
export function areStringRows(rows: readonly string[], symbols: Symbols): boolean {
  return rows.every(
    (row) => row !== "" && everyCharacter(row, (codePoint) => symbols.meaningOfSquare(codePoint) !== UNKNOWN),
  );
}

/**
 * Rows that quotes have marked out, so that none is a title and no space is indentation.
 * `starts` has the index of each in the text.
 */
export function readStringRows(rows: readonly string[], starts: readonly number[], sheet: Sheet): ParsedGrid {
  const { symbols } = sheet;
  const isSpaced =
    !symbols.inLegend(" ") && 2 * rows.filter(isSpacedOut).length > rows.length && rows.some(spellsOutSquares);
  const spacesAreOpen = symbols.inLegend(" ") || !rows.some((row) => row.includes("0"));

  rows.forEach((row, y) => {
    for (let index = 0, column = 0; index < row.length; column++) {
      const codePoint = codePointOf(row, index);
      const at = starts[y] + index;
      index += unitsOf(codePoint);
      if (isSpaced && column % 2 === 1) {
        if (!isSpace(codePoint))
          throw sheet.fault(at, `row ${y + 1} needs a space between squares, as the others have`);
      } else if (spacesAreOpen && isSpace(codePoint)) sheet.add(symbols.meaningOfSquare(codePoint), at);
      else sheet.addSymbol(codePoint, at);
    }
    sheet.endRow(starts[y] + row.length);
  });
  return sheet.finish();
}

function isSpacedOut(row: string): boolean {
  return row.length > 2 && everyCharacter(row, (codePoint, column) => isSpace(codePoint) === (column % 2 === 1));
}

/** A maze whose open squares are spaces has neither dots nor digits. */
function spellsOutSquares(row: string): boolean {
  return /[.\d]/.test(row);
}

function everyCharacter(row: string, test: (codePoint: number, column: number) => boolean): boolean {
  for (let index = 0, column = 0; index < row.length; column++) {
    const codePoint = codePointOf(row, index);
    if (!test(codePoint, column)) return false;
    index += unitsOf(codePoint);
  }
  return true;
}
