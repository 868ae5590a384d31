// Draws the board's lines, its rulers, and the marks of its terrain and rules.
import { type Board, FIRST_TERRAIN, isOneWay, squareAt, type Terrain } from "../../../core/board/board.js";
import { isLargeAgent } from "../../../core/graph/agent.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { hexLayout, MOVE_DIRECTIONS, wrapsX, wrapsY } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { FILES } from "../../../formats/chess.js";
import { inspectOneWay } from "../../../formats/one-way.js";
import { formatCost } from "../model/words.js";
import { between, centreOf, distance, extentOf, HEX_RADIUS } from "./camera.js";
import {
  addArrow,
  addArrowhead,
  addCircle,
  addLine,
  chooseFont,
  DETAIL_SCALE,
  fill,
  forEachVisible,
  type Frame,
  isOnCanvas,
  NUMBER_SCALE,
  stroke,
  towards,
  write,
} from "./pen.js";
import type { Scene } from "./scene.js";

const THIN_WALL_SCALE = 4;
/** More curves than this would hide the board, so only the links' ends are drawn. */
const MOST_CURVES = 500;

export function drawGrid(frame: Frame, board: Board): void {
  const { context, camera, visible, theme } = frame;
  const { x, y, scale } = camera;
  if (hexLayout(board.movement) !== null) return;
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
export function drawRulers(frame: Frame, { width, height, movement, wrap }: Board): void {
  const { camera, visible, theme } = frame;
  const { x, y, scale } = camera;
  if (scale < DETAIL_SCALE) return;
  const isChess = movement === "KNIGHT" && Math.max(width, height) <= FILES.length;
  const every = scale >= NUMBER_SCALE && width <= 1000 ? 1 : 5;
  const gap = wrap === "NONE" ? 0 : 4;
  chooseFont(frame, 11, theme.label);
  for (let column = visible.left; column < visible.right; column++) {
    const middle = centreOf(camera, { x: column, y: 0 }).x;
    if (column % every === 0) write(frame, String(column), { x: middle, y: y - 11 - gap });
    if (isChess) write(frame, FILES[column], { x: middle, y: y + height * scale + 11 + gap });
  }
  for (let row = visible.top; row < visible.bottom; row++) {
    const middle = centreOf(camera, { x: 0, y: row }).y;
    if (row % every === 0) write(frame, String(row), { x: x - 6 - gap - 3.5 * String(row).length, y: middle });
    if (isChess) write(frame, String(height - row), { x: x + width * scale + 12 + gap, y: middle });
  }
}

/** A dashed line just outside each edge that joins the opposite one. */
export function drawWrappedEdges(frame: Frame, board: Board): void {
  const { context, camera, size, theme } = frame;
  const { width, height } = extentOf(board);
  const [right, bottom] = [camera.x + width * camera.scale, camera.y + height * camera.scale];
  const [first, last] = [
    { x: Math.max(0, camera.x), y: Math.max(0, camera.y) },
    { x: Math.min(size.width, right), y: Math.min(size.height, bottom) },
  ];
  context.beginPath();
  for (const x of wrapsX(board.wrap) ? [camera.x - 4, right + 4] : [])
    addLine(frame, { x, y: first.y }, { x, y: last.y });
  for (const y of wrapsY(board.wrap) ? [camera.y - 4, bottom + 4] : [])
    addLine(frame, { x: first.x, y }, { x: last.x, y });
  stroke(frame, { colour: theme.rule, width: 2, dash: [4, 6] });
}

function forEachTerrain(frame: Frame, board: Board, visit: (point: Point, terrain: Terrain) => void): void {
  forEachVisible(frame, board.width, (point) => {
    const code = squareAt(board, point);
    if (code >= FIRST_TERRAIN) visit(point, board.legend[code - FIRST_TERRAIN]);
  });
}

/** Shows each terrain's cost as a number, or further out as a pattern, so that colour is not the only sign of it. */
export function drawTerrainCosts(frame: Frame, { board, path, trace }: Scene): void {
  const { context, camera, theme } = frame;
  const { scale } = camera;
  if (scale < DETAIL_SCALE || board.legend.length === 0) return;
  const covered = new Set([...path, ...trace].map(({ x, y }) => y * board.width + x));
  chooseFont(frame, Math.min(15, scale * 0.36), theme.number);
  context.beginPath();
  forEachTerrain(frame, board, (point, terrain) => {
    if (terrain.cost === 1 || covered.has(point.y * board.width + point.x)) return;
    const { x, y } = centreOf(camera, point);
    const reach = scale * 0.22;
    // The middle of a one-way square is taken by its arrows.
    const shift = isOneWay(terrain) ? scale * 0.25 : 0;
    if (scale >= NUMBER_SCALE)
      write(frame, formatCost(terrain.cost), { x: x + shift, y: y + shift }, scale - 4 - 2 * shift);
    else addLine(frame, { x: x - reach, y: y + reach }, { x: x + reach, y: y - reach });
  });
  stroke(frame, { colour: theme.number, width: 1.2 });
}

/** The pixel at the centre of the square that each move leads to. */
export function neighbourCentres({ camera }: Frame, board: Board, point: Point): Point[] {
  return offsetsAt(board, point).map(({ x, y }) => centreOf(camera, { x: point.x + x, y: point.y + y }));
}

/** Exits are arrows from the centre, and entries are arrowheads that point in. A side closed both ways is a thin wall. */
export function drawOneWaySquares(frame: Frame, board: Board, withArrows: boolean): void {
  const { context, camera, theme } = frame;
  const { scale } = camera;
  if (scale < THIN_WALL_SCALE || !board.legend.some(isOneWay)) return;
  const directions = MOVE_DIRECTIONS[board.movement];
  const halfSide = scale * (hexLayout(board.movement) === null ? 0.5 : HEX_RADIUS / 2);
  const head = scale * (directions.length > 4 ? 0.11 : 0.15);
  forEachTerrain(frame, board, (point, terrain) => {
    if (!isOneWay(terrain)) return;
    const { thinWalls, needsArrows } = inspectOneWay(board, point, terrain);
    const [centre, neighbours] = [centreOf(camera, point), neighbourCentres(frame, board, point)];
    context.beginPath();
    for (const move of thinWalls) {
      addLine(
        frame,
        towards(centre, neighbours[move], scale / 2, -halfSide),
        towards(centre, neighbours[move], scale / 2, halfSide),
      );
    }
    stroke(frame, { colour: theme.wall, width: Math.max(1.5, 0.12 * scale) });
    if (!needsArrows || !withArrows) return;

    const { exits, entries } = terrain;
    context.beginPath();
    // The ring also marks a square whose list of directions is empty.
    if (entries !== undefined || exits?.length === 0) addCircle(frame, centre, 0.07 * scale);
    directions.forEach((direction, move) => {
      const at = (share: number): Point => towards(centre, neighbours[move], share * scale);
      if (exits?.includes(direction)) addArrow(frame, at(exits.length === 1 ? -0.28 : 0), at(0.32), head);
      if (entries?.includes(direction)) addArrowhead(frame, at(-1), at(-0.3), head);
    });
    stroke(frame, { colour: theme.rule, width: Math.max(1, 0.055 * scale) });
  });
}

/** A curve, so that a link does not look like a row of ordinary moves. It is the same in both directions. */
export function addLinkCurve(frame: Frame, from: Point, to: Point): { tail: Point; tip: Point } {
  const [start, end] = [centreOf(frame.camera, from), centreOf(frame.camera, to)];
  const length = distance(start, end);
  const bend = (end.x - start.x || end.y - start.y) > 0 ? -0.3 * length : 0.3 * length;
  const control = towards(start, end, length / 2, bend);
  frame.context.moveTo(start.x, start.y);
  frame.context.quadraticCurveTo(control.x, control.y, end.x, end.y);
  return { tail: between(start, control, 0.5), tip: towards(start, end, length / 2, bend / 2) };
}

export function drawLinks(frame: Frame, { board, linkStart, pointed }: Scene): void {
  const { context, camera, theme } = frame;
  const isCrowded = board.links.length > MOST_CURVES;
  const line = { colour: theme.rule, width: Math.max(1.5, Math.min(3, 0.06 * camera.scale)) };
  const radius = Math.max(isCrowded ? 1 : 4, 0.4 * camera.scale);
  const ends = [...board.links.flatMap(({ from, to }) => [from, to]), ...(linkStart ? [linkStart] : [])];
  context.beginPath();
  for (const centre of ends.map((end) => centreOf(camera, end)))
    if (isOnCanvas(frame, centre, radius)) addCircle(frame, centre, radius);
  stroke(frame, line);

  const unfinished =
    linkStart && pointed && distance(linkStart, pointed) > 0 ? [{ from: linkStart, to: pointed, oneWay: false }] : [];
  for (const { from, to, oneWay } of [...(isCrowded ? [] : board.links), ...unfinished]) {
    context.beginPath();
    const { tail, tip } = addLinkCurve(frame, from, to);
    stroke(frame, { ...line, dash: [2 * line.width, 3 * line.width] });
    context.beginPath();
    if (oneWay) addArrowhead(frame, tail, tip, 4 * line.width);
    stroke(frame, line);
  }
}

/** The area that a large agent covers when it stands on this square. */
export function drawFootprint(frame: Frame, board: Board, square: Point, colour: string): void {
  if (!isLargeAgent(board)) return;
  const { context, camera } = frame;
  const { scale } = camera;
  const centre = centreOf(camera, square);
  const side = (board.agentSize ?? 0) * scale;
  context.beginPath();
  if (board.agentRadius === null)
    context.roundRect(centre.x - scale / 2 + 1, centre.y - scale / 2 + 1, side - 2, side - 2, scale / 5);
  else addCircle(frame, centre, Math.min(board.agentRadius, board.width + board.height) * scale);
  fill(frame, `${colour}2e`);
  stroke(frame, { colour, width: 1.5 });
}
