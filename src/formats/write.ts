// Writes a board in the forms that can be read back.
import { type Board, type BoardMap, FIRST_TERRAIN, hasEnds, type Size } from "../core/board/board.js";
import type { NewBoard } from "../core/board/input.js";
import { spareSymbols } from "../core/board/legend.js";
import type { Rules } from "../core/board/rules.js";
import type { Terrain } from "../core/board/terrain.js";
import { defaultCorners } from "../core/graph/movement.js";
import { writeRows } from "./rows.js";

/** The input that makes this board again. A field that has its default value is left out, except `movement`. */
export function toNewBoard(board: BoardMap | Board): NewBoard {
  const { name, width, height, legend, movement, corners, offsets, wrap, links } = board;
  const rules: Required<Pick<NewBoard, keyof Rules>> = {
    movement,
    corners: corners === defaultCorners(movement) ? null : corners,
    offsets: movement === "CUSTOM" ? offsets : null,
    wrap: wrap === "NONE" ? null : wrap,
    links: links.length === 0 ? null : links,
    agentSize: board.agentSize,
    agentRadius: board.agentRadius,
    turnCost: board.turnCost,
    heading: board.heading,
    maxSteps: board.maxSteps,
    maxCost: board.maxCost,
  };
  const rows = writeRows(board);
  const input: NewBoard = {
    name,
    ...(rows === null ? { width, height } : { grid: rows.join("\n") }),
    legend: legend.length === 0 ? null : legend,
    ...rules,
    ...("start" in board && (hasEnds(board) ? { start: board.start, targets: board.targets } : { mapOnly: true })),
  };
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

/** The `NewBoard` as JSON, one field a line. */
export function writeJson(board: BoardMap | Board): string {
  const fields = Object.entries(toNewBoard(board)).map(([name, value]) => `  "${name}": ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}

/** The squares and the ends, one character each. The terrain's costs and the rules are not in it. */
export function writeGridText(board: Board): string {
  return writeGrid(board, ".", "#", "");
}

/** As `writeGridText`, with 0 for an open square and 1 for a wall. */
export function writeCsv(board: Board): string {
  return writeGrid(board, "0", "1", ",");
}

/** A distance field as CSV: one record for each row of the board, and an empty field where there is no path. */
export function writeDistancesCsv({ width, height }: Size, distances: Float64Array): string {
  const writeRow = (y: number): string =>
    distances
      .subarray(y * width, (y + 1) * width)
      .join(",")
      .replaceAll("Infinity", "");
  return Array.from({ length: height }, (_, y) => `${writeRow(y)}\n`).join("");
}

/** Symbols with no other meaning in a grid, a legend's text or a spreadsheet's formula. */
const SAFE_SYMBOL = /^(?![sSeEgG])[\p{L}~^%&$!?<>]$/u;

/** The legend with which to read back the text or the CSV. An unsafe symbol is replaced there by a safe one. */
export function gridLegend({ legend }: BoardMap): Terrain[] {
  const taken = new Set(legend.map(({ symbol }) => symbol));
  const spares = spareSymbols({ has: (symbol) => taken.has(symbol) || !SAFE_SYMBOL.test(symbol) });
  return legend.map((terrain) =>
    SAFE_SYMBOL.test(terrain.symbol) ? terrain : { ...terrain, symbol: spares.next().value },
  );
}

function writeGrid(board: Board, open: string, wall: string, separator: string): string {
  const { width, height, squares, start, targets, legend } = board;
  const symbols = [open, wall, ...gridLegend(board).map(({ symbol }) => symbol), "E", "S"];
  const target = FIRST_TERRAIN + legend.length;
  const cells = new Uint16Array(width * height);
  if (squares !== null) cells.set(squares);
  if (hasEnds(board)) {
    for (const { x, y } of targets) cells[y * width + x] = target;
    cells[start.y * width + start.x] = target + 1;
  }

  const row = new Array<string>(width);
  let text = "";
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) row[x] = symbols[cells[y * width + x]];
    text += `${row.join(separator)}\n`;
  }
  return text;
}
