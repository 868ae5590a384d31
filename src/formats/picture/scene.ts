import type { Board, Size } from "../../core/board/board.js";
import type { Point } from "../../core/point.js";
import { COLOURS, terrainColour } from "../colours.js";
import { hasJumps } from "../jumps.js";

const USUAL_SIDE = 1024;
const LONGEST_SIDE = 2048;
const SHORTEST_SIDE = 8;
const LARGEST_SQUARE = 72;
/** The sizes of a square, in pixels, from which each detail can be made out. */
const CHEQUERS_FROM = 4;
const GRID_LINES_FROM = 10;
const NUMBERS_FROM = 20;

/** How much darker a grid line is than the square beneath it. */
export const GRID_SHADE = 0.09;

/** What is drawn over the squares, in pixels. */
export type Shape =
  | { readonly kind: "line"; readonly points: readonly Point[]; readonly width: number; readonly colour: string }
  | {
      readonly kind: "disc" | "diamond";
      readonly centres: readonly Point[];
      readonly radius: number;
      readonly colour: string;
    }
  | {
      readonly kind: "number";
      readonly centre: Point;
      readonly value: number;
      readonly size: number;
      readonly colour: string;
    };

/** A picture of a board, laid out once for both SVG and PNG. Its size is bounded whatever the board's. */
export interface Scene extends Size {
  /** The blank edge, and the pixels that the squares fill within it. */
  readonly margin: number;
  readonly area: Size;
  /** The side of a square: whole pixels, or a fraction of one on a huge board. */
  readonly scale: number;
  readonly pattern: "chequers" | "grid" | "plain";
  /** The colour for each byte of `Board.squares`. */
  readonly colours: readonly string[];
  readonly shapes: readonly Shape[];
}

export function composeScene(board: Board, path: readonly Point[]): Scene {
  const longer = Math.max(board.width, board.height);
  const scale =
    longer > LONGEST_SIDE ? LONGEST_SIDE / longer : Math.min(LARGEST_SQUARE, Math.ceil(USUAL_SIDE / longer));
  const pixels = (squares: number): number => Math.max(SHORTEST_SIDE, Math.round(squares * scale));
  const area = { width: pixels(board.width), height: pixels(board.height) };
  const margin = scale >= NUMBERS_FROM ? 24 : 16;
  const centreOf = ({ x, y }: Point): Point => ({
    x: margin + ((x + 0.5) * area.width) / board.width,
    y: margin + ((y + 0.5) * area.height) / board.height,
  });

  const isChess = board.movement === "KNIGHT" && scale >= CHEQUERS_FROM;
  return {
    width: area.width + 2 * margin,
    height: area.height + 2 * margin,
    margin,
    area,
    scale,
    pattern: isChess ? "chequers" : scale >= GRID_LINES_FROM ? "grid" : "plain",
    colours: [
      isChess ? COLOURS.lightSquare : COLOURS.open,
      COLOURS.wall,
      ...board.legend.map(({ cost }) => terrainColour(cost)),
    ],
    shapes: composeShapes(board, path, scale, centreOf),
  };
}

function composeShapes(
  board: Board,
  path: readonly Point[],
  scale: number,
  centreOf: (square: Point) => Point,
): Shape[] {
  const shapes: Shape[] = [];
  const rim = Math.max(1.5, scale * 0.04);
  const addMarks = (kind: "disc" | "diamond", squares: readonly Point[], radius: number, colour: string): void => {
    const centres = squares.map(centreOf);
    const rimmed = radius + (kind === "diamond" ? Math.SQRT2 : 1) * rim;
    shapes.push({ kind, centres, radius: rimmed, colour: COLOURS.paper }, { kind, centres, radius, colour });
  };

  const isNumbered = hasJumps(board) && scale >= NUMBERS_FROM;
  if (path.length > 1) {
    const width = Math.max(3, scale * (isNumbered ? 0.08 : 0.2));
    shapes.push({ kind: "line", points: corners(path, centreOf), width, colour: COLOURS.path });
  }
  if (isNumbered) addMarks("disc", path.slice(1, -1), scale * 0.29, COLOURS.path);
  addMarks("diamond", board.targets, Math.max(board.targets.length > 100 ? 3 : 10, scale * 0.41), COLOURS.target);
  addMarks("disc", [board.start], Math.max(8, scale * 0.31), COLOURS.start);

  if (!isNumbered || path.length < 2) return shapes;
  const numbers = path.map((square, value): Shape => {
    const size = scale * Math.min(0.36, 0.62 / String(value).length);
    return { kind: "number", centre: centreOf(square), value, size, colour: COLOURS.paper };
  });
  return shapes.concat(numbers);
}

/** The ends and the turns of the path, less turns too near the one before to be seen. */
function corners(path: readonly Point[], centreOf: (square: Point) => Point): Point[] {
  const points = [centreOf(path[0])];
  for (let step = 1; step < path.length - 1; step++) {
    const [before, here, after] = [path[step - 1], path[step], path[step + 1]];
    if (before.x + after.x === 2 * here.x && before.y + after.y === 2 * here.y) continue;
    const point = centreOf(here);
    const last = points[points.length - 1];
    if (Math.abs(point.x - last.x) + Math.abs(point.y - last.y) >= 2) points.push(point);
  }
  points.push(centreOf(path[path.length - 1]));
  return points;
}
