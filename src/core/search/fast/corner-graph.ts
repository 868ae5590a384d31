import type { Board } from "../../board/board.js";
import { cornerAt, type CornerMap, findCorners, listCorners, lookAslant, lookStraight } from "./corners.js";
import { type Landmarks, placeLandmarks } from "./landmarks.js";
import { copyInto } from "./nodes.js";
import { isSet, MARGIN_ROWS } from "./wall-bits.js";

/** A map prepared for ORTHOGONAL routes: its corners, each linked to those that a taut path can bend at next. */
export interface CornerGraph {
  readonly map: CornerMap;
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** Where each corner's links begin in `links`, and last where they all end. */
  readonly firstLinks: Int32Array;
  /** No wall is in the rectangle between linked corners, so a link is as long as it is across and down together. */
  readonly links: Int32Array;
  readonly landmarks: Landmarks;
}

/** With more, the graph would take hundreds of megabytes. */
const MOST_CORNERS = 2 ** 21;

/** Each landmark costs a flood of the board and a number for each corner, so a large board has fewer. */
function countLandmarks({ width, height }: Board): number {
  return width * height <= 2 ** 22 ? 8 : 4;
}

/** For a board whose squares are all OPEN or WALL. Null if it has too many corners. */
export function createCornerGraph(board: Board): CornerGraph | null {
  const map = findCorners(board);
  if (map.count > MOST_CORNERS) return null;
  const bits = listCorners(map);
  return {
    map,
    xs: bits.map((bit) => bit % map.stride),
    ys: bits.map((bit) => Math.floor(bit / map.stride) - MARGIN_ROWS),
    ...linkCorners(map, bits),
    landmarks: placeLandmarks(map, bits, countLandmarks(board)),
  };
}

/** Looks from one corner end at the next in its column, so all of them together pass over the board a few times. */
function linkCorners(map: CornerMap, bits: Int32Array): Pick<CornerGraph, "firstLinks" | "links"> {
  const firstLinks = new Int32Array(bits.length + 1);
  let links: Int32Array = new Int32Array(4 * bits.length);
  let count = 0;
  bits.forEach((bit, corner) => {
    const seen: number[] = [];
    lookStraight(map, bit, seen);
    const inLine = seen.length;
    if (isSet(map.rising.bits, bit)) {
      lookAslant(map, bit, 1, -1, seen);
      lookAslant(map, bit, -1, 1, seen);
    }
    if (isSet(map.falling.bits, bit)) {
      lookAslant(map, bit, 1, 1, seen);
      lookAslant(map, bit, -1, -1, seen);
    }
    if (count + seen.length > links.length) links = copyInto(new Int32Array(2 * (count + seen.length)), links);
    seen.forEach((other, place) => {
      if (place < inLine || !isInLine(map, bit, other)) links[count++] = cornerAt(map, other);
    });
    firstLinks[corner + 1] = count;
  });
  return { firstLinks, links: links.slice(0, count) };
}

/** Corners in one row or column are joined through those between. */
function isInLine({ stride }: CornerMap, bit: number, other: number): boolean {
  return (bit - other) % stride === 0 || Math.floor(bit / stride) === Math.floor(other / stride);
}
