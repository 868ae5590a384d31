// A* from corner to corner, for ORTHOGONAL routes on a prepared map.
import type { Board } from "../../board/board.js";
import type { Moves } from "../../graph/path.js";
import type { Point } from "../../point.js";
import { stepLimit } from "../../graph/cost.js";
import { type SearchResult, noPath } from "../result.js";
import type { CornerGraph } from "./corner-graph.js";
import { cornerAt, type CornerMap, lookAslant } from "./corners.js";
import { searchByDetours } from "./detours.js";
import { NO_NODE, type Nodes } from "./nodes.js";
import { borrowScratch, returnScratch, type Scratch } from "./scratch.js";
import { DOWN, LEFT, RIGHT, solvedBy, UP } from "./steps.js";
import { bitOf, isSet } from "./wall-bits.js";

/** Of two equal estimates, the one with less of the way left comes first. Too small to add up to a step. */
const TIE_BREAK = 2 ** -26;

/** The target's distance from each landmark of its area. */
let fromLandmarks = new Int32Array(0);

/** Null if a bounded search finds no path, and cannot tell why. */
export function searchByCorners(board: Board, graph: CornerGraph, start: Point, target: Point): SearchResult | null {
  const limit = stepLimit(board, 1);
  if (isClear(graph.map, start, target)) {
    const moves = new Uint8Array(Math.abs(start.x - target.x) + Math.abs(start.y - target.y));
    writeLeg(moves, moves.length, target.x - start.x, target.y - start.y, false);
    return moves.length <= limit ? solvedBy(moves) : noPath("TOO_FAR");
  }
  const firsts = cornersInView(graph.map, start);
  const lasts = cornersInView(graph.map, target);
  const { areas } = graph.landmarks;
  if (firsts.length === 0 || lasts.length === 0 || areas[firsts[0]] !== areas[lasts[0]]) {
    return limit === Infinity ? noPath("UNREACHABLE") : null;
  }

  locateTarget(graph, lasts, target);
  if (suitsSquares(board, graph, firsts[0], target)) return searchByDetours(board, start, target);
  const scratch = borrowScratch(graph.map.count);
  const { marks, nodes } = scratch;
  for (const corner of lasts) marks[corner] = 1;
  const last = search(graph, scratch, firsts, start, target, limit);
  const finding = last === NO_NODE ? noPath("TOO_FAR") : solvedBy(traceCorners(graph, nodes, last, start, target));
  for (const corner of lasts) marks[corner] = 0;
  returnScratch(scratch, nodes.count);
  return finding;
}

/** Whether no wall is on the way that goes across and then up or down. */
function isClear(map: CornerMap, start: Point, target: Point): boolean {
  const { words, stride } = map;
  const bend = bitOf(map, target.x, start.y);
  const end = bitOf(map, target.x, target.y);
  let bit = bitOf(map, start.x, start.y);
  for (const step = bit < bend ? 1 : -1; bit !== bend; bit += step) if (isSet(words, bit)) return false;
  for (const step = bit < end ? stride : -stride; bit !== end; bit += step) if (isSet(words, bit)) return false;
  return true;
}

function cornersInView(map: CornerMap, { x, y }: Point): number[] {
  const seen: number[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    lookAslant(map, bitOf(map, x, y), quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1, seen);
  }
  for (let place = 0; place < seen.length; place++) seen[place] = cornerAt(map, seen[place]);
  return seen;
}

function stepsBetween({ xs, ys }: CornerGraph, corner: number, { x, y }: Point): number {
  return Math.abs(xs[corner] - x) + Math.abs(ys[corner] - y);
}

function locateTarget(graph: CornerGraph, lasts: readonly number[], target: Point): void {
  const { count, distances } = graph.landmarks;
  if (fromLandmarks.length < count) fromLandmarks = new Int32Array(count);
  const least = fromLandmarks.fill(2 ** 30);
  for (const corner of lasts) {
    const steps = stepsBetween(graph, corner, target);
    for (let landmark = 0; landmark < count; landmark++) {
      least[landmark] = Math.min(least[landmark], distances[corner * count + landmark] + steps);
    }
  }
}

