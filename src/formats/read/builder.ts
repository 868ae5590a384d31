import { OPEN, WALL } from "../../core/board/board.js";
import { type GridFormat, type NewMap, type Warning, warningAt } from "../../core/board/input.js";
import { BYTE, normalizeSymbol, START, TARGET } from "../../core/board/legend.js";
import type { ParsedGrid } from "../../core/board/validate.js";
import { codePointOf, countOf, describe } from "../../core/board/values.js";
import { badInput, PathboardError } from "../../core/errors.js";
import { type BoardLimits, checkSquareCount, formatCount, limitExceeded } from "../../core/limits.js";
import { type Message, msg } from "../../core/message.js";
import { formatPoint, type Point } from "../../core/point.js";
import { adviseOnUnknown, isTargetByDefault, warnOfMeaning, warnOfTargets } from "./advice.js";
import { type Block, emptyGridError, isBlank, unitsOf } from "./block.js";
import type { Symbols } from "./symbols.js";

const FIRST_CAPACITY = 64;
const MOST_REMEMBERED_CELLS = 65_536;
const MOST_SKIPS_REPORTED = 20;
const MOST_WARNINGS = 50;
/** It has room for every emoji. */
const LARGE_TABLE = 0x20000;
const NOT_SEEN = -1;

export interface ReadSettings {
  readonly limits: BoardLimits;
  /** The movement that the input asks for, if any. */
  readonly movement?: NewMap["movement"];
  /** Starts and targets are read as ordinary squares. */
  readonly ignoresEnds?: boolean;
  /** A cell with no meaning is read as an open square. */
  readonly allowsUnknown?: boolean;
  /** Told how each square is written. AUTO may read a text twice, and then starts again from square 0. */
  readonly onCell?: (cell: string, square: number) => void;
}

/** Collects the squares that a reader finds, row by row, and makes the checks that all formats share. */
export class GridBuilder {
  format: GridFormat = "ROWS";
  /** The length of the first row, once it has ended. */
  width = 0;
  /** The rows that have ended. */
  height = 0;
  readonly warnings: Warning[] = [];
  /** Each distinct cell so far, with its meaning. */
  readonly cells = new Map<string, number | undefined>();
  /** The same for cells of one code point, which a table finds faster. */
  private table = new Int16Array(128).fill(NOT_SEEN);
  private squares = new Uint8Array(0);
  private length = 0;
  private start: Point | null = null;
  private readonly targets: Point[] = [];
  private skips = 0;
  /** The line that is being read. There is none in a grid given as arrays. */
  private block: Block | null = null;
  private y = 0;
  /** The error for the first unknown cell. It waits, so that its advice can cover every unknown cell. */
  private unknown: PathboardError | null = null;
  /** How often each unknown cell has occurred. */
  private readonly unknownCounts = new Map<string, number>();
  /** The first G that is read as a target. It may be a ghost, a guard or grass instead. */
  private doubtfulTarget: { cell: string; line: number } | null = null;

  constructor(
    public symbols: Symbols,
    readonly settings: ReadSettings,
  ) {}

  /** The squares so far in the row that has not ended. */
  get column(): number {
    return this.length - this.width * this.height;
  }

  /** Says which line the next cells and errors are on. */
  moveTo(block: Block, y: number): void {
    this.block = block;
    this.y = y;
  }

  /** Allocates the memory for a board whose size is known. */
  reserve(width: number, height: number): void {
    checkSquareCount(width, height, this.settings.limits.squares);
    this.squares = new Uint8Array(width * height);
  }

  add(cell: string, at: number): void {
    this.addCell(cell, this.meaningOf(cell, at), at);
  }

