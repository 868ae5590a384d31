// Mazes whose walls are lines between the squares. Each cell becomes one square, with `exits`.
import { OPEN, WALL } from "../../core/board/board.js";
import { BYTE, legendOption, type Palette } from "../../core/board/legend.js";
import { groundOf } from "../../core/board/terrain.js";
import { describe } from "../../core/board/values.js";
import { type Direction, DIRECTIONS } from "../../core/graph/movement.js";
import { msg, option } from "../../core/message.js";
import { type Block, emptyGridError, indentOf, isBlank, trimBlanks } from "./block.js";
import type { GridBuilder } from "./builder.js";

const HORIZONTAL = /[-_─━═]/;
const VERTICAL = /[|│┃║]/;
/** Where lines meet: "+" or a box-drawing character. Micromouse mazes have "o" or ".". */
const POST = /[+o.\u250c-\u254b\u2552-\u2570\u2574-\u257f]/;
/** Bits of a square's exits, in the order of DIRECTIONS. */
const UP = 1;
const RIGHT = 2;
const DOWN = 4;
const LEFT = 8;

/** Where the walls of the drawing can be. */
interface Lattice {
  /** The columns of the text that have vertical walls, and the lines that have horizontal ones. */
  readonly columns: readonly number[];
  readonly rows: readonly number[];
  readonly width: number;
  readonly height: number;
  /** An underscore is the wall below the cell that it is written in, so a row takes one line. */
  readonly hasUnderscores: boolean;
}

/** The lines of such a maze in a text, or null. Warns of the lines round it. */
export function findThinWalls(block: Block, builder: GridBuilder): Block | null {
  const { lines } = block;
  const top = lines.findIndex((line, y) => isOuterWall(line) || isUnderscoreTop(line, lines[y + 1]));
  if (top < 0) return null;
  const end = lines.findLastIndex((line) => isOuterWall(line) || /^\s*[|│┃║+]|_\|/.test(line)) + 1;
  if (!lines.slice(top + 1, end).some((line) => VERTICAL.test(line))) return null;
  if (builder.symbols.isListed(HORIZONTAL.exec(lines[top])?.[0] ?? "")) {
    builder.warn(
      block,
      top,
      msg`each character is read as a square; for one square a cell, give ${option("format", "THIN_WALLS")}`,
    );
    return null;
  }
  const stray = lines.findIndex((line, y) => y < top && /^\s*[|│┃║+]/.test(line) && !/\p{L}{2}/u.test(line));
  if (stray >= 0) throw block.error(stray, 0, "the maze must start with its top wall, such as +--+--+");
  builder.skipLines(block, 0, top, "which is above the maze");
  builder.skipLines(block, end, lines.length, "which is below the maze");
  return block.slice(top, end);
}

/** Whether a line can be the top or the bottom of the maze. */
function isOuterWall(line: string): boolean {
  const text = trimBlanks(line);
  const hasPosts = text.length > 2 && POST.test(text[0]) && POST.test(text[text.length - 1]);
  return hasPosts && /[-─━═]/.test(text) && !/\p{L}{2}/u.test(text);
}

function isUnderscoreTop(line: string, below = ""): boolean {
  return line.includes("_") && !/[^_ .]/.test(line) && below.includes("|");
}

export function readThinWalls(whole: Block, builder: GridBuilder): void {
  const isFilled = (line: string): boolean => !isBlank(line);
  if (!whole.lines.some(isFilled)) throw emptyGridError();
  const block = whole.slice(whole.lines.findIndex(isFilled), whole.lines.findLastIndex(isFilled) + 1);
  const lattice = findLattice(block);
  const { columns, rows, width, height, hasUnderscores } = lattice;
  builder.format = "THIN_WALLS";
  builder.reserve(width, height);

  const { exits, marks } = readWalls(block, lattice, builder);
  const { movement } = builder.settings;
  const { palette } = builder.symbols;
  const hasDiagonals = movement === "KING" || movement === "OCTILE";
  const codes = new Int16Array(1 << 16).fill(-1);
  let isFull = true;
  for (let y = 0; y < height; y++) {
    const top = rows[y] + 1;
    const bottom = rows[y + 1] + (hasUnderscores ? 1 : 0);
    for (let x = 0; x < width; x++) {
      const at = columns[x] + 1;
      let cell = marks.get(y * width + x) ?? "";
      builder.moveTo(block, top);
      for (let line = top; line < bottom; line++) {
        const text = block.lines[line].slice(at, columns[x + 1]);
        cell += (hasUnderscores ? text.replaceAll("_", "") : text).trim();
      }
      isFull &&= cell !== "";
      const meaning = cell === "" ? OPEN : builder.meaningOf(cell, at);
      const mask = exits[y * width + x] | (hasDiagonals ? diagonalExits(exits, lattice, x, y) : 0);
      const key = (mask << 8) | (meaning & BYTE);
      if (codes[key] < 0) {
        if (palette.describe(meaning).keep) {
          const cause = "each pattern of thin walls needs a symbol of its own";
          throw builder.error(at, `${describe(cell)} cannot be kept, because ${cause}; remove keep from its entry`);
        }
        codes[key] = codeWithExits(meaning & BYTE, mask, palette);
      }
      builder.addCell(cell, (meaning & ~BYTE) | codes[key], at);
    }
    builder.endRow(0);
  }
  if (isFull && exits.every((sides) => sides === 0)) {
    throw block.error(0, 0, "lines enclose every cell, so this is a table and not a maze; remove the lines");
  }
}

