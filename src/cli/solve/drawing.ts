// Draws a board as text: whole if it fits the terminal, and otherwise as a scaled overview.
import { stripVTControlCharacters } from "node:util";
import { type Board, WALL } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { drawText } from "../../formats/text.js";
import type { Screen } from "./terminal.js";

/** A larger board without walls is not drawn, since it would be pages of dots. */
const LONGEST_OPEN_SIDE = 100;
/** A taller drawing would push everything else out of the terminal's history. */
const MOST_ROWS_ON_SCREEN = 500;

/** The lines that show the board: whole in a pipe or a file, and scaled down on a screen that it would not fit. */
export function drawBoard(
  board: Board,
  path: readonly Point[],
  screen: Screen | null,
  stops: readonly Point[] = [],
): string[] {
  if (board.squares === null && Math.max(board.width, board.height) > LONGEST_OPEN_SIDE) return [];
  if (screen === null) return [drawText(board, path, { stops }).trimEnd(), ""];
  if (board.width <= screen.columns && board.height <= MOST_ROWS_ON_SCREEN) {
    const lines = drawText(board, path, { colour: screen.colour, stops }).trimEnd().split("\n");
    if (lines.every((line) => stripVTControlCharacters(line).length <= screen.columns)) return [...lines, ""];
  }
  return [...drawOverview(board, path, screen, stops), ""];
}

/** What the screen shows along one axis: `cells` characters of `scale` squares each, from the square `first`. */
interface Span {
  readonly first: number;
  readonly cells: number;
  readonly scale: number;
}

/** From no walls to all walls. */
const SHADES = [" ", "░", "▒", "▓", "█"];
const COLOURS: Readonly<Record<string, string>> = { S: "1;32", E: "1;31", "*": "1;36" };
/** Left free for the caption, the answer and the prompt. */
const RESERVED_ROWS = 6;
const MIN_ROWS = 12;

/** The part of the board around the path and the ends, at the largest scale that fits the screen. */
export function drawOverview(
  board: Board,
  path: readonly Point[],
  screen: Screen,
  stops: readonly Point[] = [],
): string[] {
  const [across, down] = frame(board, path.length > 0 ? path.concat(stops) : [board.start, ...board.targets], screen);
  const cells = Array.from({ length: down.cells }, (_, row) =>
    Array.from({ length: across.cells }, (_, column) =>
      shade(board, across.first + column * across.scale, down.first + row * down.scale, across.scale, down.scale),
    ),
  );
  const locate = ({ x, y }: Point): [row: string[], column: number] => [
    cells[Math.floor((y - down.first) / down.scale)] ?? [],
    Math.floor((x - across.first) / across.scale),
  ];
  const mark = (points: readonly Point[], symbol: string): void => {
    for (const [row, column] of points.map(locate)) if (column in row) row[column] = symbol;
  };
  mark(path, "*");
  mark(board.targets, "E");
  mark([board.start], "S");
  stops.map(locate).forEach(([row, column], index) => {
    const digits = [...String(index + 1)];
    const first = Math.min(column, row.length - digits.length);
    // A stop keeps its E if its number would hide another mark, or run into another number.
    const covered = row.slice(first, first + digits.length).join("");
    const around = row.slice(Math.max(0, first - 1), first + digits.length + 1).join("");
    if (!/S|E.*E/.test(covered) && !/\d/.test(around)) row.splice(first, digits.length, ...digits);
  });
  const paint = (text: string): string => (screen.colour ? `\x1b[${COLOURS[text] ?? COLOURS.E}m${text}\x1b[0m` : text);

  const range = ({ first, cells, scale }: Span, side: number): string =>
    `${first}–${Math.min(side, first + cells * scale) - 1}`;
  const part = `x ${range(across, board.width)}, y ${range(down, board.height)}`;
  const caption = `${part}, ${across.scale}×${down.scale} squares a character (--out saves a picture)`;
  return [
    ...cells.map((row) =>
      row
        .join("")
        .trimEnd()
        .replace(/[SE*]|\d+/g, paint),
    ),
    caption,
  ];
}

function frame(board: Board, points: readonly Point[], screen: Screen): [Span, Span] {
  const rows = Math.max(MIN_ROWS, screen.rows - RESERVED_ROWS);
  const [left, right] = extent(points, "x");
  const [top, bottom] = extent(points, "y");
  const neededAcross = Math.ceil((right - left + 1) / screen.columns);
  const neededDown = Math.ceil((bottom - top + 1) / rows);
  // A character is about twice as tall as it is wide. Shapes keep their proportions unless every square can be shown.
  const scaleDown = neededAcross === 1 && neededDown === 1 ? 1 : Math.max(2 * neededAcross, neededDown);
  return [
    centre(left, right, board.width, screen.columns, Math.ceil(scaleDown / 2)),
    centre(top, bottom, board.height, rows, scaleDown),
  ];
}

function extent(points: readonly Point[], axis: "x" | "y"): [number, number] {
  return [
    points.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    points.reduce((most, point) => Math.max(most, point[axis]), 0),
  ];
}

function centre(low: number, high: number, side: number, room: number, scale: number): Span {
  const cells = Math.min(room, Math.ceil(side / scale));
  const first = Math.ceil((low + high + 1 - cells * scale) / 2);
  return { first: Math.max(0, Math.min(first, side - cells * scale)), cells, scale };
}

function shade({ width, height, squares }: Board, left: number, top: number, across: number, down: number): string {
  const right = Math.min(width, left + across);
  const bottom = Math.min(height, top + down);
  let walls = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) if (squares?.[y * width + x] === WALL) walls++;
  }
  return SHADES[Math.round((walls / ((right - left) * (bottom - top))) * (SHADES.length - 1))];
}
