import { codePointOf } from "../../core/board/values.js";
import { isEmpty, linesBackwards, linesOf, type Span, textOf, trim } from "./source.js";
import { holdsOnlySymbols, type Symbols } from "./symbols.js";

const LONGEST_TITLE = 500;
/** How many lines above or below a board may be prose. */
export const MOST_TITLES = 1000;

const WORD = /\p{L}[\p{L}\p{M}]+/gu;
const VOWEL_OR_OTHER_SCRIPT = /[aeiouy]|\P{ASCII}/iu;
const STUTTER = /(.)\1\1/u;
/** Letters that people type for 0, 1 or a wall, and so are no sign of prose. */
const LOOK_ALIKES = "OoIlXx";
/** "Set 1" is a title, although S and e are symbols. */
const NUMBERED_WORD = /^\p{Lu}\p{Ll}{2,} \d+$/u;
/** What a title with no space must be, if it is about as long as a row: "Maze", "MAZE:" or "Level1". */
const LONE_WORD = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+)(?:(?<=.{4})\d+)?[:!]?$/u;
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
  if (model === Infinity && startsLikeRows(text, span)) return span;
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

/** Two lines of one length with no spaces are rows of letters that lack a legend, not prose. */
function startsLikeRows(text: string, span: Span): boolean {
  const [first, second] = textOf(text, span)
    .trimStart()
    .split(/[\r\n]+/, 2)
    .map((line) => line.trim());
  return first.length === second?.length && !first.includes(" ");
}

/** Prose that is neither a row with a remark beside it, nor a row with a few wrong characters. */
function isTitle(text: string, content: Span, rowLength: number, symbols: Symbols): boolean {
  if (content.end - content.start > LONGEST_TITLE) return false;
  const line = textOf(text, content);
  if (foreignLetters(line, symbols) < (NUMBERED_WORD.test(line) ? 1 : 2)) return false;

  const marks = markSymbols(line, symbols);
  const runs = (marks.match(/#(?: *#)*/g) ?? []).map((run) => run.length);
  if (marks.startsWith("#") && runs[0] >= Math.max(rowLength - 1, Math.min(rowLength, 3))) return false;
  if (runs.some((run) => run >= Math.max(3, rowLength)) && !NUMBERED_WORD.test(line)) return false;

  const difference = Math.abs(marks.length - rowLength);
  if (difference <= 1 && !line.includes(" ")) return LONE_WORD.test(line);
  return difference > 2 || marks.replace(/[^#]/g, "").length < marks.replace(/[^?]/g, "").length;
}

/** The line with "#" for each symbol, and "?" for anything else but a space. A symbol within a word is only a letter. */
function markSymbols(line: string, symbols: Symbols): string {
  const isSymbol = (character: string): boolean => symbols.knows(codePointOf(character));
  return line.replace(/\p{L}+|[^ ]/gu, (piece) => {
    const characters = Array.from(piece);
    return (characters.every(isSymbol) ? "#" : "?").repeat(characters.length);
  });
}
