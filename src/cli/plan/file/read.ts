// Reads a list of agents: a Moving AI scenario, or a CSV of start x, start y, target x and target y.
import type { Size } from "../../../core/board/board.js";
import { countOf, describe } from "../../../core/board/values.js";
import { badInput } from "../../../core/errors.js";
import type { Agent } from "../../../core/plans/types.js";
import type { Dialect } from "../../../formats/read/csv.js";
import { COORDINATES, readHeader } from "./header.js";
import { badLine, countNumbers, type Row, splitRows, toNumber } from "./rows.js";

export interface ListedAgent extends Agent {
  readonly line: number;
  /** The size of the map that a scenario is for. Null in a CSV. */
  readonly mapSize: Size | null;
}

export interface ReadOptions {
  /** Whether a CSV's numbers are metres, and not squares. */
  readonly inMetres: boolean;
  readonly warn: (message: string) => void;
}

/** Where the agents are in a file. */
interface Table {
  /** The index of the first row that is an agent. */
  readonly top: number;
  /** The header, or a scenario's version. */
  readonly header?: Row;
  /** The column of each of COORDINATES. A scenario also has those of its map's size. */
  readonly columns: readonly number[];
  /** Why a row has the wrong cells, or null. */
  readonly findFault: (cells: readonly string[]) => string | null;
}

const FIELDS = [...COORDINATES, "the map's width", "the map's height"];
const USUAL_HEADER = `"${COORDINATES.join(",")}"`;
const VERSION = /^\W{0,9}version\W{1,9}\d/i;
/** A spreadsheet's error, such as #N/A, is no comment. */
const COMMENT = /^["'\s]*(#+(\s|$)|\/\/|```)/;
const MOST_TITLES = 64;

export function readAgents(text: string, { inMetres, warn }: ReadOptions): ListedAgent[] {
  const { rows, dialect } = splitRows(text);
  const table = findTable(rows, dialect);
  const { top, header, columns } = table;
  const end = rows.findLastIndex((row) => !isNote(row) && !isComment(row)) + 1;
  const data = rows.slice(top, end).filter((row) => !isComment(row));
  if (data.length === 0) throw noAgents();

  const isScenario = columns.length > COORDINATES.length;
  const readNumbers = numberReader(data, columns, inMetres && !isScenario);
  const agents = data.map((row) => {
    // The dialect removes a pair of quotes, so one that is left is not closed on its line.
    const isBroken = row.cells.some((cell) => /^"[^"]/.test(cell));
    const fault = isBroken
      ? "a quoted cell does not end on its line; remove the line break"
      : table.findFault(row.cells);
    if (fault !== null) throw badLine(row, fault);
    const [x, y, targetX, targetY, width, height] = readNumbers(row);
    const mapSize = isScenario ? { width, height } : null;
    return { start: { x, y }, target: { x: targetX, y: targetY }, line: row.line, mapSize };
  });

  for (const outside of [rows.slice(0, top), rows.slice(end)]) {
    const skipped = outside.filter((row) => row !== header && !isComment(row)).map(({ line }) => line);
    const lines =
      skipped.length === 1 ? `line ${skipped[0]}, which lists` : `lines ${skipped[0]} to ${skipped.at(-1)}, which list`;
    if (skipped.length > 0) warn(`skipped ${lines} no agent`);
  }
  if (header === undefined && ["0,1,2,3", "1,2,3,4"].includes(data[0].cells.join())) {
    warn(`line ${data[0].line} is read as an agent; if it numbers the columns, remove it`);
  }
  return agents;
}

function isComment({ text }: Row): boolean {
  return COMMENT.test(text);
}

/** A row of totals, or one cell of words, such as the date of an export. */
function isNote({ cells }: Row): boolean {
  const [first, ...others] = cells.filter(Boolean);
  return others.length === 0 ? /^\p{L}/u.test(first) : /^(grand |sub)?(totals?|sum)\b/i.test(first);
}

