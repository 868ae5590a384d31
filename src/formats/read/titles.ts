import { codePointOf } from "../../core/setup/values.js";
import { holdsOnlySymbols } from "./fence.js";
import { isEmpty, linesBackwards, linesOf, type Span, textOf, trim } from "./source.js";
import type { Symbols } from "./symbols.js";

const LONGEST_TITLE = 500;
/** How many lines above or below a board may be prose. */
export const MOST_TITLES = 1000;

const WORD = /\p{L}[\p{L}\p{M}]+/gu;
const VOWEL_OR_OTHER_SCRIPT = /[aeiouy]|\P{ASCII}/iu;
const STUTTER = /(.)\1\1/u;
/** Letters that people type for 0, 1 or a wall, and so are no sign of prose. */
const LOOK_ALIKES = "OoIlXx";
const UNDERLINE = /^(?:=+|-+)$/;

/** Whether the text has a word that one slip in a row of symbols could not have made. */
export function isProse(text: string, span: Span, symbols: Symbols): boolean {
  return span.end - span.start <= LONGEST_TITLE && foreignLetters(textOf(text, span), symbols) >= 2;
}

/** How many different letters of the line's words are no symbols. */
function foreignLetters(line: string, symbols: Symbols): number {
  const words = (line.match(WORD) ?? []).filter((word) => VOWEL_OR_OTHER_SCRIPT.test(word) && !STUTTER.test(word));
  const letters = [...new Set(words.join(""))];
  return letters.filter((letter) => !LOOK_ALIKES.includes(letter) && !symbols.knows(codePointOf(letter))).length;
}

/** Rows of characters, less the titles above and the captions below. Blank lines next to the rows are left. */
export function withoutTitles(text: string, span: Span, symbols: Symbols): Span {
  const model = modelRow(text, span, symbols);
  let { start, end } = span;
  let titles = 0;
  let titleLength = 0;

  for (const line of linesOf(text, span)) {
    const content = trim(text, line);
    if (isEmpty(content)) continue;
    const length = content.end - content.start;
    const isUnderline =
      length === titleLength && UNDERLINE.test(textOf(text, content)) && !symbols.inLegend(text[content.start]);
    if (titles++ > MOST_TITLES || !(isUnderline || isTitle(text, content, model, symbols))) break;
    titleLength = isUnderline ? 0 : length;
    start = line.end;
  }
  for (const line of linesBackwards(text, { start, end })) {
    const content = trim(text, line);
    if (isEmpty(content)) continue;
    if (titles++ > MOST_TITLES || !isTitle(text, content, model, symbols)) break;
    end = line.start;
  }
  return { start, end };
}

/** The length of the first sound row, against which a doubtful line is held. */
function modelRow(text: string, span: Span, symbols: Symbols): number {
  for (const line of linesOf(text, span)) {
    if (!holdsOnlySymbols(text, line, symbols)) continue;
    const { start, end } = trim(text, line);
    return end - start > 2 * LONGEST_TITLE ? end - start : Array.from(text.slice(start, end)).length;
  }
  return Infinity;
}

/** Prose that is neither a row with a remark beside it, nor a row with a few wrong characters. */
function isTitle(text: string, content: Span, rowLength: number, symbols: Symbols): boolean {
  if (content.end - content.start > LONGEST_TITLE) return false;
  const line = textOf(text, content);
  const foreign = foreignLetters(line, symbols);
  const isRowSized = Math.abs(Array.from(line).length - rowLength) <= 2;
  // One foreign letter will do for a line like "Set 1", which is words apart from one another and not the size of a row.
  if (foreign < (!isRowSized && /^\p{L}{3,}(?:\s|$)/u.test(line) ? 1 : 2)) return false;

  // Each symbol becomes "#", but for those that are letters of a word.
  const isSymbol = (character: string): boolean => character !== " " && symbols.knows(codePointOf(character));
  const masked = line.replace(/\p{L}+/gu, (word) =>
    Array.from(word).every(isSymbol) ? word : "\0".repeat(word.length),
  );
  const marks = Array.from(masked, (character) => (character === " " ? " " : isSymbol(character) ? "#" : "?")).join("");
  const longestRun = Math.max(0, ...(marks.match(/#(?: *#)*/g) ?? []).map((run) => run.length));
  if (longestRun >= Math.max(3, rowLength - 1) || (longestRun >= rowLength && marks.startsWith("#"))) return false;
  return !isRowSized || marks.replace(/[^#]/g, "").length < marks.replace(/[^?]/g, "").length;
}
