// Converts between `Board` and `PackedBoard`. This is a storage format: every release must read what earlier ones wrote.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Board, BoardMap, Link } from "../core/board/board.js";
import {
  BOARD_FIELDS,
  BOARD_PROPERTIES,
  INTEGER_BYTES,
  type BoardVersion,
  type EncodedProperty,
  type PackedBoard,
} from "../core/board/packed.js";
import type { Geometry } from "../core/graph/geometry.js";
import { STANDARD_OFFSETS } from "../core/graph/movement.js";
import { decodePath, unpackMoves } from "../core/graph/path.js";
import type { Point } from "../core/point.js";

// Squares are a byte that names the encoding, then the squares row by row.
/** A bit a square, lowest bit first, for boards of open squares and walls. */
const BITS = 0;
/** A byte a square. */
const BYTES = 1;
/** Added to either when the rest is compressed by raw DEFLATE. */
const DEFLATED = 2;
const WORTH_DEFLATING = 200;

type PlainProperties = Omit<Board, EncodedProperty>;
const PLAIN_FIELDS = BOARD_FIELDS.filter((name): name is keyof PlainProperties => !BOARD_PROPERTIES[name].encoded);

function withPlain<Encoded extends object>(source: PlainProperties, encoded: Encoded): Encoded & PlainProperties {
  const board = encoded as Record<string, unknown>;
  for (const name of PLAIN_FIELDS) board[name] = source[name];
  return board as Encoded & PlainProperties;
}

export function packBoard(board: Board): PackedBoard {
  const { squares, legend, movement, offsets, wrap, links, targets, mapOnly } = board;
  return withPlain(board, {
    squares: squares && packSquares(squares, legend.length > 0),
    customOffsets: movement === "CUSTOM" ? offsets : null,
    wrap: wrap === "NONE" ? null : wrap,
    links: packList(links, ({ from, to, cost, oneWay }) => [
      from.x,
      from.y,
      to.x,
      to.y,
      Math.round(cost * 100),
      Number(oneWay),
    ]),
    target: targets[0],
    otherTargets: packList(targets.slice(1), ({ x, y }) => [x, y]),
    mapOnly: mapOnly ?? null,
  });
}

export function unpackBoard(packed: PackedBoard): Board {
  return Object.assign(unpackMap(packed), unpackEnds(packed));
}

export function unpackMap(packed: PackedBoard): BoardMap {
  const { offsets, wrap } = geometryOf(packed);
  const squares = packed.squares && unpackSquares(packed.squares, packed.width * packed.height);
  return withPlain(packed, { squares, offsets, wrap, links: linksOf(packed) });
}

export function unpackEnds(packed: PackedBoard): Omit<Board, keyof BoardMap> {
  const ends = { start: packed.start, targets: targetsOf(packed) };
  return packed.mapOnly ? { ...ends, mapOnly: true } : ends;
}

/** All that is needed to read a stored path. */
export function geometryOf({ width, height, movement, customOffsets, wrap }: PackedBoard): Geometry {
  const offsets = movement === "CUSTOM" ? (customOffsets ?? []) : STANDARD_OFFSETS[movement];
  return { width, height, movement, offsets, wrap: wrap ?? "NONE" };
}

/** Empty unless the board is SOLVED. */
export function storedPath(stored: BoardVersion): Point[] {
  return stored.moves === null ? [] : decodePath(geometryOf(stored), stored.start, unpackMoves(stored.moves));
}

export function targetsOf({ target, otherTargets }: PackedBoard): Point[] {
  return [target, ...unpackList(otherTargets, (next) => ({ x: next(), y: next() }))];
}

export function linksOf({ links }: PackedBoard): Link[] {
  return unpackList(links, (next) => ({
    from: { x: next(), y: next() },
    to: { x: next(), y: next() },
    cost: next() / 100,
    oneWay: next() === 1,
  }));
}

/** Null for an empty list. */
function packList<T>(items: readonly T[], toIntegers: (item: T) => number[]): Uint8Array | null {
  if (items.length === 0) return null;
  const integers = items.flatMap(toIntegers);
  const view = new DataView(new ArrayBuffer(integers.length * INTEGER_BYTES));
  integers.forEach((integer, index) => view.setInt32(index * INTEGER_BYTES, integer, true));
  return new Uint8Array(view.buffer);
}

function unpackList<T>(bytes: Uint8Array | null, readItem: (nextInteger: () => number) => T): T[] {
  const items: T[] = [];
  if (bytes === null) return items;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let read = 0;
  const nextInteger = (): number => view.getInt32(read++ * INTEGER_BYTES, true);
  while (read * INTEGER_BYTES < bytes.length) items.push(readItem(nextInteger));
  return items;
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
