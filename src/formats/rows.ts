import type { BoardMap } from "../core/board/board.js";

type SymbolMap = Pick<BoardMap, "width" | "height" | "squares"> & { readonly legend: readonly { symbol: string }[] };

/** How many characters one call of `String.fromCodePoint` gets. Its arguments are on the stack. */
const CHUNK = 8192;

/** One string a row: 0, 1 and the symbols of the legend. Null when every square is open. */
export function writeRows({ width, height, squares, legend }: SymbolMap): string[] | null {
  if (squares === null) return null;
  const symbols = ["0", "1", ...legend.map(({ symbol }) => symbol)];
  const codePoints = symbols.map((symbol) => symbol.codePointAt(0) ?? 0);
  const chunk: number[] = [];

  return Array.from({ length: height }, (_, y) => {
    let row = "";
    for (let x = 0; x < width; x += CHUNK) {
      chunk.length = Math.min(CHUNK, width - x);
      for (let index = 0; index < chunk.length; index++) chunk[index] = codePoints[squares[y * width + x + index]];
      row += String.fromCodePoint(...chunk);
    }
    return row;
  });
}
