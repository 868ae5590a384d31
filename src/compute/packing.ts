import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Board, Link } from "../core/board/board.js";
import { STANDARD_OFFSETS } from "../core/graph/movement.js";
import type { PackedBoard } from "../core/board/packed.js";
import type { Point } from "../core/point.js";

// This is a storage format: what a release has written, every later one must read.
// Squares: a byte that names the encoding, then the squares row by row.
/** A bit a square, lowest bit first, for boards of open squares and walls. */
const BITS = 0;
/** A byte a square. */
const BYTES = 1;
/** Added to either when the rest is compressed by raw DEFLATE. */
const DEFLATED = 2;
const WORTH_DEFLATING = 200;
/** Other targets: x then y, each a little-endian 32-bit integer. */
const TARGET_BYTES = 8;

export function packBoard(board: Board): PackedBoard {
  const { name, width, height, legend, squareCost, movement, corners, start, targets, maxSteps, maxCost } = board;
  return {
    name,
    width,
    height,
    squares: board.squares && packSquares(board.squares, legend.length > 0),
    legend,
    squareCost,
    movement,
    corners,
    customOffsets: movement === "CUSTOM" ? board.offsets : null,
    start,
    target: targets[0],
    otherTargets: targets.length > 1 ? packPoints(targets.slice(1)) : null,
    maxSteps,
    maxCost,
    wrap: board.wrap === "NONE" ? null : board.wrap,
    links: board.links.length > 0 ? packPoints(board.links.flatMap(linkAsPoints)) : null,
    agentSize: board.agentSize,
    agentRadius: board.agentRadius,
    turnCost: board.turnCost,
    heading: board.heading,
  };
}

/** A link is three pairs of integers: from, to, and its cost in hundredths with 1 if it is one-way. */
function linkAsPoints({ from, to, cost, oneWay }: Link): Point[] {
  return [from, to, { x: Math.round(cost * 100), y: Number(oneWay) }];
}

export function linksOf({ links }: PackedBoard): Link[] {
  const points = unpackPoints(links);
  return Array.from({ length: points.length / 3 }, (_, index) => {
    const [from, to, { x, y }] = points.slice(3 * index, 3 * index + 3);
    return { from, to, cost: x / 100, oneWay: y === 1 };
  });
}

export function unpackBoard(packed: PackedBoard): Board {
  const { name, width, height, legend, squareCost, movement, corners, start, maxSteps, maxCost } = packed;
  const squares = packed.squares && unpackSquares(packed.squares, width * height);
  const [offsets, targets] = [offsetsOf(packed), targetsOf(packed)];
  return {
    name,
    width,
    height,
    squares,
    legend,
    squareCost,
    movement,
    corners,
    offsets,
    start,
    targets,
    maxSteps,
    maxCost,
    wrap: packed.wrap ?? "NONE",
    links: linksOf(packed),
    agentSize: packed.agentSize,
    agentRadius: packed.agentRadius,
    turnCost: packed.turnCost,
    heading: packed.heading,
  };
}

export function offsetsOf({ movement, customOffsets }: PackedBoard): readonly Point[] {
  return movement === "CUSTOM" ? (customOffsets ?? []) : STANDARD_OFFSETS[movement];
}

export function countTargets({ otherTargets }: PackedBoard): number {
  return 1 + (otherTargets?.length ?? 0) / TARGET_BYTES;
}

export function targetsOf({ target, otherTargets }: PackedBoard): Point[] {
  return [target, ...unpackPoints(otherTargets)];
}

function unpackPoints(bytes: Uint8Array | null): Point[] {
  const points: Point[] = [];
  if (bytes === null) return points;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < view.byteLength; at += TARGET_BYTES) {
    points.push({ x: view.getInt32(at, true), y: view.getInt32(at + 4, true) });
  }
  return points;
}

function packPoints(points: readonly Point[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(points.length * TARGET_BYTES));
  points.forEach(({ x, y }, index) => {
    view.setInt32(index * TARGET_BYTES, x, true);
    view.setInt32(index * TARGET_BYTES + 4, y, true);
  });
  return new Uint8Array(view.buffer);
}

function packSquares(squares: Uint8Array, hasTerrain: boolean): Uint8Array {
  const plain = hasTerrain ? squares : toBits(squares);
  const deflates = plain.length > WORTH_DEFLATING;
  const body = deflates ? deflateRawSync(plain, { level: 1 }) : plain;
  const packed = new Uint8Array(1 + body.length);
  packed[0] = (hasTerrain ? BYTES : BITS) | (deflates ? DEFLATED : 0);
  packed.set(body, 1);
  return packed;
}

function unpackSquares(packed: Uint8Array, count: number): Uint8Array {
  const body = packed.subarray(1);
  const plain = packed[0] & DEFLATED ? inflateRawSync(body, { maxOutputLength: count }) : body;
  return packed[0] & BYTES ? new Uint8Array(plain) : fromBits(plain, count);
}

function toBits(squares: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(squares.length / 8));
  for (let index = 0; index < squares.length; index++) bits[index >>> 3] |= squares[index] << (index & 7);
  return bits;
}

function fromBits(bits: Uint8Array, count: number): Uint8Array {
  const squares = new Uint8Array(count);
  for (let index = 0; index < count; index++) squares[index] = (bits[index >>> 3] >> (index & 7)) & 1;
  return squares;
}
