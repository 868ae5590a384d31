// Where Tiled draws a map's squares and objects. The formulas are those of its renderers in src/libtiled.
import { checkWholeNumber } from "../../core/board/values.js";
import type { Point } from "../../core/point.js";
import { parseNumber } from "./checks.js";
import type { TiledMap } from "./tiled-map.js";

/** Squares are in Tiled's coordinates here, which differ from the board's on an infinite map. */
export interface Projection {
  readonly tile: Point;
  /** From the pixels in which an object is saved to the screen. It is linear. */
  toScreen(pixel: Point): Point;
  fromScreen(screen: Point): Point;
  /** The centre of a square, on the screen. */
  centreOf(x: number, y: number): Point;
  /** The size of a square, in saved pixels. On hexes, it is the distance between rows and between columns. */
  readonly step: Point;
}

export function projectionOf({ fields }: TiledMap): Projection {
  const side = (name: string): number => checkWholeNumber(Number(fields[name]) || fields[name], `the map's ${name}`, 1);
  const optional = (name: string): number => parseNumber(fields[name] ?? 0, `the map's ${name}`);
  const tile = { x: side("tilewidth"), y: side("tileheight") };
  switch (fields.orientation) {
    case "isometric":
      return linear(tile, { x: tile.y, y: tile.y }, [tile.x / tile.y / 2, -tile.x / tile.y / 2, 0.5, 0.5]);
    case "oblique":
      return linear(tile, tile, [1, optional("skewx") / tile.y, optional("skewy") / tile.x, 1]);
    case "hexagonal":
      return hexagonal(tile, optional("hexsidelength"), fields.staggeraxis === "x", fields.staggerindex === "even");
    default:
      return linear(tile, tile, [1, 0, 0, 1]);
  }
}

/** The matrix is given row by row. */
function linear(tile: Point, step: Point, [a, b, c, d]: readonly number[]): Projection {
  const determinant = a * d - b * c;
  const toScreen = ({ x, y }: Point): Point => ({ x: a * x + b * y, y: c * x + d * y });
  return {
    tile,
    step,
    toScreen,
    fromScreen: ({ x, y }) => ({ x: (d * x - b * y) / determinant, y: (a * y - c * x) / determinant }),
    centreOf: (x, y) => toScreen({ x: (x + 0.5) * step.x, y: (y + 0.5) * step.y }),
  };
}

function hexagonal(tile: Point, sideLength: number, staggersColumns: boolean, shiftsEven: boolean): Projection {
  const side = staggersColumns ? { x: sideLength, y: 0 } : { x: 0, y: sideLength };
  const slant = { x: Math.trunc((tile.x - side.x) / 2), y: Math.trunc((tile.y - side.y) / 2) };
  const step = staggersColumns ? { x: slant.x + side.x, y: 2 * slant.y } : { x: 2 * slant.x, y: slant.y + side.y };
  const shift = (index: number): number => ((index % 2 === 0) === shiftsEven ? 0.5 : 0);
  return {
    ...linear(tile, step, [1, 0, 0, 1]),
    centreOf: (x, y) => ({
      x: (staggersColumns ? x : x + shift(y)) * step.x + slant.x + side.x / 2,
      y: (staggersColumns ? y + shift(x) : y) * step.y + slant.y + side.y / 2,
    }),
  };
}
