// The marks of the rules of movement: one-way squares, links and wrapped edges.
import { FIRST_TERRAIN, type Link, squareAt } from "../../core/board/board.js";
import { isOneWay, type Terrain } from "../../core/board/terrain.js";
import { hexLayout, MOVE_DIRECTIONS, wrapsX, wrapsY } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { inspectOneWay, OPPOSITE } from "../one-way.js";
import { forEachVisible, type Frame, HEX_RADIUS, isInView, VISIBLE_FROM } from "./frame.js";
import {
  along,
  arrowhead,
  clamp,
  disc,
  line,
  type Mark,
  markDots,
  MOST_MARKS,
  type Shape,
  subtract,
  towards,
  withHalo,
} from "./shapes.js";

/** More curves than this would hide the board, so only the links' ends are drawn. */
export const MOST_CURVES = 500;

/** For each move, the pixels from the centre of a square to that of its neighbour. */
export function moveVectors({ board, pixelOf }: Frame): Point[] {
  return board.offsets.map((offset) => subtract(pixelOf(offset), pixelOf({ x: 0, y: 0 })));
}

export function markOneWaySquares(frame: Frame): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  if (scale < VISIBLE_FROM.thinWalls || !board.legend.some(isOneWay)) return [];
  const vectors = moveVectors(frame);
  const halfSide = hexLayout(board.movement) === null ? 0.5 : HEX_RADIUS / 2;
  // Both squares beside a thin wall may report it, so it is listed by the pixel at its middle.
  const walls = new Map<number, Shape>();
  const arrows: Shape[] = [];
  forEachVisible(frame, (point) => {
    const code = squareAt(board, point);
    if (code < FIRST_TERRAIN) return;
    const terrain = board.legend[code - FIRST_TERRAIN];
    if (!isOneWay(terrain)) return;
    const { thinWalls, needsArrows } = inspectOneWay(board, point, terrain);
    const centre = pixelOf(point);
    for (const move of thinWalls) {
      const middle = along(centre, vectors[move], 0.5);
      const wall = line(along(middle, vectors[move], 0, -halfSide), along(middle, vectors[move], 0, halfSide));
      walls.set(Math.round(middle.y) * 2 ** 15 + Math.round(middle.x), wall);
    }
    if (needsArrows && scale >= VISIBLE_FROM.arrows) arrows.push(...listArrows(frame, centre, terrain, vectors));
  });
  const figure = { shapes: arrows, stroke: colours.rule, width: clamp(0.055 * scale, 1, 3.5) };
  return [
    { shapes: [...walls.values()], stroke: colours.wall, width: Math.max(1.5, 0.11 * scale) },
    ...(frame.middles === "numbers" ? withHalo(frame, figure) : [figure]),
  ];
}

/** Exits are arrows from the centre of a square. Entries are arrowheads that point in from its edge. */
function listArrows({ board, scale, middles }: Frame, centre: Point, terrain: Terrain, vectors: Point[]): Shape[] {
  const { exits, entries } = terrain;
  const directions = MOVE_DIRECTIONS[board.movement];
  const head = middles || directions.length > 4 ? 0.11 : 0.16;
  // The ring also marks a square whose list of directions is empty.
  const shapes = !middles && (entries || exits?.length === 0) ? [disc(centre, 0.07 * scale)] : [];
  directions.forEach((direction, move) => {
    const vector = vectors[move];
    if (exits?.includes(direction)) {
      const tip = along(centre, vector, middles ? 0.45 : 0.34);
      if (!middles) shapes.push(line(along(centre, vector, exits.length === 1 ? -0.28 : 0), tip));
      shapes.push(arrowhead(tip, vector, head));
    }
    if (entries?.includes(direction)) {
      // It moves aside for the arrow of an exit through the same side.
      const sideways = exits?.includes(OPPOSITE[direction]) ? 0.26 : 0;
      shapes.push(arrowhead(along(centre, vector, head - 0.46, sideways), vector, head));
    }
  });
  return shapes;
}

/**
 * A curve, so that a link does not look like a row of ordinary moves. It is the same in both directions. Its arrowhead
 * is in the middle, where the marks on its ends do not cover it.
 */
export function shapeLink({ scale, pixelOf }: Frame, link: Pick<Link, "from" | "to">): { curve: Shape; head: Shape } {
  const [from, to] = [pixelOf(link.from), pixelOf(link.to)];
  const vector = subtract(to, from);
  const bend = (vector.x || vector.y) > 0 ? -0.3 : 0.3;
  const head = towards(from, to, clamp(0.36 * scale, 10, 20));
  return {
    curve: { from, control: along(from, vector, 0.5, bend), to },
    head: arrowhead(along(along(from, vector, 0.5, bend / 2), head, 0.5), head),
  };
}

export function markLinks(frame: Frame, links: readonly Omit<Link, "cost">[]): Mark[] {
  const { colours, scale, pixelOf } = frame;
  const ends = links.flatMap(({ from, to }) => [from, to]).filter((end) => isInView(frame, end));
  if (ends.length > MOST_MARKS) return [markDots(frame, ends, colours.rule)];
  const isCrowded = links.length > MOST_CURVES;
  const curved = isCrowded ? [] : links;
  const radius = Math.max(isCrowded ? 1 : 4, 0.4 * scale);
  const [stroke, width] = [colours.rule, clamp(0.06 * scale, 1.5, 3)];
  return [
    { shapes: ends.map((end) => disc(pixelOf(end), radius)), stroke, width },
    { shapes: curved.map((link) => shapeLink(frame, link).curve), stroke, width, dash: [2 * width, 3 * width] },
    { shapes: curved.filter(({ oneWay }) => oneWay).map((link) => shapeLink(frame, link).head), fill: stroke },
  ];
}

/** A dashed line just outside each edge that joins the opposite one. */
export function markWrappedEdges({ board, colours, edges, visible, scale, pixelOf }: Frame): Mark {
  // Only the part in view: a whole edge may have tens of thousands of dashes.
  const first = pixelOf({ x: visible.left, y: visible.top });
  const last = pixelOf({ x: visible.right, y: visible.bottom });
  const [left, right] = [first.x - 2 * scale, last.x + scale].map((x) => clamp(x, edges.left, edges.right));
  const [top, bottom] = [first.y - 2 * scale, last.y + scale].map((y) => clamp(y, edges.top, edges.bottom));
  const columns = wrapsX(board.wrap) ? [edges.left - 4, edges.right + 4] : [];
  const rows = wrapsY(board.wrap) ? [edges.top - 4, edges.bottom + 4] : [];
  const shapes = [
    ...columns.map((x) => line({ x, y: top }, { x, y: bottom })),
    ...rows.map((y) => line({ x: left, y }, { x: right, y })),
  ];
  return { shapes, stroke: colours.rule, width: 2, dash: [5, 6] };
}
