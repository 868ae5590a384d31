import { countOf } from "../../core/board/values.js";
import { faultAt, type Span } from "./source.js";
import { type RowShape, shapesOf, type Spacing } from "./spacing.js";
import type { Symbols } from "./symbols.js";

/** The columns of a wall that runs round a maze. It shows where the rows start and end, which spaces cannot. */
export interface Frame {
  readonly left: number;
  readonly right: number;
}

/** Null unless the maze has a wall round it, doors allowed. `step` is the columns from one square to the next. */
export function findFrame(text: string, span: Span, spacing: Spacing, step: number, symbols: Symbols): Frame | null {
  const { rows, first, last } = spacing;
  if (rows < 3 || !isWallRow(first, step) || !isWallRow(last, step)) return null;

  const counts = new Map<string, number>();
  for (const row of shapesOf(text, span, symbols)) {
    if (!row.startsWithWall || !row.endsWithWall) continue;
    const key = spacing.sameExtent ? "" : `${row.left} ${row.right}`;
    const count = (counts.get(key) ?? 0) + 1;
    if (2 * count > rows) return row;
    counts.set(key, count);
  }
  return null;
}

function isWallRow({ left, right, walls, startsWithWall, endsWithWall }: RowShape, step: number): boolean {
  return startsWithWall && endsWithWall && walls >= 3 && walls >= 0.75 * Math.ceil((right - left) / step);
}

/** Refuses a row that has lost or gained a character. One that ends early at a door has only been trimmed. */
export function checkFrame(text: string, span: Span, spacing: Spacing, frame: Frame, symbols: Symbols): void {
  let number = 0;
  for (const { line, left, right, length, startsWithWall, endsWithWall } of shapesOf(text, span, symbols)) {
    number++;
    const sticksOut = (startsWithWall && left < frame.left) || (endsWithWall && right > frame.right);
    // A door with a wall right behind it would lead nowhere.
    const hasNoDoor = number === 1 || number === spacing.rows || (endsWithWall && right === frame.right - 1);
    if (sticksOut || (length < frame.right && hasNoDoor)) {
      const found = `row ${number} has ${countOf(right - left, "character")} from column ${left + 1}`;
      const usual = `the wall round the maze has ${frame.right - frame.left} from column ${frame.left + 1}`;
      throw faultAt(text, line.end, `${found}, but ${usual}; mend it, or make every row the same length with spaces`);
    }
  }
}
