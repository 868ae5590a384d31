import { OPEN, type Size, WALL } from "../../core/board/board.js";

export interface Squares extends Size {
  readonly squares: Uint8Array;
}

/** A rectangle of like squares. */
export interface Block extends Size {
  readonly x: number;
  readonly y: number;
  readonly code: number;
}

/** Covers all but the open squares with few rectangles, in reading order. Null if that takes more than `most`. */
export function findBlocks({ width, height, squares }: Squares, most: number): Block[] | null {
  const blocks: Block[] = [];
  /** For each column, the first row that no block covers yet. */
  const freeFrom = new Uint32Array(width);
  const isRun = (code: number, start: number, length: number): boolean => {
    for (let index = start; index < start + length; index++) if (squares[index] !== code) return false;
    return true;
  };

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const code = squares[y * width + x];
      if (code === OPEN || freeFrom[x] > y) continue;
      let [right, bottom] = [x + 1, y + 1];
      while (right < width && squares[y * width + right] === code && freeFrom[right] <= y) right++;
      while (bottom < height && isRun(code, bottom * width + x, right - x)) bottom++;
      freeFrom.fill(bottom, x, right);
      if (blocks.push({ x, y, width: right - x, height: bottom - y, code }) > most) return null;
    }
  }
  return blocks;
}

/** The squares at a lower resolution. Each is a wall if most that it stands for are, and otherwise takes after one that is not. */
export function shrink(source: Squares, { width, height }: Size): Squares {
  if (width === source.width && height === source.height) return source;
  const squares = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const [top, bottom] = rangeOf(y, height, source.height);
    for (let x = 0; x < width; x++) {
      const [left, right] = rangeOf(x, width, source.width);
      let [walls, ground] = [0, OPEN];
      for (let row = top; row < bottom; row++) {
        for (let index = row * source.width + left; index < row * source.width + right; index++) {
          if (source.squares[index] === WALL) walls++;
          else ground = source.squares[index];
        }
      }
      squares[y * width + x] = 2 * walls > (right - left) * (bottom - top) ? WALL : ground;
    }
  }
  return { width, height, squares };
}

/** The squares, at least one, that fall to a place when `squares` of them are spread over `places`. */
export function rangeOf(place: number, places: number, squares: number): [first: number, end: number] {
  const first = Math.floor((place * squares) / places);
  return [first, Math.max(first + 1, Math.floor(((place + 1) * squares) / places))];
}
