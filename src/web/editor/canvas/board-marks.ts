// The marks that only the editor has: grid lines, rulers, the costs of terrain, and the cursor.
import { FIRST_TERRAIN, squareAt } from "../../../core/board/board.js";
import { isOneWay } from "../../../core/board/terrain.js";
import { hexLayout } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { markFootprints } from "../../../formats/marks/ends.js";
import { forEachVisible, isInView, VISIBLE_FROM } from "../../../formats/marks/frame.js";
import { nameSquares } from "../../../formats/marks/list.js";
import { along, clamp, line, type Mark, outline, type Shape, withHalo } from "../../../formats/marks/shapes.js";
import { formatCost } from "../model/words.js";
import type { CanvasFrame } from "./paint.js";
import type { Scene } from "./scene.js";

export function drawGrid(context: CanvasRenderingContext2D, frame: CanvasFrame): void {
  const { board, colours, scale, visible, edges } = frame;
  const { left: x, top: y } = edges;
  if (hexLayout(board.movement) !== null) return;
  if (scale >= VISIBLE_FROM.gridLines && board.movement !== "KNIGHT") {
    const [left, right] = [x + visible.left * scale, x + visible.right * scale];
    const [top, bottom] = [y + visible.top * scale, y + visible.bottom * scale];
    context.fillStyle = colours.gridLine;
    for (let column = visible.left + 1; column < visible.right; column++) {
      context.fillRect(Math.round(x + column * scale), top, 1, bottom - top);
    }
    for (let row = visible.top + 1; row < visible.bottom; row++) {
      context.fillRect(left, Math.round(y + row * scale), right - left, 1);
    }
  }
  context.strokeStyle = colours.edge;
  context.strokeRect(x - 0.5, y - 0.5, board.width * scale + 1, board.height * scale + 1);
}

/** x along the top and y down the left. A chess board also has its files and ranks. */
export function markRulers(frame: CanvasFrame): Mark[] {
  const { board, colours, scale, visible, edges, pixelOf } = frame;
  if (scale < VISIBLE_FROM.gridLines) return [];
  const every = scale >= VISIBLE_FROM.numbers && board.width <= 1000 ? 1 : 5;
  const gap = board.wrap === "NONE" ? 0 : 4;
  const labels = nameSquares(frame, "right");
  const add = (value: number, centre: Point): void => {
    if (value % every === 0) labels.push({ text: String(value), centre, size: 11, colour: colours.label });
  };
  for (let x = visible.left; x < visible.right; x++) add(x, { x: pixelOf({ x, y: 0 }).x, y: edges.top - 11 - gap });
  for (let y = visible.top; y < visible.bottom; y++) {
    add(y, { x: edges.left - 6 - gap - 3.5 * String(y).length, y: pixelOf({ x: 0, y }).y });
  }
  return labels;
}

/** The size of a number in the middle of a square. */
export function numberSize(scale: number): number {
  return Math.min(15, scale * 0.36);
}

/** Shows each terrain's cost as a number, or further out as a pattern, so that colour is not the only sign of it. */
export function markTerrainCosts(frame: CanvasFrame, { path, trace }: Scene): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  if (frame.middles || scale < VISIBLE_FROM.gridLines || board.legend.length === 0) return [];
  const onPaths = [path, trace].flatMap((squares) => squares.filter((square) => isInView(frame, square)));
  const covered = new Set(onPaths.map(({ x, y }) => y * board.width + x));
  const diagonal = { x: scale, y: scale };
  const labels: Mark[] = [];
  const hatches: Shape[] = [];
  forEachVisible(frame, (point, square) => {
    const code = squareAt(board, point);
    if (code < FIRST_TERRAIN || covered.has(square)) return;
    const terrain = board.legend[code - FIRST_TERRAIN];
    if (terrain.cost === 1) return;
    const centre = pixelOf(point);
    if (scale < VISIBLE_FROM.numbers) {
      hatches.push(line(along(centre, diagonal, 0, 0.22), along(centre, diagonal, 0, -0.22)));
    } else {
      // A one-way square has arrowheads at its sides.
      const maxWidth = isOneWay(terrain) ? 0.6 * scale : scale - 4;
      labels.push({
        text: formatCost(terrain.cost),
        centre,
        size: numberSize(scale),
        colour: colours.number,
        maxWidth,
      });
    }
  });
  return [...labels, { shapes: hatches, stroke: colours.number, width: 1.2 }];
}

/** The side of the brush, in squares. It is one, unless a square is too small to see. */
export function brushSize(scale: number): number {
  return clamp(Math.round(4 / scale), 1, 8);
}

export function markCursor(frame: CanvasFrame, square: Point): Mark[] {
  const { colours, scale } = frame;
  const shapes = [outline(frame, square, scale * brushSize(scale) + 1)];
  return [
    ...markFootprints(frame, [square], colours.label),
    ...withHalo(frame, { shapes, stroke: colours.ink, width: 2 }),
  ];
}
