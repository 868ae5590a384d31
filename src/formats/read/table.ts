import { OPEN, WALL } from "../../core/board/board.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { meaningOfCell } from "./cell.js";
import type { Sheet } from "./sheet.js";
import { emptyGrid, rowsOf, type Span } from "./source.js";
import { readStringRows } from "./string-rows.js";
import { type Symbols, UNKNOWN } from "./symbols.js";
import { Cells } from "./table-cells.js";
import { type Body, findBody } from "./table-labels.js";

/** A range of columns. `right` is one past the last. */
interface Columns {
  readonly left: number;
  readonly right: number;
}

interface Survey {
  /** The columns in which some cell holds something. */
  readonly filled: Columns;
  /** The cells in the shortest row. */
  readonly fewestCells: number;
  /** Whether open squares are spelt out, as 0 or otherwise. */
  readonly hasOpen: boolean;
  readonly hasUnknown: boolean;
}

/** Cells parted by commas, semicolons, tabs or runs of spaces. An empty one inside the board is open. */
export function readTable(text: string, span: Span, delimiter: number, sheet: Sheet): ParsedGrid {
  const { symbols } = sheet;
  const cells = new Cells(text, delimiter, !symbols.inLegend('"') && !symbols.inLegend("'"));
  const body = findBody(cells, span, symbols);
  if (body === null) throw emptyGrid();
  const survey = surveyCells(cells, body, symbols);
  if (survey.hasUnknown && survey.filled.right - survey.filled.left === 1) {
    return readRowsInCells(cells, body, survey.filled.left, sheet);
  }

  const { left, right } = chooseColumns(cells, body, survey, sheet);
  for (const line of rowsOf(text, body, cells.isPadding)) {
    for (cells.open(line); cells.next() && cells.column < right;) {
      if (cells.column < left) continue;
      const meaning = cells.isEmpty ? OPEN : meaningOfCell(text, cells.start, cells.end, symbols);
      if (meaning === UNKNOWN) throw sheet.unknown(cells.content, cells.start);
      sheet.add(meaning, cells.start);
    }
    sheet.endRow(line.end);
  }
  return sheet.finish();
}

function surveyCells(cells: Cells, body: Body, symbols: Symbols): Survey {
  let [left, right, fewestCells] = [Number.MAX_SAFE_INTEGER, 0, Number.MAX_SAFE_INTEGER];
  let [hasOpen, hasUnknown] = [false, false];
  for (const line of rowsOf(cells.text, body, cells.isPadding)) {
    for (cells.open(line); cells.next();) {
      if (cells.isEmpty || cells.column < body.left) continue;
      if (cells.column < left) left = cells.column;
      if (cells.column >= right) right = cells.column + 1;
      const meaning = meaningOfCell(cells.text, cells.start, cells.end, symbols);
      if (meaning === OPEN) hasOpen = true;
      if (meaning === UNKNOWN) hasUnknown = true;
    }
    fewestCells = Math.min(fewestCells, cells.column + 1);
  }
  return { filled: { left, right }, fewestCells, hasOpen, hasUnknown };
}

/** Empty columns at the sides are a spreadsheet's padding, unless empty cells are how this board writes open squares. */
function chooseColumns(cells: Cells, body: Body, { filled, fewestCells, hasOpen }: Survey, sheet: Sheet): Columns {
  if (hasOpen) return filled;
  const whole = { left: body.left, right: Math.max(filled.right, fewestCells) };
  const left = filled.left > whole.left && isWalled(cells, body, filled.left, sheet.symbols) ? filled.left : whole.left;
  const right =
    filled.right < whole.right && isWalled(cells, body, filled.right - 1, sheet.symbols) ? filled.right : whole.right;
  if (left < filled.left && body.isInset && body.left === 0) {
    const advice = "write 0 in the open squares, or move the board to the first column";
    throw sheet.fault(body.start, `the empty first column may be a margin or open squares; ${advice}`);
  }
  return { left, right };
}

/** Whether a column is a side of a wall round the board: walls at its ends, and at most one door. */
function isWalled(cells: Cells, body: Body, column: number, symbols: Symbols): boolean {
  let [rows, doors, endsWithWall] = [0, 0, false];
  for (const line of rowsOf(cells.text, body, cells.isPadding)) {
    for (cells.open(line); cells.column < column;) if (!cells.next()) return false;
    endsWithWall = meaningOfCell(cells.text, cells.start, cells.end, symbols) === WALL;
    if (!endsWithWall && (rows === 0 || ++doors > 1)) return false;
    rows++;
  }
  return endsWithWall && rows >= 3;
}

/** One column of cells, each of which holds a whole row. */
function readRowsInCells(cells: Cells, body: Body, column: number, sheet: Sheet): ParsedGrid {
  const rows: string[] = [];
  const starts: number[] = [];
  for (const line of rowsOf(cells.text, body, cells.isPadding)) {
    cells.open(line);
    while (cells.column < column && cells.next());
    rows.push(cells.content);
    starts.push(cells.start);
  }
  return readStringRows(rows, starts, sheet);
}
