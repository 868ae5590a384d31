// The marks of exits and entries: thin walls, and the arrows of one-way squares.
import { FIRST_TERRAIN, hasEnds, squareAt } from "../../core/board/board.js";
import { isOneWay, type Terrain } from "../../core/board/terrain.js";
import { hexLayout, MOVE_DIRECTIONS } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { inspectOneWay, isImpassable, OPPOSITE } from "../one-way.js";
import { forEachVisible, type Frame, HEX_RADIUS, isInView, moveVectors, VISIBLE_FROM } from "./frame.js";
import { along, clamp, cross, line, type Mark, type Shape, towards, triangle, withHalo } from "./shapes.js";

export function markOneWaySquares(frame: Frame): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  if (scale < VISIBLE_FROM.thinWalls || !board.legend.some(isOneWay)) return [];
  const vectors = moveVectors(frame);
  const halfSide = hexLayout(board.movement) === null ? 0.5 : HEX_RADIUS / 2;
  const ends = hasEnds(board) ? [board.start, ...board.targets].filter((end) => isInView(frame, end)) : [];
  const endSquares = new Set(ends.map(({ x, y }) => y * board.width + x));
  // Both squares beside a thin wall may report it, so it is listed by the pixel at its middle.
  const walls = new Map<number, Shape>();
  const [lines, heads]: Shape[][] = [[], []];
  forEachVisible(frame, (point, square) => {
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
    if (!needsArrows || scale < VISIBLE_FROM.arrows) return;
    // The editor writes a square's cost in its middle.
    const isMiddleFree = !frame.middles && terrain.cost === 1 && !endSquares.has(square);
    const arrows = shapeArrows(frame, centre, terrain, vectors, isMiddleFree);
    lines.push(...arrows.lines);
    heads.push(...arrows.heads);
  });
  const [lineHalo, lineFigure] = withHalo(frame, {
    shapes: lines,
    stroke: colours.rule,
    width: clamp(0.06 * scale, 1.5, 3.5),
  });
  const [headHalo, headFigure] = withHalo(frame, { shapes: heads, fill: colours.rule });
  const wallFigure = { shapes: [...walls.values()], stroke: colours.wall, width: Math.max(1.5, 0.11 * scale) };
  return [wallFigure, lineHalo, headHalo, lineFigure, headFigure];
}

/**
 * An exit is a solid arrowhead that points out at its side, and an entry is one that points in. Each has a shaft if there
 * is room. A square that no move may leave, or none may enter, has a cross.
 */
function shapeArrows(
  { board, scale }: Frame,
  centre: Point,
  terrain: Terrain,
  vectors: readonly Point[],
  isMiddleFree: boolean,
): { lines: Shape[]; heads: Shape[] } {
  const { exits, entries } = terrain;
  const directions = MOVE_DIRECTIONS[board.movement];
  const headLength = Math.max(5, (isMiddleFree && directions.length === 4 ? 0.26 : 0.2) * scale);
  const [shafts, heads]: Shape[][] = [[], []];
  directions.forEach((direction, move) => {
    const vector = vectors[move];
    const head = towards({ x: 0, y: 0 }, vector, headLength);
    if (exits?.includes(direction)) {
      const tip = along(centre, vector, isMiddleFree ? 0.42 : 0.5);
      shafts.push(line(along(centre, vector, exits.length === 1 && !entries ? -0.3 : 0), along(tip, head, -1)));
      heads.push(triangle(tip, head));
    }
    if (entries?.includes(direction)) {
      // It moves aside for an exit through the same side.
      const sideways = exits?.includes(OPPOSITE[direction]) ? 0.28 : 0;
      const base = along(centre, vector, -0.47, sideways);
      if (sideways === 0) shafts.push(line(along(base, head, 0.5), centre));
      heads.push(triangle(along(base, head, 1), head));
    }
  });
  if (!isImpassable(board.movement, terrain)) return { lines: isMiddleFree ? shafts : [], heads };
  const corner = along(centre, { x: scale, y: -scale }, 0.29);
  return { lines: isMiddleFree ? cross(centre, 0.16 * scale) : cross(corner, Math.max(2.5, 0.1 * scale)), heads };
}
