// Reads the cell values of an Excel workbook. read-excel-file has no limits, so it gets only parts that are checked here.
import { Unzip, type UnzipDecoder, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../core/limits.js";
import { checkLimit, damaged, decoding, listValues } from "./checks.js";
import { inflate } from "./decompress.js";
import type { Table } from "./kind.js";
import { visitXml } from "./xml.js";

/** About 1,500,000 cells. */
const MOST_BYTES = 50e6;
/** Each sheet, style and relationship becomes an object. Excel allows 65,490 styles. */
const MOST_DEFINITIONS = 500_000;
const [LAST_ROW, LAST_COLUMN] = [1_048_576, 16_384];
const NEEDED_PART = /^xl\/(?:workbook|styles|sharedStrings|worksheets\/[^/]+)\.xml$|^xl\/_rels\/workbook\.xml\.rels$/i;
const ADVICE = "; save the sheet as CSV";

/** What checking a workbook's parts finds. */
interface Survey {
  /** The cells of the rectangles from A1 that hold the sheets' values. */
  cells: number;
  rows: number;
  definitions: number;
  hasMergedCells: boolean;
  hasColours: boolean;
  /** A cell without a value is saved only if it has a style. */
  hasStyledBlanks: boolean;
}

/** The first sheet that has a table, as text with tabs between its cells. A line is a row of the sheet. */
export async function readXlsx(bytes: Uint8Array): Promise<Table> {
  const parts = decoding("zip file", () => unzipParts(bytes));
  if (!("xl/workbook.xml" in parts)) {
    throw badInput("the file is a zip archive, but not an Excel workbook; give an .xlsx, .npy or CSV file");
  }
  const survey = {
    cells: 0,
    rows: 0,
    definitions: 0,
    hasMergedCells: false,
    hasColours: false,
    hasStyledBlanks: false,
  };
  for (const part of Object.values(parts)) checkPart(new TextDecoder().decode(part), survey);
  const workbook = await readWorkbook(zipSync(parts, { level: 0 }).buffer, { trim: false }).catch((error: unknown) => {
    throw damaged("workbook", error);
  });

  const sheets = workbook.filter(({ data }) => data.length > 0);
  // A cover sheet has only a line or a column of text.
  const first = sheets.find(({ data }) => data.length > 1 && data[0].length > 1) ?? sheets.at(0);
  const others = sheets.filter((sheet) => sheet !== first);
  if (first === undefined)
    throw badInput(
      "no cell of the workbook has a value, and colours are not read; type a symbol, such as 1, in each wall",
    );
  const warnings = [];
  if (others.length > 0)
    warnings.push(
      `read only the sheet ${describe(first.sheet)}, and skipped ${listValues(others.map(({ sheet }) => sheet))}`,
    );
  if (survey.hasMergedCells)
    warnings.push("of merged cells, only the upper left one has the value, and the others are empty");
  if (survey.hasColours && survey.hasStyledBlanks)
    warnings.push("colours are not read, so a coloured cell without a value is an empty cell");

  // Many cells can share one long string.
  let length = 0;
  const write = (cell: unknown): string => {
    if (typeof cell !== "string") return cell === null ? "" : JSON.stringify(cell);
    checkLimit("the sheet has", (length += cell.length), "characters", MOST_BYTES, "fileSize");
    const text = cell.replace(/[\t\r\n\u2028]/g, " ");
    return /^\s*["']/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return { grid: first.data.map((row) => row.map(write).join("\t")).join("\n"), warnings };
}

/** The sizes that a zip file declares may be false, so the bytes are counted as they are inflated. */
function unzipParts(bytes: Uint8Array): Record<string, Uint8Array> {
  const parts: Record<string, Uint8Array> = {};
  let length = 0;
  const count = (chunk: Uint8Array): void =>
    checkLimit("unzipped, the workbook has", (length += chunk.length), "bytes", MOST_BYTES, "fileSize", ADVICE);
  const unzip = new Unzip((file) => {
    if (!NEEDED_PART.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, data, isLast) => {
      if (error !== null) throw error;
      if (!isLast && data.length > 0) throw new Error("it ends too early");
      const add = (chunk: Uint8Array): void => {
        count(chunk);
        chunks.push(chunk);
      };
      if (file.compression === 0) add(data);
      else inflate("deflate", data, add);
      parts[file.name] = concatenate(chunks);
    };
    file.start();
  });
  unzip.register(StillDeflated);
  unzip.push(bytes, true);
  return parts;
}

/** Hands on a deflated part as it is. fflate's own decoder would inflate all of it at once. */
class StillDeflated implements UnzipDecoder {
  static readonly compression = 8;
  ondata!: UnzipDecoder["ondata"];
  push(data: Uint8Array, isLast: boolean): void {
    this.ondata(null, data as Uint8Array<ArrayBuffer>, isLast);
  }
}

function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) whole.set(chunk, (at += chunk.length) - chunk.length);
  return whole;
}

/** Refuses a far cell before the rectangle up to it is filled, and a cell that would be taken for an empty one. */
function checkPart(xml: string, survey: Survey): void {
  let [width, height, lastRow, row, column] = [0, 0, 0, 0, 0];
  let [name, type, hasFormula, hasValue, isInValue] = ["", "", false, false, false];
  const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  visitXml(xml, {
    open(fullTag, { r, t = "", patternType }) {
      const tag = withoutPrefix(fullTag);
      if (tag === "row") row = Number(r ?? lastRow + 1);
      else if (tag === "c") {
        const [, letters = "", digits] = /^([A-Z]+)(\d+)$/.exec(r ?? "") ?? [];
        column = Array.from(letters).reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
        [row, name, type, hasFormula, hasValue] = [Number(digits), r, t, false, false];
      } else if (tag === "f") hasFormula = true;
      else if (tag === "v" || tag === "is") isInValue = true;
      else if (tag === "mergeCell") survey.hasMergedCells = true;
      else if (tag === "patternFill") survey.hasColours ||= patternType === "solid";
      else if (["sheet", "xf", "numFmt", "Relationship"].includes(tag)) {
        checkLimit("the workbook has", ++survey.definitions, "styles and sheets", MOST_DEFINITIONS, "fileSize", ADVICE);
      }
      if (!(row <= LAST_ROW && column <= LAST_COLUMN)) throw damaged("workbook", `a cell's address is ${describe(r)}`);
      lastRow = Math.max(lastRow, row);
    },
    text: () => void (hasValue ||= isInValue),
    close(fullTag) {
      const tag = withoutPrefix(fullTag);
      if (tag === "v" || tag === "is") isInValue = false;
      if (tag !== "c") return;
      if (type === "e") throw badInput(`the cell ${name} holds an error, such as #N/A, and not a value`);
      if (hasFormula && !hasValue && type !== "str") {
        throw badInput(`the cell ${name} has a formula but no saved value; open the workbook and save it again`);
      }
      if (hasValue) [width, height] = [Math.max(width, column), lastRow];
      else survey.hasStyledBlanks = true;
    },
  });
  checkSquareCount(width, height, DEFAULT_BOARD_LIMITS.squares);
  checkLimit(
    "the sheets have",
    (survey.cells += width * height),
    "cells",
    DEFAULT_BOARD_LIMITS.squares,
    "MAX_SQUARES",
    ADVICE,
  );
  checkLimit("the sheets have", (survey.rows += lastRow), "rows", 2 * LAST_ROW, "fileSize", ADVICE);
}
