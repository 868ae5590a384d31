// Tells a title or a caption from a damaged row.
import { msg } from "../../../core/message.js";
import { type Block, isBlank, trimBlanks } from "../block.js";
import type { GridBuilder } from "../builder.js";
import { GIVE_ROWS } from "../rows.js";
import type { Symbols } from "../symbols.js";

const LONGEST_TITLE = 500;
/** Letters that people type for 0, 1 or a wall, and so are no sign of prose. */
const LOOK_ALIKES = "OoIlXx";
/** "Set 1" is a title, although S and e are symbols. */
const NUMBERED_WORD = /^\p{Lu}\p{Ll}{2,} \d+$/u;
/** What a title with no space must be, if it is about as long as a row: "Maze", "MAZE:" or "Level1". */
const LONE_WORD = /^(?:\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+)(?:(?<=.{4})\d+)?[:!]?$/u;

/** Whether the text has words that one typing mistake in a row of symbols could not have made. */
export function isProse(text: string, symbols: Symbols, leastLetters = 2): boolean {
  if (text.length > LONGEST_TITLE) return false;
  const words = text.match(/\p{L}[\p{L}\p{M}]+/gu) ?? [];
  const isSymbol = (word: string): boolean => symbols.isListed(word) || symbols.isNumber(word);
  const isWord = (word: string): boolean =>
    /[aeiouy]|\P{ASCII}/iu.test(word) && !/(.)\1\1/u.test(word) && !isSymbol(word);
  const letters = new Set(words.filter(isWord).join(""));
  return (
    [...letters].filter((letter) => !LOOK_ALIKES.includes(letter) && !symbols.knows(letter)).length >= leastLetters
  );
}

/** Rows of characters, without the titles above and the captions below. */
export function withoutTitles(block: Block, builder: GridBuilder): Block {
  const { symbols } = builder;
  const lines = block.lines.map(trimBlanks);
  const filled = lines.filter(Boolean);
  // Where any letter may be a square, only its length can show that a line is not a row.
  const middle = filled[filled.length >> 1];
  const model = symbols.options.unlisted ? middle : filled.find((line) => symbols.isRow(line));
  // Two lines of one length with no spaces are rows of letters that lack a legend.
  if (model === undefined && filled[0]?.length === filled[1]?.length && !filled[0]?.includes(" ")) return block;
  const width = model === undefined ? Infinity : symbols.lengthOf(model);
  const isSkipped = (line: string): boolean =>
    line === "" || isTitle(line, width, symbols) || isParameters(line, middle, symbols);
  const above = (y: number): string => lines[y - 1] || lines[y - 2] || "";
  const isUnderline = (line: string, y: number): boolean =>
    /^(?:=+|-+)$/.test(line) && !symbols.isListed(line[0]) && line.length === above(y).length;

  const firstRow = lines.findIndex((line, y) => !isSkipped(line) && !isUnderline(line, y));
  const top = firstRow < 0 ? lines.length : firstRow;
  const bottom = Math.max(top, lines.findLastIndex((line) => !isSkipped(line)) + 1);
  builder.skipLines(block, 0, top, msg`which does not seem to be a row; ${GIVE_ROWS}`);
  builder.skipLines(block, bottom, lines.length, msg`which does not seem to be a row; ${GIVE_ROWS}`);
  // Blank lines next to the rows stay, since a line of spaces may be a row.
  const caption = block.lines.findIndex((line, y) => y >= bottom && !isBlank(line));
  return block.slice(lines.slice(0, top).findLastIndex(Boolean) + 1, caption < 0 ? undefined : caption);
}

/** A few numbers, such as a square's coordinates, beside a board whose squares have no spaces between them. */
function isParameters(line: string, row: string, symbols: Symbols): boolean {
  if (!/^\d+(?:[ ,]+\d+){0,5}$/.test(line) || !/^[^\s,]{3,}$|[#.]{2}/.test(row)) return false;
  const digits = Array.from(line.replace(/\D/g, ""));
  const [hasUnknown, hasGaps] = [digits.some((digit) => !symbols.knows(digit)), digits.length < line.length];
  const isUnlikeRow = Math.abs(line.length - row.length) > 1 || (hasGaps && !/\d/.test(row));
  const signs = [hasUnknown, hasGaps, isUnlikeRow].filter(Boolean);
  return signs.length >= 2 && !digits.some((digit) => symbols.isListed(digit));
}

/** A comment, or prose that is neither a row with a remark beside it nor a row with a few wrong characters. */
function isTitle(line: string, width: number, symbols: Symbols): boolean {
  if (/^(?:;|\/\/)/.test(line) && !symbols.isListed(line[0])) return true;
  if (!isProse(line, symbols, NUMBERED_WORD.test(line) ? 1 : 2)) return false;
  if (symbols.options.unlisted && line.length === width && !NUMBERED_WORD.test(line)) return false;
  // "#" for each symbol, and "?" for anything else but a space. A symbol within a word is only a letter.
  const marks = line.replace(/\p{L}+|[^ ]/gu, (piece) => {
    const characters = Array.from(piece);
    return (characters.every((character) => symbols.knows(character)) ? "#" : "?").repeat(characters.length);
  });
  const runs = (marks.match(/#(?: *#)*/g) ?? []).map((run) => run.length);
  if (marks.startsWith("#") && runs[0] >= Math.max(width - 1, Math.min(width, 3))) return false;
  if (runs.some((run) => run >= Math.max(3, width)) && !NUMBERED_WORD.test(line)) return false;
  const difference = Math.abs(marks.length - width);
  if (difference <= 1 && !line.includes(" ")) return LONE_WORD.test(line);
  return difference > 2 || marks.split("#").length < marks.split("?").length;
}
