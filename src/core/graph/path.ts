// A path is kept as its start and its moves. This file turns that into squares, and into bytes for storage.
import { type Point, pointAt } from "../point.js";
import { type Geometry, offsetsAt } from "./geometry.js";
import { hexLayout, MAX_OFFSETS } from "./movement.js";

/**
 * One number for each step. An ordinary move is its index in `offsets`. A link is FIRST_LINK plus the number of the
 * square that it leads to, so a path can be read without the board's links.
 */
export type Moves = Uint8Array | Uint32Array;

export const FIRST_LINK = MAX_OFFSETS;

export function toMoves(moves: readonly number[]): Moves {
  return moves.some((move) => move >= FIRST_LINK) ? new Uint32Array(moves) : new Uint8Array(moves);
}

/** Whether a move always adds the same offset, which is the usual case and the fastest to decode. */
function isRegular({ movement, wrap }: Geometry, moves: Moves): boolean {
  return wrap === "NONE" && moves instanceof Uint8Array && hexLayout(movement) === null;
}

/** The square that a move leads to, and whether the move is a link or crosses a wrapped edge. */
export function applyMove(geometry: Geometry, from: Point, move: number): { to: Point; isJump: boolean } {
  const { width, height } = geometry;
  if (move >= FIRST_LINK) {
    const square = move - FIRST_LINK;
    return { to: pointAt(square, width), isJump: true };
  }
  const offset = offsetsAt(geometry, from)[move];
  const x = from.x + offset.x;
  const y = from.y + offset.y;
  const to = { x: (x + width) % width, y: (y + height) % height };
  return { to, isJump: to.x !== x || to.y !== y };
}

/** The squares of a path, from the one at `offset`, at most `count` of them. */
export function decodePath(geometry: Geometry, start: Point, moves: Moves, offset = 0, count = Infinity): Point[] {
  const { offsets } = geometry;
  const regular = isRegular(geometry, moves);
  const end = Math.min(moves.length + 1, offset + count);
  const path = new Array<Point>(Math.max(0, end - offset));
  let { x, y } = start;
  for (let step = 0; step < end; step++) {
    if (step > 0 && regular) {
      const move = offsets[moves[step - 1]];
      x += move.x;
      y += move.y;
    } else if (step > 0) {
      ({ x, y } = applyMove(geometry, { x, y }, moves[step - 1]).to);
    }
    if (step >= offset) path[step - offset] = { x, y };
  }
  return path;
}

/** A path's ends, its turns, and both ends of each link or move across an edge. It is paged as `decodePath` is. */
export function decodeWaypoints(geometry: Geometry, start: Point, moves: Moves, offset = 0, count = Infinity): Point[] {
  const regular = isRegular(geometry, moves);
  const waypoints: Point[] = [];
  let { x, y } = start;
  for (let step = 0, seen = 0; waypoints.length < count; seen++) {
    if (seen >= offset) waypoints.push({ x, y });
    if (step === moves.length) break;
    const first = step;
    const move = moves[step];
    if (regular) {
      while (step < moves.length && moves[step] === move) step++;
      x += geometry.offsets[move].x * (step - first);
      y += geometry.offsets[move].y * (step - first);
      continue;
    }
    while (step < moves.length && moves[step] === move) {
      const { to, isJump } = applyMove(geometry, { x, y }, move);
      if (isJump && step > first) break;
      ({ x, y } = to);
      step++;
      if (isJump) break;
    }
  }
  return waypoints;
}

// Stored paths and cursors have two encodings, and every later release must read both.
// Version 1 is a byte a move, each below FIRST_LINK. It is written for every path without a link.
// Version 2 is the byte VERSION_2, then a byte a move. A link is the byte LINK, then its square as a little-endian uint32.
const VERSION_2 = 0x82;
const LINK = 0xff;

/** The bytes are a copy, so they can be sent to another thread without a larger buffer behind them. */
export function packMoves(moves: Moves): Uint8Array {
  let links = 0;
  if (moves instanceof Uint32Array) for (const move of moves) if (move >= FIRST_LINK) links++;
  if (links === 0) return new Uint8Array(moves);
  const bytes = new Uint8Array(1 + moves.length + 4 * links);
  const view = new DataView(bytes.buffer);
  let at = 0;
  bytes[at++] = VERSION_2;
  for (const move of moves) {
    bytes[at++] = move < FIRST_LINK ? move : LINK;
    if (move < FIRST_LINK) continue;
    view.setUint32(at, move - FIRST_LINK, true);
    at += 4;
  }
  return bytes;
}

/** Damaged bytes, as in a cursor that a client made up, give moves that are no path; they do not throw. */
export function unpackMoves(bytes: Uint8Array): Moves {
  if (bytes[0] !== VERSION_2) return bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const moves = new Uint32Array(bytes.length);
  let steps = 0;
  for (let at = 1; at < bytes.length; at++) {
    const isLink = bytes[at] === LINK && at + 4 < bytes.length;
    moves[steps++] = isLink ? FIRST_LINK + view.getUint32(at + 1, true) : bytes[at];
    if (isLink) at += 4;
  }
  return moves.subarray(0, steps);
}
