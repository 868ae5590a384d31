import { isBlank, isSpace, SPACE, type Span, TAB } from "./source.js";

const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;

/** Steps through the cells of a line without making an object for any. A delimiter of SPACE stands for any run of blanks. */
export class Cells {
  /** The content of the current cell, less its padding and quotes. */
  start = 0;
  end = 0;
  column = -1;
  private at = 0;
  private lineEnd = 0;
  /** What may surround a cell, or fill a line, and means nothing. */
  readonly isPadding: (code: number) => boolean;

  constructor(
    readonly text: string,
    private readonly delimiter: number,
    private readonly hasQuotes: boolean,
  ) {
    this.isPadding = delimiter === TAB ? isSpace : isBlank;
  }

  get isEmpty(): boolean {
    return this.start === this.end;
  }

  get content(): string {
    return this.text.slice(this.start, this.end);
  }

  open(line: Span): void {
    this.at = line.start;
    this.lineEnd = line.end;
    this.column = -1;
  }

  /** Moves to the next cell. False at the end of the line. */
  next(): boolean {
    const { text, lineEnd, isPadding } = this;
    let start = this.at;
    while (start < lineEnd && isPadding(text.charCodeAt(start))) start++;
    if (start > lineEnd || (start === lineEnd && this.delimiter === SPACE)) return false;

    const closing = this.closingQuote(start);
    let end = Math.max(start, closing);
    while (end < lineEnd && !this.parts(text.charCodeAt(end))) end++;
    this.at = end + 1;
    while (end > start && isPadding(text.charCodeAt(end - 1))) end--;

    const isQuoted = closing === end - 1 && closing > start;
    this.start = isQuoted ? start + 1 : start;
    this.end = isQuoted ? closing : end;
    this.column++;
    return true;
  }

  /** The contents of a line's cells, for the few lines that may be titles or headers. Null if there are more than `most`. */
  contentsOf(line: Span, most: number): string[] | null {
    const contents: string[] = [];
    for (this.open(line); this.next();) if (contents.push(this.content) > most) return null;
    return contents;
  }

  private parts(code: number): boolean {
    return this.delimiter === SPACE ? isBlank(code) : code === this.delimiter;
  }

  /** The index of the quote that closes one at `start`, or -1. */
  private closingQuote(start: number): number {
    const quote = this.text.charCodeAt(start);
    if (!this.hasQuotes || (quote !== DOUBLE_QUOTE && quote !== SINGLE_QUOTE)) return -1;
    for (let at = start + 1; at < this.lineEnd; at++) {
      if (this.text.charCodeAt(at) !== quote) continue;
      if (this.text.charCodeAt(at + 1) !== quote) return at;
      at++;
    }
    return -1;
  }
}
