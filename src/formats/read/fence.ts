import { codePointOf } from "../../core/board/values.js";
import { endOfLine, faultAt, isEmpty, isLineBreak, isBlank, linesOf, type Span, textOf, trim } from "./source.js";
import { holdsOnlySymbols, type Symbols } from "./symbols.js";

const FENCE = "```";
/** The start of a string of many lines in Python or JavaScript. */
const LITERAL = /=[ \t]*r?("""|'''|`)\\?/;
const LITERAL_REACH = 4096;

/** What stands within a Markdown fence, or the whole span if it has none. */
export function insideFence(text: string, span: Span, symbols: Symbols): Span {
  const opening = symbols.inLegend("`") ? -1 : text.indexOf(FENCE, span.start);
  if (opening < 0) return span;

  const start = endOfLine(text, opening);
  const closing = text.indexOf(FENCE, start);
  const rest = trim(text, { start, end: span.end }, (code) => isBlank(code) || isLineBreak(code));
  // A copy that began just below the opening fence.
  if (closing < 0 && isEmpty(rest)) return { start: span.start, end: opening };

  const inside = { start, end: closing < 0 ? span.end : closing };
  const another = closing < 0 ? -1 : text.indexOf(FENCE, endOfLine(text, closing));
  if (another >= 0) throw faultAt(text, another, "a second fenced block starts here; give one board at a time");
  refuseRowsIn(text, { start: span.start, end: opening }, symbols);
  refuseRowsIn(
    text,
    trim(text, { start: opening, end: start }, (code) => code === codePointOf(FENCE)),
    symbols,
  );
  refuseRowsIn(text, { start: inside.end + FENCE.length, end: span.end }, symbols);
  return inside;
}

/** What stands within `maze = """…"""` or a template string, or the whole span if it has none. */
export function insideLiteral(text: string, span: Span, symbols: Symbols): Span {
  const match = LITERAL.exec(text.slice(span.start, Math.min(span.end, span.start + LITERAL_REACH)));
  if (match === null || symbols.inLegend(match[1][0])) return span;

  const [opening, quotes] = match;
  const start = span.start + match.index + opening.length;
  const end = text.indexOf(quotes, start);
  if (end < 0 || end >= span.end)
    throw faultAt(text, start, `the string that opens here is never closed; end it with ${quotes}`);
  const after = { start: end + quotes.length, end: span.end };
  const another = textOf(text, after).search(LITERAL);
  if (another >= 0) throw faultAt(text, after.start + another, "a second string starts here; give one board at a time");
  refuseRowsIn(text, { start: span.start, end: start }, symbols);
  refuseRowsIn(text, after, symbols);
  return { start, end };
}

/** Prose around a fence is ignored, but a row that has slipped out of it must not be. */
function refuseRowsIn(text: string, span: Span, symbols: Symbols): void {
  for (const line of linesOf(text, span)) {
    if (holdsOnlySymbols(text, line, symbols)) {
      throw faultAt(text, line.start, "this row is outside the fence or the quotes; move it inside, or remove it");
    }
  }
}
