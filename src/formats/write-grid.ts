// Writes a board's squares and ends as text or CSV.
import { type Board, FIRST_TERRAIN, hasEnds, OPEN, squareAt, WALL } from "../core/board/board.js";
import type { NewTerrain } from "../core/board/input.js";
import { BYTE, MAX_TERRAINS, spareSymbols, START, TARGET } from "../core/board/legend.js";
import { bytesIn } from "../core/board/squares.js";
import { type Ground, groundOf, needsSymbol, OPEN_GROUND } from "../core/board/terrain.js";

/** Symbols with no other meaning in a grid, a legend's text or a spreadsheet's formula. */
const SAFE_SYMBOL = /^(?![sSeEgG])[\p{L}~^%&$!?<>]$/u;

/** How a board is written, and the options that read it back. */
export interface Notation {
  /** The text for each meaning: a byte of `Board.squares`, with START or TARGET where an end is. */
  readonly cells: readonly string[];
  readonly legend: readonly NewTerrain[];
  readonly numbersAreCosts: boolean;
  /** The legend has no room for the terrain under some end. */
  readonly hidesTerrain: boolean;
}

/** One character a square. */
export function writeGridText(board: Board): string {
  return joinRows(writeCells(board, chooseNotation(board, "txt")), "");
}

/** 0 is open and 1 a wall, unless the board has costs. Then each number is a cost, and 0 is a wall. */
export function writeCsv(board: Board): string {
  const notation = chooseNotation(board, "csv");
  const rows = writeCells(board, notation);
  if (!notation.numbersAreCosts) return joinRows(rows, ",");
  // Costs such as 1, 2, 3, 4 along the top or down the side would look like a header or an index.
  if (isSequence(rows[0]) || isSequence(rows.map(([first]) => first))) rows[0][0] += ".0";
  // One column has no commas to show that 25 is one square.
  return joinRows(board.width === 1 ? rows.map(([cell]) => [`"${cell}"`]) : rows, ",");
}

export function chooseNotation(board: Board, format: "txt" | "csv"): Notation {
  const groundAt = (code: number): Ground =>
    code < FIRST_TERRAIN ? OPEN_GROUND : groundOf(board.legend[code - FIRST_TERRAIN]);
  const isOnlyCost = (code: number): boolean => !needsSymbol({ ...groundAt(code), cost: 1 });
  const used = terrainInUse(board);
  const numbersAreCosts = format === "csv" && used.some(isOnlyCost);
  const taken = new Set(board.legend.map(({ symbol }) => symbol));
  const spares = spareSymbols({ has: (symbol) => taken.has(symbol) || !SAFE_SYMBOL.test(symbol) });

  const cells: string[] = [];
  const legend: NewTerrain[] = [];
  [cells[OPEN], cells[WALL]] = format === "txt" ? [".", "#"] : numbersAreCosts ? ["1", "0"] : ["0", "1"];
  for (const code of used) {
    const terrain = board.legend[code - FIRST_TERRAIN];
    if (numbersAreCosts && isOnlyCost(code)) cells[code] = String(terrain.cost);
    else {
      cells[code] = SAFE_SYMBOL.test(terrain.symbol) ? terrain.symbol : spares.next().value;
      legend.push({ ...terrain, symbol: cells[code] });
    }
  }

  // An end on terrain needs an entry of its own, which counts as one more kind of terrain.
  let room = MAX_TERRAINS - used.length;
  let hidesTerrain = false;
  for (const meaning of [...new Set(meaningsOfEnds(board).values())].sort((a, b) => a - b)) {
    const [code, start, target] = [meaning & BYTE, (meaning & START) !== 0, (meaning & TARGET) !== 0];
    const letter = start ? "S" : "E";
    if (start !== target && (code === OPEN || (numbersAreCosts && isOnlyCost(code)))) {
      cells[meaning] = code === OPEN ? letter : `${letter}:${cells[code]}`;
      continue;
    }
    const fits = code === OPEN || room-- > 0;
    hidesTerrain ||= !fits;
    cells[meaning] = cells.includes(letter) ? spares.next().value : letter;
    const ground = groundOf({ ...(fits && groundAt(code)), keep: false });
    legend.push({ symbol: cells[meaning], ...ground, ...(start && { start }), ...(target && { target }) });
  }
  return { cells, legend, numbersAreCosts, hidesTerrain };
}

/** The bytes of the terrain that some square has, in the legend's order. */
export function terrainInUse({ squares, legend }: Board): number[] {
  if (squares === null || legend.length === 0) return [];
  return bytesIn(squares).filter((code) => code >= FIRST_TERRAIN);
}

/** By the index of each square that has an end. */
function meaningsOfEnds(board: Board): Map<number, number> {
  const meanings = new Map<number, number>();
  if (!hasEnds(board)) return meanings;
  [board.start, ...board.targets].forEach((end, index) => {
    const square = end.y * board.width + end.x;
    meanings.set(square, (meanings.get(square) ?? squareAt(board, end)) | (index === 0 ? START : TARGET));
  });
  return meanings;
}

function writeCells(board: Board, { cells }: Notation): string[][] {
  const { width, height } = board;
  const rows = Array.from({ length: height }, (_, y) => {
    const row = new Array<string>(width);
    for (let x = 0; x < width; x++) row[x] = cells[squareAt(board, { x, y })];
    return row;
  });
  for (const [square, meaning] of meaningsOfEnds(board))
    rows[Math.floor(square / width)][square % width] = cells[meaning];
  return rows;
}

function joinRows(rows: readonly string[][], separator: string): string {
  return rows.map((row) => `${row.join(separator)}\n`).join("");
}

/** Whether more than three whole numbers count up or down. */
function isSequence(cells: readonly string[]): boolean {
  const countsBy = (step: number): boolean =>
    cells.every((cell, place) => cell === `${parseInt(cells[0]) + step * place}`);
  return cells.length > 3 && (countsBy(1) || countsBy(-1));
}
