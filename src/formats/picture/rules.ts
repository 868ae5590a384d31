// Draws the rules of movement: one-way squares, links, wrapped edges and the agent's footprint.
import type { Link } from "../../core/board/board.js";
import { isLargeAgent } from "../../core/graph/agent.js";
import { hexLayout, MOVE_DIRECTIONS, wrapsX, wrapsY } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { COLOURS } from "../colours.js";
import { findOneWaySquares, OPPOSITE } from "../one-way.js";
import { drawDots } from "./bitmap.js";
import { arrowheadOutline, dashedStroke, discOutline, fill, lineOutline, stroke } from "./elements.js";
import { along, between, HEX_RADIUS, MOST_MARKS, moveVector, type Scene, VISIBLE_FROM, withLength } from "./scene.js";

/** More curves than this would hide the board, so only the links' ends are drawn. */
export const MOST_CURVES = 200;

/** Exits are arrows from the centre of a square. Entries are arrowheads that point in from its edge. */
export function drawOneWaySquares(scene: Scene): string {
  const { board, scale, pixelOf } = scene;
  if (scale < VISIBLE_FROM.thinWalls) return "";
  const directions = MOVE_DIRECTIONS[board.movement];
  const vectors = directions.map((_, move) => moveVector(scene, move));
  const halfSide = hexLayout(board.movement) === null ? 0.5 : HEX_RADIUS / 2;
  const head = scale * (directions.length > 4 ? 0.1 : 0.14);

  // Both squares beside a thin wall may report it.
  const walls = new Set<string>();
  const [exits, entries]: string[][] = [[], []];
  for (const { point, terrain, thinWalls, needsArrows } of findOneWaySquares(board)) {
    const centre = pixelOf(point);
    for (const move of thinWalls) {
      const ends = [-halfSide, halfSide].map((sideways) => along(centre, vectors[move], 0.5, sideways));
      walls.add(lineOutline(ends.sort((a, b) => a.x - b.x || a.y - b.y)));
    }
    if (!needsArrows || scale < VISIBLE_FROM.arrows) continue;
    // The dot and the ring also mark a square whose list of directions is empty.
    if (terrain.exits) exits.push(discOutline(centre, 0.02 * scale));
    if (terrain.entries) entries.push(discOutline(centre, 0.08 * scale));
    directions.forEach((direction, move) => {
      const vector = vectors[move];
      if (terrain.exits?.includes(direction)) {
        const tip = along(centre, vector, 0.36);
        const tail = along(centre, vector, terrain.exits.length === 1 ? -0.25 : 0);
        exits.push(lineOutline([tail, tip]), arrowheadOutline(tip, vector, head));
      }
      if (terrain.entries?.includes(direction)) {
        // It moves aside for the arrow of an exit through the same side.
        const sideways = terrain.exits?.includes(OPPOSITE[direction]) ? 0.2 : 0;
        entries.push(arrowheadOutline(along(centre, vector, -0.32, sideways), vector, head));
      }
    });
  }
  const width = Math.max(1, 0.045 * scale);
  return (
    stroke([...walls], COLOURS.wall, Math.max(1.5, 0.1 * scale)) +
    stroke(exits, COLOURS.wall, width) +
    stroke(entries, COLOURS.rule, width)
  );
}

/** A curve, so that a link does not look like a row of ordinary moves. It is the same in both directions. */
export function linkCurve({ pixelOf }: Scene, from: Point, to: Point): Point[] {
  const start = pixelOf(from);
  const vector = between(start, pixelOf(to));
  const bend = (vector.x || vector.y) > 0 ? -0.6 : 0.6;
  return Array.from({ length: 17 }, (_, index) => index / 16).map((t) => along(start, vector, t, bend * t * (1 - t)));
}

/** An arrowhead in the middle of a curve, where the marks on its ends do not cover it. */
export function curveArrowhead({ scale }: Scene, curve: readonly Point[]): string {
  const direction = between(curve[0], curve[curve.length - 1]);
  const length = Math.max(8, 0.26 * scale);
  return arrowheadOutline(along(curve[curve.length >> 1], withLength(direction, length), 0.5), direction, length);
}

export function drawLinks(scene: Scene): string {
  const { board, scale, pixelOf } = scene;
  const ends = board.links.flatMap(({ from, to }) => [from, to]);
  if (ends.length > MOST_MARKS) return drawDots(scene, ends, COLOURS.rule);
  const isCrowded = board.links.length > MOST_CURVES;
  const drawn = isCrowded ? [] : board.links;
  const curveOf = ({ from, to }: Link): Point[] => linkCurve(scene, from, to);
  const radius = Math.max(isCrowded ? 1 : 4, 0.4 * scale);
  const rings = new Set(ends.map((end) => discOutline(pixelOf(end), radius)));
  const arrowheads = drawn.filter(({ oneWay }) => oneWay).map((link) => curveArrowhead(scene, curveOf(link)));
  const width = Math.max(1.5, 0.05 * scale);
  return (
    stroke([...rings], COLOURS.rule, width) +
    dashedStroke(drawn.map(curveOf).map(lineOutline), COLOURS.rule, width) +
    fill(arrowheads, COLOURS.rule)
  );
}

/** A dashed line just outside each edge that joins the opposite one. */
export function drawWrappedEdges({ board, width, height, margin }: Scene): string {
  const gap = margin - 4;
  const edges = [
    ...(wrapsX(board.wrap) ? [gap, width - gap].map((x) => `M${x} ${margin}V${height - margin}`) : []),
    ...(wrapsY(board.wrap) ? [gap, height - gap].map((y) => `M${margin} ${y}H${width - margin}`) : []),
  ];
  return dashedStroke(edges, COLOURS.rule, 2.5);
}

/** The area that a large agent covers when it stands on this square. */
export function drawFootprint({ board, scale, pixelOf }: Scene, square: Point, colour: string): string {
  if (!isLargeAgent(board)) return "";
  const { agentSize, agentRadius, width, height } = board;
  const centre = pixelOf(square);
  const side = (agentSize ?? 0) * scale;
  const outline =
    agentRadius === null
      ? `${lineOutline([along(centre, { x: scale, y: scale }, -0.5)])}h${side}v${side}h-${side}z`
      : discOutline(centre, Math.min(agentRadius, width + height) * scale);
  return fill([outline], colour, ` fill-opacity="0.18" stroke="${colour}" stroke-width="2"`);
}
