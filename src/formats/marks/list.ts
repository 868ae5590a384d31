// Lists what is drawn over a board's squares. The pictures and the editor's canvas only paint the list.
import type { Point } from "../../core/point.js";
import { FILES } from "../chess.js";
import { markEnds } from "./ends.js";
import { type Frame, VISIBLE_FROM } from "./frame.js";
import { markOneWaySquares } from "./one-way.js";
import { type DrawnPath, markPath, numberJumps } from "./path.js";
import { markLinks, markWrappedEdges } from "./rules.js";
import type { Label, Mark } from "./shapes.js";

/** The marks in view, from the lowest to the highest. A tour's `stops` are numbered in place of any jumps. */
export function listMarks(frame: Frame, paths: readonly DrawnPath[], stops: readonly Point[] = []): Mark[] {
  const forPaths = (mark: (frame: Frame, path: DrawnPath) => Mark[]): Mark[] =>
    paths.flatMap((path) => mark(frame, path).map((each) => ({ ...each, opacity: path.opacity })));
  const [oneWaySquares, ends] = [markOneWaySquares(frame), markEnds(frame, stops)];
  return [
    markWrappedEdges(frame),
    ...markLinks(frame, frame.board.links),
    ...forPaths(markPath),
    // Far out, an end covers several squares, whose thin walls would hide its letter.
    ...(frame.scale >= VISIBLE_FROM.arrows ? [...ends, ...oneWaySquares] : [...oneWaySquares, ...ends]),
    ...(stops.length > 0 ? [] : forPaths(numberJumps)),
  ];
}

/** A chess board's files under it, and its ranks on one side, as the command names its squares. */
export function nameSquares({ board, colours, edges, pixelOf }: Frame, side: "left" | "right"): Label[] {
  const { width, height, movement, wrap } = board;
  if (movement !== "KNIGHT" || Math.max(width, height) > FILES.length) return [];
  const gap = wrap === "NONE" ? 11 : 14;
  const beside = side === "left" ? edges.left - gap : edges.right + gap;
  const label = (text: string, x: number, y: number): Label => ({
    text,
    centre: { x, y },
    size: 11,
    colour: colours.label,
  });
  return [
    ...Array.from({ length: width }, (_, x) => label(FILES[x], pixelOf({ x, y: 0 }).x, edges.bottom + gap)),
    ...Array.from({ length: height }, (_, y) => label(String(height - y), beside, pixelOf({ x: 0, y }).y)),
  ];
}