  /** Adds a square for every `step`th character of `text`, which starts at `at`. */
  addCharacters(text: string, at: number, step = 1): void {
    if (this.settings.onCell !== undefined || !this.symbols.isPlain(text)) {
      this.symbols.split(text).forEach((character, x) => {
        if (x % step === 0) this.add(character, at);
        at += character.length;
      });
      return;
    }
    for (let index = 0; index < text.length;) {
      const code = codePointOf(text, index);
      const meaning = code < this.table.length ? this.table[code] : NOT_SEEN;
      this.addMeaning(meaning === NOT_SEEN ? this.learn(String.fromCodePoint(code), at + index) : meaning, at + index);
      index += unitsOf(code) + step - 1;
    }
  }

  meaningOf(cell: string, at: number): number {
    const code = cell.length === 1 ? cell.charCodeAt(0) : this.table.length;
    const meaning = code < this.table.length ? this.table[code] : (this.cells.get(cell) ?? NOT_SEEN);
    return meaning === NOT_SEEN ? this.learn(cell, at) : meaning;
  }

  isUnknown(cell: string): boolean {
    return this.unknownCounts.has(cell);
  }

  addCell(cell: string, meaning: number, at: number): void {
    this.addMeaning(meaning, at);
    this.settings.onCell?.(cell, this.length - 1);
  }

  /** The fast path for a row of numbers whose `bytes` are known. Returns where it stopped, at or after `x`. */
  addNumbers(row: ArrayLike<unknown>, x: number, bytes: Int16Array): number {
    const { squares } = this;
    const offset = this.length - x;
    for (const end = Math.min(row.length, squares.length - offset); x < end; x++) {
      const cell = row[x];
      const byte = typeof cell === "number" ? (bytes[cell] ?? NOT_SEEN) : NOT_SEEN;
      if (byte === NOT_SEEN) break;
      squares[offset + x] = byte;
    }
    this.length = offset + x;
    return x;
  }

  endRow(at: number, advice: Message = ""): void {
    if (this.height === 0) this.width = this.length;
    else if (this.column !== this.width) {
      const found = `row ${this.height + 1} has ${countOf(this.column, "square")}`;
      throw this.error(
        at,
        msg`${found}, but row 1 has ${formatCount(this.width)}; make every row the same length${advice}`,
      );
    }
    this.height++;
  }

  /** Throws the errors that wait for the end of the grid. */
  check(): this {
    if (this.unknown !== null) throw this.unknownError(this.unknown, true);
    if (this.length === 0) throw emptyGridError();
    return this;
  }

  finish(): ParsedGrid {
    const { width, height, length, start, targets } = this.check();
    const squares = length === this.squares.length ? this.squares : this.squares.slice(0, length);
    const walls = [...this.cells].filter(([, meaning]) => meaning === WALL).map(([cell]) => normalizeSymbol(cell));
    const { symbols } = this;
    const wallsAreOnes = !symbols.isListed("1") && walls.every((cell) => cell === "1" || cell === "true");
    const hasAllBytes = this.format !== "THIN_WALLS" && this.cells.size < MOST_REMEMBERED_CELLS;
    const inUse = hasAllBytes ? Array.from(this.cells.values(), (meaning) => (meaning ?? OPEN) & BYTE) : undefined;
    if (this.doubtfulTarget !== null && targets.length > 1) {
      this.addWarning(this.doubtfulTarget.line, warnOfTargets(this.doubtfulTarget.cell, targets.length));
    }
    const warnings = this.warnings.toSorted((a, b) => a.line - b.line);
    return { width, height, squares, inUse, start, targets, warnings, wallsAreOnes: wallsAreOnes && walls.length > 0 };
  }

  warn(block: Block, y: number, message: Message): void {
    this.addWarning(block.firstLine + y, message);
  }

  /** Warns that a line is left out of the board. */
  skip(block: Block, y: number, reason: Message): void {
    if (++this.skips > MOST_SKIPS_REPORTED + 1) return;
    const rest = this.skips > MOST_SKIPS_REPORTED ? " (further skipped lines are not reported)" : "";
    this.warn(block, y, msg`skipped ${describe(block.lines[y])}${rest}, ${reason}`);
  }

  /** Warns of each line from `start` to before `end` that is not blank. */
  skipLines(block: Block, start: number, end: number, reason: Message): void {
    for (let y = start; y < end; y++) if (!isBlank(block.lines[y])) this.skip(block, y, reason);
  }

