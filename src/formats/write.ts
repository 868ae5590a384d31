// Writes a board as the input that makes it again, and a distance field as CSV.
import { type Board, type BoardMap, hasEnds, type Size } from "../core/board/board.js";
import type { NewBoard } from "../core/board/input.js";
import type { Rules } from "../core/board/rules.js";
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

/** A distance field as CSV: one record for each row of the board, and an empty field where there is no path. */
export function writeDistancesCsv({ width, height }: Size, distances: Float64Array): string {
  const writeRow = (y: number): string =>
    distances
      .subarray(y * width, (y + 1) * width)
      .join(",")
      .replaceAll("Infinity", "");
  return Array.from({ length: height }, (_, y) => `${writeRow(y)}\n`).join("");
}
