import { WALL } from "../../../core/board/board.js";
import { START } from "../../../core/board/legend.js";
import { codePointOf } from "../../../core/board/values.js";
import { isBlank, unitsOf } from "../block.js";
import type { Symbols } from "../symbols.js";

/** Each line with one letter for each character: "#" a drawn wall, "." ground, "S" an end, " " blank, "?" other. */
export function shapesOf(lines: readonly string[], symbols: Symbols): string[] {
  // The results of `classOf`, by code point.
  const classes: number[] = [];
  return lines.map((line) => {
    const text = line.endsWith("\t") ? line.trimEnd() : line;
    if (!symbols.isPlain(text))
      return symbols
        .split(text)
        .map((character) => classOf(character, symbols))
        .join("");
    const shape = new Uint8Array(text.length);
    let length = 0;
    for (let at = 0; at < text.length; length++) {
      const code = codePointOf(text, at);
      shape[length] = classes[code] ??= classOf(String.fromCodePoint(code), symbols).charCodeAt(0);
      at += unitsOf(code);
    }
    return new TextDecoder().decode(shape.subarray(0, length));
  });
}

function classOf(character: string, symbols: Symbols): string {
  const meaning = symbols.peek(character);
  // A digit is a number in a table, and not a drawn wall, unless the legend has an entry for it alone.
  const isDigit = character === "1" || (/\d/.test(character) && !symbols.palette.meanings.has(character));
  const wall = isDigit ? "?" : "#";
  const unknown = isDigit ? "." : "?";
  const letter = meaning === undefined ? unknown : meaning === WALL ? wall : meaning >= START ? "S" : ".";
  return isBlank(character) ? " " : letter;
}