/** No more than the steps from a corner to the target, and exactly that for a corner in its view. */
function leastLeft(graph: CornerGraph, corner: number, target: Point): number {
  const { count, distances } = graph.landmarks;
  const ofTarget = fromLandmarks;
  let least = stepsBetween(graph, corner, target);
  for (let landmark = 0, entry = corner * count; landmark < count; landmark++, entry++) {
    least = Math.max(least, Math.abs(distances[entry] - ofTarget[landmark]));
  }
  return least;
}

/** Among scattered walls a corner saves few squares, so the graph pays only where the landmarks show a long detour. */
function suitsSquares({ width, height }: Board, graph: CornerGraph, first: number, target: Point): boolean {
  const isScattered = graph.map.count > (width * height) / 16;
  return isScattered && leastLeft(graph, first, target) < 1.25 * stepsBetween(graph, first, target);
}

/** The node of the last corner of a shortest path, or NO_NODE if that is over the limit. The lasts are marked. */
function search(
  graph: CornerGraph,
  scratch: Scratch,
  firsts: readonly number[],
  start: Point,
  target: Point,
  limit: number,
): number {
  const { xs, ys, firstLinks, links } = graph;
  const { marks, nodes, open } = scratch;
  // With no diagonal steps to count, that part of a node's cost holds the steps that are left at the least.
  const offer = (corner: number, parent: number, steps: number, estimate: number): void => {
    let node = nodes.find(corner);
    if (node !== NO_NODE && steps >= nodes.straight[node]) return;
    const left = node === NO_NODE ? leastLeft(graph, corner, target) : nodes.diagonal[node];
    if (node === NO_NODE) node = nodes.add(corner);
    nodes.reach(node, parent, 0, steps, left);
    if (steps + left === estimate) open.pushTie(node);
    else open.push(node, steps + left + left * TIE_BREAK);
  };

  for (const corner of firsts) offer(corner, NO_NODE, stepsBetween(graph, corner, start), 0);
  for (let node = open.pop(); node !== NO_NODE; node = open.pop()) {
    if (nodes.settled[node] === 1) continue;
    nodes.settled[node] = 1;
    const corner = nodes.squares[node];
    const steps = nodes.straight[node] | 0;
    const estimate = steps + (nodes.diagonal[node] | 0);
    if (estimate > limit) break;
    if (marks[corner] === 1) return node;
    const x = xs[corner];
    const y = ys[corner];
    for (let link = firstLinks[corner], end = firstLinks[corner + 1]; link < end; link++) {
      const other = links[link];
      offer(other, node, steps + Math.abs(xs[other] - x) + Math.abs(ys[other] - y), estimate);
    }
  }
  return NO_NODE;
}

function traceCorners(graph: CornerGraph, nodes: Nodes, last: number, start: Point, target: Point): Moves {
  const moves = new Uint8Array(nodes.straight[last] + stepsBetween(graph, nodes.squares[last], target));
  let { x, y } = target;
  for (let node = last, step = moves.length; step > 0; node = nodes.parents[node]) {
    const fromX = node === NO_NODE ? start.x : graph.xs[nodes.squares[node]];
    const fromY = node === NO_NODE ? start.y : graph.ys[nodes.squares[node]];
    // Either way round the rectangle is open, so take the one that runs on into the next leg without a turn.
    const endsAcross = step < moves.length && (moves[step] === LEFT || moves[step] === RIGHT);
    step = writeLeg(moves, step, x - fromX, y - fromY, endsAcross);
    x = fromX;
    y = fromY;
  }
  return moves;
}

/** Writes two straight runs that end before `end`, and returns where they begin. */
function writeLeg(moves: Moves, end: number, dx: number, dy: number, endsAcross: boolean): number {
  const across = dx > 0 ? RIGHT : LEFT;
  const down = dy > 0 ? DOWN : UP;
  const begin = end - Math.abs(dx) - Math.abs(dy);
  const bend = begin + Math.abs(endsAcross ? dy : dx);
  for (let step = begin; step < bend; step++) moves[step] = endsAcross ? down : across;
  for (let step = bend; step < end; step++) moves[step] = endsAcross ? across : down;
  return begin;
}
