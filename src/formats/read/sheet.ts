import { OPEN } from "../../core/board/board.js";
import { badInput, type PathboardError } from "../../core/errors.js";
import { type BoardLimits, checkSquareCount, formatCount, limitExceeded } from "../../core/limits.js";
import { formatPoint, type Point } from "../../core/point.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { codePointOf, countOf, describe } from "../../core/board/values.js";
import { emptyGrid, faultAt, unitsOf } from "./source.js";
import { START, type Symbols, TARGET, UNKNOWN } from "./symbols.js";

const FIRST_CAPACITY = 64;

/**
 * Gathers the squares that a reader finds, row by row, and makes the checks that all formats share.
 * `at` is always an index into the text, which is null for a grid given as arrays.
 */
export class Sheet {
  /** The length of the first row, once it has ended. */
  width = 0;
  /** The rows that have ended. */
  height = 0;
  private squares = new Uint8Array(0);
  private length = 0;
  private start: Point | null = null;
  private readonly targets: Point[] = [];

  constructor(
    private readonly text: string | null,
    readonly symbols: Symbols,
    private readonly limits: BoardLimits,
  ) {}

  /** The squares so far in the row that has not ended. */
  get column(): number {
    return this.length - this.width * this.height;
  }

  /** Takes the memory for a board whose size is known. */
  reserve(width: number, height: number): void {
    checkSquareCount(width, height, this.limits.squares);
    this.squares = new Uint8Array(width * height);
  }

  addSymbol(codePoint: number, at: number): void {
    const meaning = this.symbols.meaningOf(codePoint);
    if (meaning === UNKNOWN) throw this.unknown(String.fromCodePoint(codePoint), at);
    this.add(meaning, at);
  }

  /** Adds a square for each character. */
  addRun(text: string, start: number, end: number): void {
    for (let at = start; at < end;) {
      const codePoint = codePointOf(text, at);
      this.addSymbol(codePoint, at);
      at += unitsOf(codePoint);
    }
  }

  add(meaning: number, at: number): void {
    if (this.length === this.squares.length) this.grow();
    this.squares[this.length] = meaning < 0 ? this.markEnd(meaning, at) : meaning;
    this.length++;
  }

  endRow(at: number): void {
    if (this.height === 0) this.width = this.length;
    else if (this.column !== this.width) {
      const found = `row ${this.height + 1} has ${countOf(this.column, "square")}`;
      throw this.fault(at, `${found}, but row 1 has ${formatCount(this.width)}; make every row the same length`);
    }
    this.height++;
  }

  finish(): ParsedGrid {
    const { width, height, length, start, targets } = this;
    if (length === 0) throw emptyGrid();
    const squares = length === this.squares.length ? this.squares : this.squares.slice(0, length);
    return { width, height, squares, start, targets };
  }

  /** The error for what stands where the next square should. */
  unknown(found: unknown, at: number): PathboardError {
    const place = `row ${this.height + 1}, column ${this.column + 1}`;
    const known = `${this.symbols.alphabet.summary}, or one character that the legend names`;
    const what = found === undefined ? "no symbol" : `unknown symbol ${describe(found)}`;
    return this.fault(at, `${what} in ${place} of the board; a square is ${known}`);
  }

  fault(at: number, message: string): PathboardError {
    return this.text === null ? badInput(message) : faultAt(this.text, at, message);
  }

  private grow(): void {
    const limit = this.limits.squares;
    if (this.length >= limit) {
      throw limitExceeded(`the grid has more than ${countOf(limit, "square")}`, limit, "MAX_SQUARES");
    }
    const larger = new Uint8Array(Math.min(limit, Math.max(FIRST_CAPACITY, 4 * this.length)));
    larger.set(this.squares);
    this.squares = larger;
  }

  private markEnd(meaning: number, at: number): number {
    const point = { x: this.column, y: this.height };
    if (meaning === START) {
      if (this.start !== null) {
        throw this.fault(
          at,
          `the grid has two starts, at ${formatPoint(this.start)} and ${formatPoint(point)}; keep one S`,
        );
      }
      this.start = point;
    } else if (meaning === TARGET && this.targets.push(point) > this.limits.listEntries) {
      const limit = this.limits.listEntries;
      throw limitExceeded(`the grid has more than ${countOf(limit, "target")}`, limit, "MAX_LIST_ENTRIES");
    }
    return OPEN;
  }
}
