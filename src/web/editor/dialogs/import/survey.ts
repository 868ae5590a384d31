// How often each symbol of a file occurs and where, and the pictures that show it.
import { type Board, OPEN, WALL } from "../../../../core/board/board.js";
import type { Movement } from "../../../../core/graph/movement.js";
import type { Point } from "../../../../core/point.js";
import { COLOURS } from "../../../../formats/colours.js";
import { defineBoard } from "../../../../formats/define.js";
import { type CellValues, NO_VALUE } from "../../../../formats/inspect.js";
import type { MapValues } from "../../../../formats/maps/kind.js";
import { layOut, type Layout } from "../../../../formats/picture/layout.js";
import { drawSvg, wrapSvg } from "../../../../formats/svg.js";
import type { Picture, SymbolInfo, Symbols } from "./messages.js";

const PICTURE_SIDE = 800;
/** ColorBrewer's "Set3", without its grey. The most frequent symbols get different colours. */
const CATEGORIES = ["#8dd3c7", "#fdb462", "#bebada", "#fb8072", "#80b1d3", "#b3de69", "#fccde5", "#bc80bd", "#ffed6f"];

type Value = Omit<SymbolInfo, "index" | "count">;

export function countCells({ values, ...grid }: Omit<CellValues, "values"> & { values: readonly Value[] }): Symbols {
  const counts = new Uint32Array(NO_VALUE + 1);
  for (const index of grid.squares) counts[index]++;
  const list = values.map((value, index) => ({ ...value, index, count: counts[index] }));
  return { ...grid, list: list.sort((a, b) => b.count - a.count) };
}

export function countNumbers({ width, height, numbers, nameOf }: MapValues, areGreys: boolean): Symbols {
  const indexes = new Map<number, number>();
  const squares = new Uint16Array(width * height);
  for (let square = 0; square < squares.length; square++) {
    const value = numbers[square];
    if (square > 0 && value === numbers[square - 1]) squares[square] = squares[square - 1];
    else {
      if (!indexes.has(value) && indexes.size < NO_VALUE) indexes.set(value, indexes.size);
      squares[square] = indexes.get(value) ?? NO_VALUE;
    }
  }
  const values = Array.from(indexes.keys(), (value) => ({
    symbol: String(value),
    name: nameOf?.(value),
    colour: areGreys ? `#${value.toString(16).padStart(2, "0").repeat(3)}` : value === 0 ? COLOURS.open : undefined,
  }));
  return countCells({ width, height, values, squares });
}

export function drawBoard(board: Board, path: readonly Point[]): Picture {
  return pictureOf(layOut(board, PICTURE_SIDE), drawSvg(board, path, { maxSide: PICTURE_SIDE }));
}

/** For a file that is not a board yet. Each symbol without a meaning gets a colour, in the picture and in the list. */
export function drawSymbols(symbols: Symbols, movement?: Movement | null): { picture: Picture; symbols: Symbols } {
  const colours: string[] = [COLOURS.open, COLOURS.wall];
  const codeOfIndex = new Uint8Array(NO_VALUE + 1);
  let coloured = 0;
  const list = symbols.list.map((info) => {
    const { meaning, index } = info;
    if (meaning) codeOfIndex[index] = meaning.wall ? WALL : OPEN;
    if (meaning) return info;
    const colour = info.colour ?? CATEGORIES[coloured++ % CATEGORIES.length];
    if (!colours.includes(colour) && colours.length < 256) colours.push(colour);
    codeOfIndex[index] = Math.max(OPEN, colours.indexOf(colour));
    return { ...info, colour };
  });
  const { width, height, squares } = symbols;
  const layout = layOut(defineBoard({ width, height, movement, mapOnly: true }), PICTURE_SIDE);
  const codes = new Uint8Array(squares.length).map((_, square) => codeOfIndex[squares[square]]);
  const svg = wrapSvg(layout, "", { heatMap: { codes, colours, colourScale: "", labels: [] }, maxSide: PICTURE_SIDE });
  return { picture: pictureOf(layout, svg), symbols: { ...symbols, list } };
}

function pictureOf({ board, width, height, margin, area }: Layout, svg: string): Picture {
  return { svg, movement: board.movement, layout: { width, height, margin, area } };
}