function findLattice(block: Block): Lattice {
  const { lines } = block;
  const left = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
  const hasUnderscores = isUnderscoreTop(lines[0], lines[1]);
  const marked = new Set([left]);
  const wallLines = new Set([0]);
  lines.forEach((line, y) => {
    const isWallLine = !hasUnderscores && (POST.test(line[left] ?? "") || /[-─━═](?!\d)/.test(line));
    if (isWallLine || hasUnderscores) wallLines.add(y);
    const marks = new RegExp(isWallLine ? `${VERTICAL.source}|${POST.source}` : VERTICAL, "g");
    while (marks.test(line)) marked.add(marks.lastIndex - 1);
  });
  if (hasUnderscores) for (const { index } of lines[0].matchAll(/(?<=_)[ .](?=_)/g)) marked.add(index);
  const [columns, rows] = [evenlySpaced(marked), evenlySpaced(wallLines)];
  const [width, height] = [columns.length - 1, rows.length - 1];
  const hasRoom = (places: number[]): boolean => places.every((place, index) => place !== places[index - 1] + 1);
  if (width * height < 2 || !hasRoom(columns) || !(hasUnderscores || hasRoom(rows))) {
    const walls = legendOption(...[..."+-|"].map((symbol) => ({ symbol, wall: true })));
    const advice = msg`draw them as in +--+--+, or make each character a square with ${walls}`;
    throw block.error(0, left, msg`the lines do not divide the maze into rows and columns of cells; ${advice}`);
  }
  const last = lines.length - 1;
  if (rows[height] !== last || !(hasUnderscores ? lines[last].includes("_") : isOuterWall(lines[last]))) {
    throw block.error(last, left, "the maze must end with its bottom wall; it may have been cut off");
  }
  const wide = lines.findIndex((line) => line.trimEnd().length > columns[width] + 1);
  if (wide >= 0) throw block.error(wide, columns[width] + 1, "this text is to the right of the maze; remove it");
  return { columns, rows, width, height, hasUnderscores };
}

/** The places in order. If all are multiples of one step apart, those that no wall marks are added. */
function evenlySpaced(marked: ReadonlySet<number>): number[] {
  const places = [...marked].sort((a, b) => a - b);
  const step = places.reduce((divisor, place) => gcd(divisor, place - places[0]), 0);
  if (step < 2) return places;
  return Array.from(
    { length: (places[places.length - 1] - places[0]) / step + 1 },
    (_, index) => places[0] + index * step,
  );
}

/** The open sides of each cell, and the marks such as S that stand in a gap of the outer wall, by the cell beside them. */
function readWalls(
  block: Block,
  lattice: Lattice,
  builder: GridBuilder,
): { exits: Uint8Array; marks: Map<number, string> } {
  const { columns, rows, width, height, hasUnderscores } = lattice;
  const exits = new Uint8Array(width * height);
  const marks = new Map<number, string>();

  /** `outerCell` is the cell beside this part of the outer wall, or -1 for an inner wall. */
  function isGap(y: number, at: number, end: number, wall: RegExp, outerCell: number): boolean {
    const text = block.lines[y].slice(at, end).trim();
    if (hasUnderscores && wall === HORIZONTAL) return !text.includes("_");
    if (text === "" || (hasUnderscores && (text === "_" || text === "."))) return true;
    if (wall.test(text[0]) && (text === text[0].repeat(text.length) || !/[^-─━═ ]/.test(text))) return false;
    if (outerCell < 0 || (builder.symbols.peek(text) ?? 0) <= BYTE) {
      throw block.error(y, at, `found ${describe(text)} between two cells, where there must be a wall or a gap`);
    }
    marks.set(outerCell, (marks.get(outerCell) ?? "") + text);
    builder.warn(block, y, `${describe(text)} is in the outer wall, and is read as marking the cell beside it`);
    return true;
  }

  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const [cell, at] = [y * width + x, columns[x]];
      const outerRowCell = y === 0 ? cell : y === height ? cell - width : -1;
      if (x < width && isGap(rows[y], at + 1, columns[x + 1], HORIZONTAL, outerRowCell)) {
        if (y < height) exits[cell] |= UP;
        if (y > 0) exits[cell - width] |= DOWN;
      }
      if (y < height && isGap(rows[y] + 1, at, at + 1, VERTICAL, x === 0 ? cell : x === width ? cell - 1 : -1)) {
        if (x < width) exits[cell] |= LEFT;
        if (x > 0) exits[cell - 1] |= RIGHT;
      }
    }
  }
  return { exits, marks };
}

/** A diagonal move is allowed where no wall touches the corner that it crosses. */
function diagonalExits(exits: Uint8Array, { width, height }: Lattice, x: number, y: number): number {
  const isClear = (left: number, top: number): number => {
    if (left < 0 || top < 0 || left + 1 >= width || top + 1 >= height) return 0;
    const [upperLeft, lowerRight] = [exits[top * width + left], exits[(top + 1) * width + left + 1]];
    return Number(((upperLeft & (RIGHT | DOWN)) | (lowerRight & (UP | LEFT))) === (UP | RIGHT | DOWN | LEFT));
  };
  return (isClear(x, y - 1) << 4) | (isClear(x, y) << 5) | (isClear(x - 1, y) << 6) | (isClear(x - 1, y - 1) << 7);
}

/** The byte for a square that is `code`, but can be left only in the directions of `mask`. */
function codeWithExits(code: number, mask: number, palette: Palette): number {
  if (code === WALL) return WALL;
  const ground = palette.groundAt(code);
  const { exits = DIRECTIONS } = ground;
  const isOpen = (direction: Direction, bit: number): boolean => (mask & (1 << bit)) !== 0 && exits.includes(direction);
  return palette.codeOfGround(groundOf({ ...ground, exits: DIRECTIONS.filter(isOpen) }));
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
