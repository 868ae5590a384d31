import { codePointOf } from "../../core/board/values.js";
import { isSquare } from "./cell.js";
import { afterBreak, isEmpty, isSpace, linesOf, type Span, textOf, trim } from "./source.js";
import type { Symbols } from "./symbols.js";
import { isProse, MOST_TITLES } from "./titles.js";

const SAMPLE_ROWS = 64;
const SEPARATOR_LINE = /^"?sep=([^"])"?[,;\t]*$/i;
/** A tab between two cells, or after a row's only one. Any other may be indentation. */
const PARTING_TAB = /\S *\t\s*\S|^[ \t]*\S\t/u;

export interface Dialect {
  readonly delimiter: number;
  /** Where the table starts: after the `sep=` line, if there is one. */
  readonly start: number;
}

/** Null unless the text is CSV. Most rows decide, so a title's comma or a slip in one row does not. */
export function findDialect(text: string, span: Span, symbols: Symbols): Dialect | null {
  const rows: string[] = [];
  let titles = 0;
  for (const line of linesOf(text, span)) {
    const content = trim(text, line, isSpace);
    if (isEmpty(trim(text, content))) continue;
    const named = rows.length + titles === 0 ? SEPARATOR_LINE.exec(textOf(text, content)) : null;
    if (named) return { delimiter: codePointOf(named[1]), start: afterBreak(text, line.end) };
    const row = textOf(text, content);
    if (
      isProse(text, content, symbols) &&
      !row.split(/[,;\t]/).some((cell) => isSquare(cell.replaceAll('"', "").trim(), symbols))
    )
      titles++;
    else rows.push(row);
    if (rows.length === SAMPLE_ROWS || titles > MOST_TITLES) break;
  }

  const inMostRows = (mark: string): boolean =>
    !symbols.inLegend(mark) && 2 * rows.filter((row) => row.includes(mark)).length > rows.length;
  const { start } = span;
  const tabsPart =
    inMostRows("\t") && rows.some((row) => PARTING_TAB.test(row.slice(0, 1024).replace(/[,;]\s+/g, ",")));
  // Where semicolons part the cells, commas are decimal marks.
  const delimiter = tabsPart ? "\t" : [";", ","].find(inMostRows);
  if (delimiter !== undefined) return { delimiter: codePointOf(delimiter), start };
  // One column needs no delimiter.
  return inMostRows('"') && !rows.some((row) => /" +"/.test(row)) ? { delimiter: codePointOf(","), start } : null;
}