function noAgents(): Error {
  return badInput(`no line lists an agent; it must be a Moving AI scenario, or a CSV of ${USUAL_HEADER} in numbers`);
}

function findTable(rows: readonly Row[], dialect: Dialect): Table {
  const head = rows.slice(0, MOST_TITLES);
  for (const [index, header] of head.entries()) {
    if (!isComment(header) && countNumbers(header.cells) >= COORDINATES.length) break;
    const names = readHeader(header.text, dialect);
    if (names === null) continue;
    const { width, columns } = names;
    const findFault = ({ length }: readonly string[]): string | null =>
      length > width ? `there are ${length} cells, but the header on line ${header.line} has ${width}` : null;
    return { top: index + 1, header, columns, findFault };
  }
  // A first agent that has a mistake must not be taken for a title.
  const top = rows.findIndex((row) => {
    const numbers = countNumbers(row.cells);
    return (
      !isComment(row) &&
      (numbers >= COORDINATES.length || 2 * numbers > Math.max(2, row.cells.filter(Boolean).length - 1))
    );
  });
  if (top < 0) throw noAgents();
  const version = rows.slice(0, top).find(({ text }) => VERSION.test(text));
  return findScenario(rows[top], top, version) ?? findPlainTable(rows, top);
}

/** A row has a bucket, the map's name, its width and height, the coordinates and a length. The name may have spaces. */
function findScenario({ cells }: Row, top: number, version: Row | undefined): Table | null {
  const afterName = cells.length - 7;
  const fits = afterName >= 2 && Number.isNaN(toNumber(cells[afterName - 1]));
  if (!fits && (version === undefined || cells.length <= COORDINATES.length)) return null;
  const width = fits ? afterName : 2;
  const findFault = ({ length }: readonly string[]): string | null =>
    length === width + 7
      ? null
      : `there are ${countOf(length - width + 2, "field")}, and a line of a Moving AI scenario has 9`;
  return { top, header: version, columns: [2, 3, 4, 5, 0, 1].map((column) => width + column), findFault };
}

/** Without a header there must be four columns, since any other could be taken for a coordinate. */
function findPlainTable(rows: readonly Row[], top: number): Table {
  const filled = (cells: readonly string[]): number[] => cells.flatMap((cell, column) => (cell === "" ? [] : [column]));
  const columns = filled(rows[top].cells);
  const above = rows[top - 1];
  if (
    top > 0 &&
    !isComment(above) &&
    columns.every((column) => above.cells[column]) &&
    above.cells.length === rows[top].cells.length
  ) {
    const advice = `name the columns ${USUAL_HEADER}, in any order`;
    throw badLine(above, `the header ${describe(above.text)} does not say which column is which; ${advice}`);
  }
  function findFault(cells: readonly string[]): string | null {
    const { length } = filled(cells);
    if (length === COORDINATES.length) return null;
    const advice = length > COORDINATES.length ? "; with more columns, a header must name those four" : "";
    return `found ${countOf(length, "value")}, and an agent needs four: ${COORDINATES.join(", ")}${advice}`;
  }
  return { top, columns, findFault };
}

function numberReader(data: readonly Row[], columns: readonly number[], inMetres: boolean): (row: Row) => number[] {
  const hasPlainNumbers = data.some(({ cells }) => columns.some((column) => /^\d+$/.test(cells[column])));
  return (row) =>
    columns.map((column, field) => {
      const cell = row.cells[column] ?? "";
      const value = toNumber(cell);
      const refuse = (problem: string): Error =>
        badLine(row, `${FIELDS[field]} is ${cell === "" ? "empty" : describe(cell)}, ${problem}`);
      if (inMetres && Number.isFinite(value)) return value;
      if (hasPlainNumbers && /^[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) {
        throw refuse("which may be a decimal or have a thousands separator; write it as a plain whole number");
      }
      if (Number.isInteger(value)) return value;
      throw refuse(`and must be a ${inMetres ? "number of metres" : "whole number"}`);
    });
}
