import type { ParsedGrid } from "../../core/board/validate.js";
import { isDecimalColumn } from "./bare-rows.js";
import type { Sheet } from "./sheet.js";
import { emptyGrid, isBlank, isLineBreak, rowsOf, SPACE, type Span, trim } from "./source.js";
import { readNamedSpaces, readSpaceMaze, WAY_OUT } from "./space-maze.js";
import { type Spacing, surveySpacing } from "./spacing.js";
import { readTable } from "./table.js";
import { withoutTitles } from "./titles.js";

/** Rows of characters. A space in them may be indentation, may part two squares, or may be a square itself. */
export function readCharacters(text: string, whole: Span, sheet: Sheet): ParsedGrid {
  const { symbols } = sheet;
  const span = withoutTitles(text, whole, symbols);
  if (symbols.inLegend(" ")) return readNamedSpaces(text, span, sheet);

  const spacing = surveySpacing(text, span, symbols);
  if (spacing === null) throw emptyGrid();
  if (areEndsAdrift(spacing)) {
    throw sheet.fault(spacing.first.line.start, `with no wall, the spaces may or may not be open squares; ${WAY_OUT}`);
  }
  const content = trim(text, span, (code) => isBlank(code) || isLineBreak(code));
  if (isSpacedOut(spacing) || isDecimalColumn(text, content, symbols)) return readTable(text, span, SPACE, sheet);
  if (mayHaveOpenSpaces(spacing)) return readSpaceMaze(text, span, spacing, sheet);

  for (const line of rowsOf(text, span)) {
    const { start, end } = trim(text, line);
    sheet.addRun(text, start, end);
    sheet.endRow(end);
  }
  return sheet.finish();
}

/** Nothing but ends, further apart than one space would put them. */
function areEndsAdrift({ hasScenery, sameIndent, sameExtent, first }: Spacing): boolean {
  return !hasScenery && (!sameIndent || !sameExtent || first.right - first.left > first.characters + first.gaps);
}

/** Most rows decide, so that one damaged row is reported and cannot change how the others are read. */
function isSpacedOut({ rows, rowsApart, rowsWithGaps, hasWalls, hasGround }: Spacing): boolean {
  return hasWalls ? hasGround && 2 * rowsApart >= rows : 2 * rowsWithGaps >= rows;
}

function mayHaveOpenSpaces({
  hasWalls,
  hasGround,
  rowsWithGaps,
  sameIndent,
  sameLength,
  sameExtent,
}: Spacing): boolean {
  if (!hasWalls) return false;
  // Where open squares are spelt out, uneven indentation alone does not make spaces squares too.
  return !hasGround || rowsWithGaps > 0 || (sameLength && !(sameIndent && sameExtent));
}
