import type { PathboardError } from "../../core/errors.js";
import { type Block, isSpace } from "./block.js";
import type { Symbols } from "./symbols.js";

export type Place = [y: number, at: number];
export type Token = "open" | "close" | "comma" | "semicolon" | "string" | "word" | "end";

/** What Java, C#, Go, Rust and Kotlin write before a list's bracket, such as `new int[]`. */
export const TYPE_PREFIX =
  /\bnew\b ?[\w.<>]{0,40} ?(?:\[[\d, ]{0,20}\] ?){0,3}(?=\{|$)|(?:\[\d{0,9}\]){1,3}\w{1,20}(?=\{)|\bvec!|\b(?:\w{0,9}[aA]rray|list)Of(?=\()/gm;

const CLOSING_BRACKETS: Readonly<Record<string, string>> = { "[": "]", "(": ")", "{": "}" };
/** Word processors change straight quotes to curly ones. */
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", "`": "`", "‘": "’", "“": "”" };
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|U000([\da-f]{5})|x([\da-f]{2})|(["'`\\/]))/gi;

/** Steps through a list as programming languages write it. It makes no object for a token. */
export class Tokens {
  kind: Token = "end";
  /** The current token's text. A string has no quotes here, and its escapes are decoded. */
  content = "";
  /** Where the content starts in line `y`. */
  start = 0;
  private readonly typePrefix = new RegExp(TYPE_PREFIX, "y");
  /** MATLAB ends a row with ";" and starts a comment with "%", unless the legend makes them squares. */
  private readonly hasSemicolons: boolean;
  private readonly hasPercentComments: boolean;

  constructor(
    readonly block: Block,
    public y: number,
    /** Just past the current token. */
    public at: number,
    private readonly symbols: Symbols,
  ) {
    this.hasSemicolons = !symbols.isListed(";");
    this.hasPercentComments = !symbols.isListed("%");
  }

  next(): Token {
    const line = this.skipGaps();
    this.start = this.at;
    if (line === undefined) return (this.kind = "end");
    this.kind = this.kindOf(line[this.at]);
    if (this.kind === "string") return this.scanString(line);
    this.at++;
    if (this.kind === "word") while (this.at < line.length && this.continuesWord(line[this.at])) this.at++;
    this.content = this.at - this.start === 1 ? line[this.start] : this.withoutType(line);
    return this.kind;
  }

  /** A copy at the same token, with which to look ahead. */
  fork(): Tokens {
    const { block, y, at, symbols, kind, content, start } = this;
    return Object.assign(new Tokens(block, y, at, symbols), { kind, content, start });
  }

  /** Calls `visit` at each item of the list that the current token opens, and stops at its closing bracket. */
  forEachItem(visit: () => void): void {
    const { y, start } = this;
    const closing = CLOSING_BRACKETS[this.content];
    // numpy prints no commas, so none is required.
    for (let allowsComma = false; this.next() !== "close"; allowsComma = this.kind !== "comma") {
      if (this.kind === "end") {
        throw this.block.error(y, start, `the list that opens here is never closed; end it with ${closing}`);
      }
      if (this.kind !== "comma") visit();
      else if (!allowsComma) throw this.error("there is nothing before this comma; add a square, or remove the comma");
    }
    if (this.content !== closing) throw this.error(`found ${this.content} where the list needs ${closing}`);
  }

  error(message: string): PathboardError {
    return this.block.error(this.y, this.start, message);
  }

  private kindOf(character: string): Token {
    if (character === ",") return "comma";
    if (character >= "0" && character <= "9") return "word";
    if (character === ";" && this.hasSemicolons) return "semicolon";
    if ("[({".includes(character)) return "open";
    if ("])}".includes(character)) return "close";
    return character in CLOSING_QUOTES ? "string" : "word";
  }

  /** The current word, with "1.5f" from C as "1.5", and "float('inf')" from Python as "inf". */
  private withoutType(line: string): string {
    const word = line.slice(this.start, this.at);
    const call = word === "float" ? /^\(["'](-?\w+)["']\)/.exec(line.slice(this.at, this.at + 20)) : null;
    this.at += call?.[0].length ?? 0;
    return call?.[1] ?? (word.endsWith("f") ? word.replace(/^(-?\d+\.\d*)f$/, "$1") : word);
  }

  private continuesWord(character: string): boolean {
    return this.kindOf(character) === "word" && !isSpace(character) && !"\t#/".includes(character);
  }

  /** Moves to the next token, past blanks, comments and type names. Returns its line, or undefined at the end. */
  private skipGaps(): string | undefined {
    const { lines } = this.block;
    for (; this.y < lines.length; this.y++, this.at = 0) {
      for (let line = lines[this.y]; this.at < line.length;) {
        const character = line[this.at];
        if (isSpace(character) || character === "\t") this.at++;
        else if (character === "#" || (character === "%" && this.hasPercentComments)) break;
        else if (character === "/" && line[this.at + 1] === "/") break;
        else if (character === "/" && line[this.at + 1] === "*") line = this.skipBlockComment();
        else if (character < "a" || !this.skipTypePrefix(line)) return line;
      }
    }
    return undefined;
  }

  private skipTypePrefix(line: string): boolean {
    this.typePrefix.lastIndex = this.at;
    if (!this.typePrefix.test(line)) return false;
    this.at = this.typePrefix.lastIndex;
    return true;
  }

  /** Returns the line on which the comment ends. */
  private skipBlockComment(): string {
    const { lines } = this.block;
    for (let y = this.y; y < lines.length; y++) {
      const closing = lines[y].indexOf("*/", y === this.y ? this.at + 2 : 0);
      if (closing < 0) continue;
      [this.y, this.at] = [y, closing + 2];
      return lines[y];
    }
    throw this.block.error(this.y, this.at, "the comment that opens here is never closed; end it with */");
  }

  private scanString(line: string): Token {
    const quote = CLOSING_QUOTES[line[this.at]];
    let end = this.at + 1;
    while (end < line.length && line[end] !== quote) end += line[end] === "\\" ? 2 : 1;
    if (end >= line.length) throw this.error(`the string that opens here is never closed; end it with ${quote}`);
    const raw = line.slice(++this.start, end);
    this.content = raw.includes("\\") ? raw.replace(ESCAPE, decodeEscape) : raw;
    this.at = end + 1;
    return "string";
  }
}

function decodeEscape(...groups: (string | undefined)[]): string {
  const digits = groups[1] ?? groups[2] ?? groups[3] ?? groups[4];
  return digits === undefined ? (groups[5] ?? "") : String.fromCodePoint(parseInt(digits, 16));
}