  /** The error to throw at a place in the current line. An earlier unknown cell comes first, as the likely cause. */
  error(at: number, message: Message): PathboardError {
    if (this.unknown === null) return this.block?.error(this.y, at, message) ?? badInput(message);
    return this.unknownError(this.unknown, false);
  }

  /** "row 2, column 3 of the board", for the next square. */
  get place(): string {
    return `row ${this.height + 1}, column ${this.column + 1} of the board`;
  }

  private addMeaning(meaning: number, at: number): void {
    if (this.length === this.squares.length) this.grow();
    if (meaning > BYTE && !this.settings.ignoresEnds) this.markEnd(meaning, at);
    this.squares[this.length++] = meaning & BYTE;
  }

  private addWarning(line: number, message: Message): void {
    if (this.warnings.length < MOST_WARNINGS) this.warnings.push(warningAt(line, message));
  }

  private unknownError({ parts, position }: PathboardError, isComplete: boolean): PathboardError {
    const where = isComplete ? "" : ` up to row ${formatCount(this.height + 1)}`;
    return badInput(msg`${parts}; ${adviseOnUnknown(this.cells, this.unknownCounts, where, this.symbols)}`, {
      position,
    });
  }

  private learn(cell: string, at: number): number {
    const count = this.unknownCounts.get(cell);
    if (count !== undefined) {
      this.unknownCounts.set(cell, count + 1);
      return this.settings.allowsUnknown ? this.remember(cell, OPEN) : OPEN;
    }
    let meaning: number | undefined;
    try {
      meaning = this.symbols.meaningOf(cell);
    } catch (error) {
      throw error instanceof PathboardError ? this.error(at, error.parts) : error;
    }
    if (meaning === undefined && !this.settings.allowsUnknown) {
      this.unknown ??= this.error(at, `unknown symbol ${describe(cell)} in ${this.place}`);
    }
    if (this.cells.size < MOST_REMEMBERED_CELLS && !this.cells.has(cell)) {
      this.cells.set(cell, meaning);
      if (meaning === undefined) this.unknownCounts.set(cell, 1);
      const warning = warnOfMeaning(cell, meaning, this.symbols);
      const line = this.block === null ? this.height + 1 : this.block.firstLine + this.y;
      if (warning !== null) this.addWarning(line, warning);
      if (isTargetByDefault(cell, meaning, this.symbols)) this.doubtfulTarget ??= { cell, line };
    }
    return meaning === undefined ? OPEN : this.remember(cell, meaning);
  }

  private remember(cell: string, meaning: number): number {
    const code = codePointOf(cell);
    if (cell.length !== unitsOf(code) || code >= LARGE_TABLE) return meaning;
    if (code >= this.table.length) this.table = new Int16Array(LARGE_TABLE).fill(NOT_SEEN);
    return (this.table[code] = meaning);
  }

  private grow(): void {
    const limit = this.settings.limits.squares;
    if (this.length >= limit) {
      throw limitExceeded(`the grid has more than ${countOf(limit, "square")}`, limit, "MAX_SQUARES");
    }
    const larger = new Uint8Array(Math.min(limit, Math.max(FIRST_CAPACITY, 4 * this.length)));
    larger.set(this.squares);
    this.squares = larger;
  }

  private markEnd(meaning: number, at: number): void {
    const point = { x: this.column, y: this.height };
    if (meaning & START) {
      if (this.start !== null) {
        const found = `the grid has two starts, at ${formatPoint(this.start)} and ${formatPoint(point)}`;
        throw this.error(at, `${found}; keep one, or give the symbol another meaning in the legend`);
      }
      this.start = point;
    }
    const limit = this.settings.limits.listEntries;
    if (meaning & TARGET && this.targets.push(point) > limit) {
      throw limitExceeded(`the grid has more than ${countOf(limit, "target")}`, limit, "MAX_LIST_ENTRIES");
    }
  }
}
