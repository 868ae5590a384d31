import type { ParsedGrid } from "../../core/board/validate.js";
import { describe } from "../../core/board/values.js";
import { meaningOfCell } from "./cell.js";
import { checkContext } from "./list-context.js";
import { Tokens } from "./list-tokens.js";
import type { Sheet } from "./sheet.js";
import type { Span } from "./source.js";
import { readStringRows } from "./string-rows.js";
import { UNKNOWN } from "./symbols.js";

/** A list of lists, a list of strings, or lists one after another as a loop prints them. `opening` is the first bracket. */
export function readList(text: string, span: Span, opening: number, sheet: Sheet): ParsedGrid {
  const scout = new Tokens(text, opening + 1, span.end);
  const firstItem = scout.next();
  while (firstItem === "string" && scout.kind !== "close" && scout.kind !== "end") scout.next();
  const isStrings = firstItem === "string" && !reachNextList(scout);

  const tokens = new Tokens(text, opening, span.end);
  tokens.next();
  const rows: string[] = [];
  const starts: number[] = [];
  if (isStrings) {
    tokens.eachItem(() => {
      expectRow(tokens, "string", sheet);
      rows.push(tokens.content);
      starts.push(tokens.start);
    });
  } else if (firstItem === "open") {
    tokens.eachItem(() => readRow(tokens, sheet));
  } else {
    do readRow(tokens, sheet);
    while (reachNextList(tokens));
  }
  checkContext(text, span, { start: opening, end: tokens.at }, sheet.symbols);
  return isStrings ? readStringRows(rows, starts, sheet) : sheet.finish();
}

/** Moves to the bracket of a list that follows this one, or stays where it is. */
function reachNextList(tokens: Tokens): boolean {
  const { at } = tokens;
  if (tokens.next() === "comma") tokens.next();
  if (tokens.kind === "open") return true;
  tokens.at = at;
  return false;
}

function readRow(tokens: Tokens, sheet: Sheet): void {
  expectRow(tokens, "open", sheet);
  tokens.eachItem(() => {
    const { text, start, end } = tokens;
    if (tokens.kind === "open")
      throw sheet.fault(start, "a list is inside a row; a board is a list of rows of squares");
    let meaning = meaningOfCell(text, start, end, sheet.symbols);
    if (meaning === UNKNOWN) {
      refuseEllipsis(tokens, sheet);
      const { content } = tokens;
      meaning = meaningOfCell(content, 0, content.length, sheet.symbols);
      if (meaning === UNKNOWN) throw sheet.unknown(content, start);
    }
    sheet.add(meaning, start);
  });
  sheet.endRow(tokens.start);
}

function expectRow(tokens: Tokens, kind: "open" | "string", sheet: Sheet): void {
  if (tokens.kind === kind) return;
  refuseEllipsis(tokens, sheet);
  const needed = kind === "open" ? "a row in brackets" : "a row in quotes";
  throw sheet.fault(
    tokens.start,
    `found ${describe(tokens.content)} where the list needs ${needed}; code is never run`,
  );
}

function refuseEllipsis(tokens: Tokens, sheet: Sheet): void {
  if (tokens.kind !== "word" || !/^(?:\.\.\.|…)$/.test(tokens.content)) return;
  throw sheet.fault(
    tokens.start,
    '"..." stands for squares that were not printed; print them all, as with print(maze.tolist())',
  );
}
