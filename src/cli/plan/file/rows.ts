// Splits a file of agents into rows of cells, and reads their numbers.
import { badInput, type PathboardError } from "../../../core/errors.js";
import { DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { splitLines } from "../../../formats/read/block.js";
import { Dialect, readSeparatorLine } from "../../../formats/read/csv.js";
import { NUMBER } from "../../solve/flags.js";

/** A line that is not empty. Its cells end with the last that holds something. */
export interface Row {
  readonly line: number;
  readonly text: string;
  readonly cells: readonly string[];
}

export const DIALECTS = ["\t", ";", ",", "|", " "].map(dialectOf);
const SAMPLE_LINES = 64;

function dialectOf(delimiter: string): Dialect {
  return new Dialect(delimiter, { isListed: () => false });
}

export function splitRows(text: string): { rows: Row[]; dialect: Dialect } {
  const whole = splitLines(text, DEFAULT_BOARD_LIMITS);
  const named = readSeparatorLine(whole);
  const { lines, firstLine } = named?.body ?? whole;
  const dialect = named === null ? findDialect(lines) : dialectOf(named.delimiter);
  const rows = lines.flatMap((text, index) => {
    const cells = text === "" ? [] : dialect.split(text).map((cell) => cell.trim());
    const length = cells.findLastIndex(Boolean) + 1;
    return length === 0 ? [] : [{ line: firstLine + index, text, cells: cells.slice(0, length) }];
  });
  return { rows, dialect };
}

/** The one that finds the most numbers. A tab or a semicolon that separates them all is preferred to a decimal comma. */
function findDialect(lines: readonly string[]): Dialect {
  const sample = lines.filter((line) => /\d/.test(line)).slice(0, SAMPLE_LINES);
  const scores = DIALECTS.map((dialect) =>
    sample.reduce((sum, line) => sum + Math.min(4, countNumbers(dialect.split(line))), 0),
  );
  return DIALECTS[scores.indexOf(Math.max(...scores))];
}

/** NaN unless the cell is a number. Its decimal mark may be a comma. */
export function toNumber(cell: string): number {
  const text = cell
    .normalize("NFKC")
    .replace(/(?<=\d),(?=\d)/, ".")
    .replace("\u2212", "-");
  return text.length < 100 && NUMBER.test(text) ? Number(text) : NaN;
}

export function countNumbers(cells: readonly string[]): number {
  return cells.filter((cell) => !Number.isNaN(toNumber(cell))).length;
}

export function badLine({ line }: Row, problem: string): PathboardError {
  return badInput(`line ${line}: ${problem}`, { position: { line } });
}
