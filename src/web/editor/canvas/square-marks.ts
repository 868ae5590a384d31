import { FIRST_TERRAIN, squareAt, WALL, type Board } from "../../../core/board/board.js";
import { FILES } from "../../../formats/chess.js";
import { UNREACHED } from "../answers/field.js";
import { formatCost } from "../model/words.js";
import { centreOf } from "./camera.js";
import { addCircle, addSegment, chooseFont, eachVisible, stroke, write } from "./pen.js";
import type { Frame, Scene } from "./scene.js";

/** The pixels a square from which lines and patterns, and then numbers, can be made out. */
export const DETAIL_SCALE = 10;
export const NUMBER_SCALE = 22;

export function drawGrid(frame: Frame, board: Board): void {
  const { context, camera, visible, theme } = frame;
  const { x, y, scale } = camera;
  if (scale >= DETAIL_SCALE && board.movement !== "KNIGHT") {
    const [left, right] = [x + visible.left * scale, x + visible.right * scale];
    const [top, bottom] = [y + visible.top * scale, y + visible.bottom * scale];
    context.fillStyle = theme.gridLine;
    for (let column = visible.left + 1; column < visible.right; column++) {
      context.fillRect(Math.round(x + column * scale), top, 1, bottom - top);
    }
    for (let row = visible.top + 1; row < visible.bottom; row++) {
      context.fillRect(left, Math.round(y + row * scale), right - left, 1);
    }
  }
  context.beginPath();
  context.rect(x - 0.5, y - 0.5, board.width * scale + 1, board.height * scale + 1);
  stroke(frame, { colour: theme.edge, width: 1 });
}

/** x along the top and y down the left. A chess board also has its files below and its ranks on the right. */
export function drawRulers(frame: Frame, { width, height, movement }: Board): void {
  const { camera, visible, theme } = frame;
  const { x, y, scale } = camera;
  if (scale < DETAIL_SCALE) return;
  const isChess = movement === "KNIGHT" && width <= FILES.length;
  const every = scale >= NUMBER_SCALE && width <= 1000 ? 1 : 5;
  chooseFont(frame, 11, theme.label);
  for (let column = visible.left; column < visible.right; column++) {
    const middle = x + (column + 0.5) * scale;
    if (column % every === 0) write(frame, String(column), { x: middle, y: y - 11 });
    if (isChess) write(frame, FILES[column], { x: middle, y: y + height * scale + 11 });
  }
  for (let row = visible.top; row < visible.bottom; row++) {
    const middle = y + (row + 0.5) * scale;
    if (row % every === 0) write(frame, String(row), { x: x - 6 - 3.5 * String(row).length, y: middle });
    if (isChess) write(frame, String(height - row), { x: x + width * scale + 12, y: middle });
  }
}

/** Says in numbers and patterns what the squares' colours say. */
export function drawSquareMarks(frame: Frame, { board, overlay, path, trace }: Scene): void {
  const { context, camera, theme } = frame;
  const { scale } = camera;
  if (scale < DETAIL_SCALE || (overlay === null && board.legend.length === 0)) return;
  const hasNumbers = scale >= NUMBER_SCALE;
  const covered = new Set([...path, ...trace].map(({ x, y }) => y * board.width + x));
  chooseFont(frame, Math.min(15, scale * 0.36), theme.number);
  context.beginPath();
  eachVisible(frame, board.width, (point, square) => {
    if (covered.has(square)) return;
    const code = squareAt(board, point);
    const centre = centreOf(camera, point);
    const isReached = overlay !== null && code !== WALL && overlay.field.steps[square] !== UNREACHED;
    if (isReached && overlay.kind === "distance" && hasNumbers) {
      write(frame, String(Number(overlay.field.costs[square].toFixed(1))), centre, scale - 4);
    } else if (code >= FIRST_TERRAIN && hasNumbers) {
      write(frame, formatCost(board.legend[code - FIRST_TERRAIN].cost), centre, scale - 4);
    } else if (code >= FIRST_TERRAIN) {
      const reach = scale * 0.22;
      addSegment(frame, { x: centre.x - reach, y: centre.y + reach }, { x: centre.x + reach, y: centre.y - reach });
    } else if (isReached && overlay.kind === "reach") {
      addCircle(frame, centre, 0.6);
    }
  });
  stroke(frame, { colour: theme.number, width: 1.2 });
}
