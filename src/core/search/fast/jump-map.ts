// Of all the shortest paths that differ only in the order of their steps, jump point search follows the one that takes
// its diagonal steps first, or under ORTHOGONAL its vertical steps. This file says which moves such a path can take next.
import type { BoardMap } from "../../board/board.js";
import { type Corners, cornerWalls, STANDARD_OFFSETS } from "../../graph/movement.js";
import type { Point } from "../../point.js";
import { bitOf, highestBit, isSet, lowestBit, packWalls, transposeWalls, type WallBits } from "./wall-bits.js";

export interface JumpMap {
  readonly width: number;
  readonly rows: WallBits;
  readonly columns: WallBits;
  readonly cutsCorners: boolean;
  /** The moves worth trying, a bit each, by the move that arrived and the walls round the square. */
  readonly onwardMoves: Uint8Array;
  /** By the move that arrived, those that are worth trying where there is no wall. A wall forces any other. */
  readonly naturalMoves: Uint8Array;
}

/** Keeps a map's jump map from the search that makes it for later searches of that map. */
export interface JumpMapHolder {
  jumpMap?: JumpMap;
}

/** Null is for ORTHOGONAL. */
type Rule = Corners | null;

/** In place of a move, for the start. */
export const NO_ARRIVAL = 8;

/** The ways to put walls on three by three squares. */
const SURROUNDINGS = 512;
/** A straight run ends after this many words, so that a short route costs the same on a board of any width. */
const LONGEST_RUN = 16;

export function createJumpMap(map: BoardMap): JumpMap {
  const { width, height, corners } = map;
  const rows = packWalls(map);
  const columns = transposeWalls(rows, width, height);
  const { onwardMoves, naturalMoves } = (tables[corners ?? "NONE"] ??= tabulateMoves(corners));
  return { width, rows, columns, cutsCorners: corners !== null && corners !== "BOTH_OPEN", onwardMoves, naturalMoves };
}

/** Makes a wall of an open square, or an open square of a wall. */
export function flipWall({ width, rows, columns }: JumpMap, square: number): void {
  const y = (square / width) | 0;
  const x = square - y * width;
  rows.words[bitOf(rows, x, y) >> 5] ^= 1 << x;
  columns.words[bitOf(columns, y, x) >> 5] ^= 1 << y;
}

/** The moves worth trying from a square, a bit each. */
export function onwardMovesAt({ rows: { words, stride }, onwardMoves }: JumpMap, bit: number, arrival: number): number {
  const left = bit - 1;
  const walls =
    threeBits(words, left - stride) | (threeBits(words, left) << 3) | (threeBits(words, left + stride) << 6);
  return onwardMoves[arrival * SURROUNDINGS + walls];
}

function threeBits(words: Int32Array, first: number): number {
  return ((words[first >> 5] >>> first) | ((words[(first >> 5) + 1] << 1) << ~first)) & 7;
}

/** The steps along a row or column to the bit `end` or to where a path may turn, or 0 if a wall comes first. */
export function runStraight(
  lines: WallBits,
  cutsCorners: boolean,
  from: number,
  direction: number,
  end: number,
): number {
  const { words, stride } = lines;
  const first = (from + direction) | 0;
  const lastWord = (first >> 5) + direction * LONGEST_RUN;
  let word = first >> 5;
  let stops = stopsIn(words, word, stride >> 5, direction, cutsCorners) & (direction > 0 ? -1 << first : -1 >>> ~first);
  while (stops === 0) {
    word += direction;
    stops = word === lastWord ? -1 : stopsIn(words, word, stride >> 5, direction, cutsCorners);
  }
  const stop = (word << 5) | (direction > 0 ? lowestBit(stops) : highestBit(stops));
  const length = Math.abs(stop - from);
  const toEnd = Math.imul(end - from, direction);
  if (toEnd <= length && toEnd > 0) return toEnd;
  return isSet(words, stop) ? 0 : length;
}

/** A run stops at a wall, and where a wall beside it ends: just past that, or abreast of it if corners may be cut. */
function stopsIn(words: Int32Array, word: number, rowWords: number, direction: number, cutsCorners: boolean): number {
  const above = words[word - rowWords];
  const below = words[word + rowWords];
  const looksRight = direction > 0 === cutsCorners;
  // `bitsAfter` and `bitsBefore` written out, since calls here slow the whole search.
  const besideAbove = looksRight
    ? (above >>> 1) | (words[word - rowWords + 1] << 31)
    : (above << 1) | (words[word - rowWords - 1] >>> 31);
  const besideBelow = looksRight
    ? (below >>> 1) | (words[word + rowWords + 1] << 31)
    : (below << 1) | (words[word + rowWords - 1] >>> 31);
  return (
    words[word] |
    (cutsCorners ? (above & ~besideAbove) | (below & ~besideBelow) : (besideAbove & ~above) | (besideBelow & ~below))
  );
}

const tables: Record<string, MoveTables | undefined> = {};
type MoveTables = Pick<JumpMap, "onwardMoves" | "naturalMoves">;

function tabulateMoves(corners: Rule): MoveTables {
  const offsets = STANDARD_OFFSETS[corners === null ? "ORTHOGONAL" : "OCTILE"];
  const onwardMoves = new Uint8Array((NO_ARRIVAL + 1) * SURROUNDINGS).map((_, entry) => {
    const isWall = (x: number, y: number): boolean => (((entry % SURROUNDINGS) >> (3 * y + x + 4)) & 1) === 1;
    const last = offsets.at(Math.floor(entry / SURROUNDINGS));
    return offsets.reduce((moves, move, index) => {
      const { x, y } = move;
      const wallsBeside = x === 0 || y === 0 ? 0 : Number(isWall(x, 0)) + Number(isWall(0, y));
      if (isWall(x, y) || wallsBeside > cornerWalls(corners)) return moves;
      return last === undefined || mayFollow(last, move, corners, isWall) ? moves | (1 << index) : moves;
    }, 0);
  });
  return { onwardMoves, naturalMoves: onwardMoves.filter((_, entry) => entry % SURROUNDINGS === 0) };
}

/** Whether `move` after `last` is the only way to its square as short as that, with diagonal steps taken first. */
function mayFollow(last: Point, move: Point, corners: Rule, isWall: (x: number, y: number) => boolean): boolean {
  const along = last.x * move.x + last.y * move.y;
  if (last.x !== 0 && last.y !== 0) {
    if (along !== 0) return along > 0;
    return corners !== "BOTH_OPEN" && isWall((move.x - last.x) / 2, (move.y - last.y) / 2);
  }
  if (along < 0) return false;
  const side = { x: move.x - along * last.x, y: move.y - along * last.y };
  if ((side.x === 0 && side.y === 0) || (corners === null && last.x === 0)) return true;
  return corners === null || corners === "BOTH_OPEN"
    ? isWall(side.x - last.x, side.y - last.y)
    : along > 0 && isWall(side.x, side.y);
}
