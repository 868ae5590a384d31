import { endOfLine, faultAt, isBlank, isLineBreak } from "./source.js";

export type Token = "open" | "close" | "comma" | "string" | "word" | "end";

const CLOSING_BRACKETS: Readonly<Record<string, string>> = { "[": "]", "(": ")", "{": "}" };
/** Word processors curl quotes. */
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", "`": "`", "‘": "’", "“": "”" };
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|U000([\da-f]{5})|x([\da-f]{2})|(["'`\\/]))/gi;

/** Steps through a list as JSON, JavaScript, Python or numpy writes it, without making an object for any token. */
export class Tokens {
  kind: Token = "end";
  /** The current token. A string's quotes are left out. */
  start = 0;
  end = 0;

  constructor(
    readonly text: string,
    /** Just past the current token. */
    public at: number,
    private readonly limit: number,
  ) {}

  /** The current token's text, with a string's escapes undone. */
  get content(): string {
    const raw = this.text.slice(this.start, this.end);
    if (this.kind !== "string" || !raw.includes("\\")) return raw;
    return raw.replace(ESCAPE, (...groups: (string | undefined)[]) => {
      const digits = groups[1] ?? groups[2] ?? groups[3] ?? groups[4];
      return digits === undefined ? (groups[5] ?? "") : String.fromCodePoint(parseInt(digits, 16));
    });
  }

  next(): Token {
    this.skipGaps();
    this.start = this.at;
    this.kind = this.at >= this.limit ? "end" : kindOf(this.text[this.at]);
    if (this.kind === "string") return this.scanString();
    if (this.kind !== "end") this.at++;
    if (this.kind === "word") while (this.at < this.limit && this.continuesWord()) this.at++;
    this.end = this.at;
    return this.kind;
  }

  /** Calls `visit` at each item of the list that the current token opens, and stops at its closing bracket. */
  eachItem(visit: () => void): void {
    const opening = this.start;
    const closing = CLOSING_BRACKETS[this.text[opening]];
    // numpy prints no commas, so none is required.
    for (let mayPart = false; this.next() !== "close"; mayPart = this.kind !== "comma") {
      if (this.kind === "end")
        throw faultAt(this.text, opening, `the list that opens here is never closed; end it with ${closing}`);
      if (this.kind !== "comma") visit();
      else if (!mayPart)
        throw faultAt(this.text, this.start, "there is nothing before this comma; fill the gap, or remove it");
    }
    if (this.text[this.start] !== closing) {
      throw faultAt(this.text, this.start, `found ${this.text[this.start]} where the list needs ${closing}`);
    }
  }

  private continuesWord(): boolean {
    const character = this.text[this.at];
    return kindOf(character) === "word" && !this.isGap() && character !== "#" && character !== "/";
  }

  private isGap(): boolean {
    const code = this.text.charCodeAt(this.at);
    return isBlank(code) || isLineBreak(code);
  }

  private skipGaps(): void {
    const { text } = this;
    while (this.at < this.limit) {
      const character = text[this.at];
      if (this.isGap()) this.at++;
      else if (character === "#" || (character === "/" && text[this.at + 1] === "/"))
        this.at = endOfLine(text, this.at);
      else if (character === "/" && text[this.at + 1] === "*") this.skipBlockComment();
      else return;
    }
  }

  private skipBlockComment(): void {
    const closing = this.text.indexOf("*/", this.at + 2);
    if (closing < 0) throw faultAt(this.text, this.at, "the comment that opens here is never closed; end it with */");
    this.at = closing + 2;
  }

  private scanString(): Token {
    const quote = CLOSING_QUOTES[this.text[this.at]];
    for (let at = this.at + 1; at < this.limit && !isLineBreak(this.text.charCodeAt(at)); at++) {
      if (this.text[at] === "\\") at++;
      else if (this.text[at] === quote) {
        this.start++;
        this.end = at;
        this.at = at + 1;
        return "string";
      }
    }
    throw faultAt(this.text, this.start, `the string that opens here is never closed; end it with ${quote}`);
  }
}

function kindOf(character: string): Token {
  if (character === ",") return "comma";
  if (character >= "0" && character <= "9") return "word";
  if ("[({".includes(character)) return "open";
  if ("])}".includes(character)) return "close";
  return character in CLOSING_QUOTES ? "string" : "word";
}
