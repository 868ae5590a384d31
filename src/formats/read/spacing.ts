import { WALL } from "../../core/board/board.js";
import { codePointOf } from "../../core/board/values.js";
import { isBlank, isEmpty, linesOf, type Span, trim, unitsOf } from "./source.js";
import { START, type Symbols, TARGET } from "./symbols.js";

const DIGIT_ONE = 49;

/** Where the characters of one line lie. Columns count from 0, and `right` is one past the last character. */
export interface RowShape {
  readonly line: Span;
  readonly left: number;
  readonly right: number;
  /** With the blanks at its end. */
  readonly length: number;
  readonly characters: number;
  /** Walls drawn with # or a symbol of the legend, not with the digit 1. */
  readonly walls: number;
  readonly startsWithWall: boolean;
  readonly endsWithWall: boolean;
  /** Whether it spells out a square that can be entered, as with . or 0. */
  readonly hasGround: boolean;
  /** Whether it has anything but starts and targets. */
  readonly hasScenery: boolean;
  /** The runs of blanks between its characters. */
  readonly gaps: number;
  readonly hasEvenGap: boolean;
}

/** What the lines have in common, from which the meaning of their spaces is judged. */
export interface Spacing {
  readonly rows: number;
  readonly left: number;
  readonly right: number;
  readonly first: RowShape;
  readonly last: RowShape;
  readonly hasWalls: boolean;
  readonly hasGround: boolean;
  readonly hasScenery: boolean;
  readonly rowsWithGaps: number;
  /** Rows of several characters, no two of which touch. */
  readonly rowsApart: number;
  /** Every character is an even number of columns from every other. */
  readonly onEvenColumns: boolean;
  readonly sameIndent: boolean;
  /** Equally long from the first character to the last. */
  readonly sameExtent: boolean;
  /** Equally long, blanks and all. */
  readonly sameLength: boolean;
}

export function* shapesOf(text: string, span: Span, symbols: Symbols): Generator<RowShape> {
  for (const line of linesOf(text, span)) {
    const content = trim(text, line);
    if (!isEmpty(content)) yield measureRow(text, line, content, symbols);
  }
}

function measureRow(text: string, line: Span, content: Span, symbols: Symbols): RowShape {
  const left = content.start - line.start;
  let [right, characters, walls, gap, gaps] = [left, 0, 0, 0, 0];
  let [startsWithWall, endsWithWall, hasGround, hasScenery, hasEvenGap] = [false, false, false, false, false];

  for (let at = content.start; at < content.end; right++) {
    const codePoint = codePointOf(text, at);
    at += unitsOf(codePoint);
    if (isBlank(codePoint)) {
      gap++;
      continue;
    }
    if (gap > 0) {
      gaps++;
      if (gap % 2 === 0) hasEvenGap = true;
      gap = 0;
    }
    const meaning = symbols.meaningOf(codePoint);
    endsWithWall = meaning === WALL && codePoint !== DIGIT_ONE;
    if (characters++ === 0) startsWithWall = endsWithWall;
    if (endsWithWall) walls++;
    if (meaning >= 0 && meaning !== WALL) hasGround = true;
    if (meaning !== START && meaning !== TARGET) hasScenery = true;
  }
  const length = right + line.end - content.end;
  return {
    line,
    left,
    right,
    length,
    characters,
    walls,
    startsWithWall,
    endsWithWall,
    hasGround,
    hasScenery,
    gaps,
    hasEvenGap,
  };
}

/** Null if every line is blank. */
export function surveySpacing(text: string, span: Span, symbols: Symbols): Spacing | null {
  let all: { -readonly [Key in keyof Spacing]: Spacing[Key] } | null = null;
  for (const row of shapesOf(text, span, symbols)) {
    all ??= nothingSeen(row);
    const { first } = all;
    const isApart = row.gaps === row.characters - 1;
    all.rows++;
    all.last = row;
    all.left = Math.min(all.left, row.left);
    all.right = Math.max(all.right, row.right);
    all.hasWalls ||= row.walls > 0;
    all.hasGround ||= row.hasGround;
    all.hasScenery ||= row.hasScenery;
    all.rowsWithGaps += row.gaps > 0 ? 1 : 0;
    all.rowsApart += row.gaps > 0 && isApart ? 1 : 0;
    all.onEvenColumns &&= isApart && !row.hasEvenGap && (row.left - first.left) % 2 === 0;
    all.sameIndent &&= row.left === first.left;
    all.sameExtent &&= row.right - row.left === first.right - first.left;
    all.sameLength &&= row.length === first.length;
  }
  return all;
}

function nothingSeen(first: RowShape): Spacing {
  const counts = { rows: 0, rowsWithGaps: 0, rowsApart: 0, hasWalls: false, hasGround: false, hasScenery: false };
  const agreements = { onEvenColumns: true, sameIndent: true, sameExtent: true, sameLength: true };
  return { first, last: first, left: first.left, right: first.right, ...counts, ...agreements };
}
