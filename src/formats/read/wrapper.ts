// What a board is pasted inside: a Markdown fence, or a string of many lines in Python or JavaScript.
import { Block, isBlank } from "./block.js";
import type { GridBuilder } from "./builder.js";

const FENCE = "```";
const STRING_START = /=[ \t]*r?("""|'''|`)\\?/;

/** The lines inside a Markdown fence, or the whole block if it has none. */
export function insideFence(block: Block, builder: GridBuilder): Block {
  const { lines } = block;
  const top = builder.symbols.isListed("`") ? -1 : lines.findIndex((line) => line.includes(FENCE));
  if (top < 0) return block;
  // The text was copied from just below the opening fence.
  if (lines.slice(top + 1).every(isBlank)) return cutAt(block, FENCE);

  checkOutside(block, top, lines[top].replaceAll("`", ""), builder);
  return enclosed(block, top, "", FENCE, builder);
}

/** The lines inside `maze = """…"""` or a template string, or the whole block if it has none. */
export function insideString(block: Block, builder: GridBuilder): Block {
  const top = block.lines.findIndex((line) => line.includes("=") && STRING_START.test(line));
  const match = STRING_START.exec(block.lines[top] ?? "");
  if (match === null || builder.symbols.isListed(match[1][0])) return block;

  const [opening, quotes] = match;
  const firstRow = block.lines[top].slice(match.index + opening.length);
  if (!firstRow.includes(quotes) && !block.lines.some((line, y) => y > top && line.includes(quotes))) {
    throw block.error(top, match.index, `the string that opens here is never closed; end it with ${quotes}`);
  }
  return enclosed(block, top, firstRow, quotes, builder);
}

/** From `firstRow`, which is the rest of line `top`, to the `closing` mark. */
function enclosed(block: Block, top: number, firstRow: string, closing: string, builder: GridBuilder): Block {
  const rest = new Block(block.lines.slice(top).with(0, firstRow), block.firstLine + top);
  const inside = cutAt(rest, closing);
  const bottom = top + inside.lines.length - 1;
  const name = closing === FENCE ? "fenced block" : "string";
  block.lines.forEach((line, y) => {
    if (y > bottom && (closing === FENCE ? line.includes(FENCE) : STRING_START.test(line))) {
      throw block.error(y, 0, `a second ${name} starts here; give one board at a time`);
    }
    if (y === bottom) checkOutside(block, y, rest.lines[y - top].split(closing)[1] ?? "", builder);
    if (y >= top && y <= bottom) return;
    checkOutside(block, y, line, builder);
    builder.skipLines(block, y, y + 1, `which is outside the ${name}`);
  });
  return inside;
}

/** The block up to the first `mark`. */
function cutAt(block: Block, mark: string): Block {
  const y = block.lines.findIndex((line) => line.includes(mark));
  if (y < 0) return block;
  return new Block(block.lines.slice(0, y + 1).with(y, block.lines[y].split(mark, 1)[0]), block.firstLine);
}

/** Prose outside is skipped, but a row that has slipped out must not be. */
function checkOutside(block: Block, y: number, text: string, builder: GridBuilder): void {
  if (!builder.symbols.isRow(text)) return;
  throw block.error(y, 0, "this row is outside the fence or the quotes; move it inside, or remove it");
}
