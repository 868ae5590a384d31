// Of all the shortest paths that differ only in the order of their steps, jump point search follows the one that takes
// its diagonal steps first. Such a path turns only where a wall forces it to, and this file says where that is.
import type { Board } from "../board.js";
import { type Corners, STANDARD_OFFSETS } from "../movement.js";
import type { Point } from "../point.js";
import { createStops, linkStops, setStops, type Stops } from "./stops.js";
import { MARGIN_ROWS, packWalls, transposeWalls, type WallBits } from "./wall-bits.js";

/** The rows of a board, or its columns read as rows. A straight run stops at a wall, or where it may have to turn. */
export interface Lines extends WallBits {
  readonly stops: Stops;
}

export interface JumpMap {
  readonly rows: Lines;
  readonly columns: Lines;
  /** The moves worth trying, a bit each, by the move that arrived and the walls round the square. */
  readonly onwardMoves: Uint8Array;
}

/** In place of a move, for the start. */
export const NO_ARRIVAL = 8;

const MOVES = STANDARD_OFFSETS.OCTILE;
/** The ways to put walls on three by three squares. */
const SURROUNDINGS = 512;

export function createJumpMap(board: Board, corners: Corners): JumpMap {
  const rows = packWalls(board);
  return {
    rows: withStops(rows, corners),
    columns: withStops(transposeWalls(rows, board.width, board.height), corners),
    onwardMoves: (tables[corners] ??= tabulateOnwardMoves(corners)),
  };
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

/** A run may turn where a wall beside it ends: just past the wall, or abreast of its end if corners may be cut. */
function withStops(walls: WallBits, corners: Corners): Lines {
  const { words, stride } = walls;
  const stops = createStops(walls);
  const rowWords = stride >> 5;
  const cutsCorners = corners !== "BOTH_OPEN";
  for (let word = MARGIN_ROWS * rowWords - 1, end = words.length - word; word < end; word++) {
    const here = words[word];
    const above = words[word - rowWords];
    const below = words[word + rowWords];
    const aboveBefore = (above << 1) | (words[word - rowWords - 1] >>> 31);
    const belowBefore = (below << 1) | (words[word + rowWords - 1] >>> 31);
    const aboveAfter = (above >>> 1) | (words[word - rowWords + 1] << 31);
    const belowAfter = (below >>> 1) | (words[word + rowWords + 1] << 31);
    const forwards = cutsCorners
      ? (above & ~aboveAfter) | (below & ~belowAfter)
      : (aboveBefore & ~above) | (belowBefore & ~below);
    const backwards = cutsCorners
      ? (above & ~aboveBefore) | (below & ~belowBefore)
      : (aboveAfter & ~above) | (belowAfter & ~below);
    setStops(stops, word, here | forwards, here | backwards);
  }
  linkStops(stops);
  return { words, stride, stops };
}

const tables: Partial<Record<Corners, Uint8Array>> = {};

function tabulateOnwardMoves(corners: Corners): Uint8Array {
  const wallsAllowed = { BOTH_OPEN: 0, ONE_OPEN: 1, IGNORE: 2 }[corners];
  return new Uint8Array((NO_ARRIVAL + 1) * SURROUNDINGS).map((_, entry) => {
    const isWall = (x: number, y: number): boolean => (((entry % SURROUNDINGS) >> (3 * y + x + 4)) & 1) === 1;
    const arrival = Math.floor(entry / SURROUNDINGS);
    return MOVES.reduce((moves, move, place) => {
      const { x, y } = move;
      const wallsBeside = x === 0 || y === 0 ? 0 : Number(isWall(x, 0)) + Number(isWall(0, y));
      if (isWall(x, y) || wallsBeside > wallsAllowed) return moves;
      return arrival === NO_ARRIVAL || mayFollow(MOVES[arrival], move, corners, isWall) ? moves | (1 << place) : moves;
    }, 0);
  });
}

/** Whether `move` after `last` is the only way to its square as short as that, with diagonal steps taken first. */
function mayFollow(last: Point, move: Point, corners: Corners, isWall: (x: number, y: number) => boolean): boolean {
  const along = last.x * move.x + last.y * move.y;
  if (last.x !== 0 && last.y !== 0) {
    if (along !== 0) return along > 0;
    return corners !== "BOTH_OPEN" && isWall((move.x - last.x) / 2, (move.y - last.y) / 2);
  }
  if (along < 0) return false;
  const side = { x: move.x - along * last.x, y: move.y - along * last.y };
  if (side.x === 0 && side.y === 0) return true;
  return corners === "BOTH_OPEN" ? isWall(side.x - last.x, side.y - last.y) : along > 0 && isWall(side.x, side.y);
}
