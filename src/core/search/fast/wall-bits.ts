import type { BoardMap } from "../../board/board.js";

/** A bit a square, set for a wall. Each row is whole words, with wall to its right and two rows of wall at each end. */
export interface WallBits {
  readonly words: Int32Array;
  /** The bits from one row to the next. */
  readonly stride: number;
}

export const MARGIN_ROWS = 2;

export function bitOf({ stride }: WallBits, x: number, y: number): number {
  return (y + MARGIN_ROWS) * stride + x;
}

export function isSet(words: Int32Array, bit: number): boolean {
  return ((words[bit >> 5] >>> bit) & 1) === 1;
}

export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word ^ (word - 1));
}

/** For each bit of a word, the one before it. */
export function bitsBefore(words: Int32Array, word: number): number {
  return (words[word] << 1) | (words[word - 1] >>> 31);
}

/** For each bit of a word, the one after it. */
export function bitsAfter(words: Int32Array, word: number): number {
  return (words[word] >>> 1) | (words[word + 1] << 31);
}

function solidWall(width: number, height: number): WallBits {
  const rowWords = (width >> 5) + 1;
  return { words: new Int32Array(rowWords * (height + 2 * MARGIN_ROWS)).fill(-1), stride: rowWords * 32 };
}

/** Eight bytes that are each 0 or 1, as eight bits: the product gathers them in its top byte. */
function packEight(bytes: DataView, offset: number): number {
  return Math.imul(bytes.getInt32(offset, true) | (bytes.getInt32(offset + 4, true) << 4), 0x01020408) >>> 24;
}

function packWord(bytes: DataView, offset: number): number {
  const low = packEight(bytes, offset) | (packEight(bytes, offset + 8) << 8);
  return low | (packEight(bytes, offset + 16) << 16) | (packEight(bytes, offset + 24) << 24);
}

/** For a board whose squares are all OPEN or WALL. */
export function packWalls({ width, height, squares }: BoardMap): WallBits {
  const walls = solidWall(width, height);
  const { words, stride } = walls;
  const source = squares ?? new Uint8Array(width);
  const bytes = new DataView(source.buffer, source.byteOffset, source.length);
  for (let y = 0; y < height; y++) {
    const row = squares === null ? 0 : y * width;
    for (let x = 0, word = ((y + MARGIN_ROWS) * stride) >> 5; x < width; x += 32, word++) {
      let bits = width - x < 32 ? -1 << (width - x) : 0;
      if (row + x + 32 <= source.length) bits |= packWord(bytes, row + x);
      else for (let square = row + x; square < source.length; square++) bits |= source[square] << (square - row - x);
      words[word] = bits;
    }
  }
  return walls;
}

const block = new Int32Array(32);

/** Swaps the upper right and lower left quarters of the block, then of each quarter, and so on down to single bits. */
function transposeBlock(): void {
  for (let size = 16, mask = 0xffff; size > 0; size >>= 1, mask ^= mask << size) {
    for (let row = 0; row < 32; row = (row + size + 1) & ~size) {
      const differences = ((block[row] >>> size) ^ block[row + size]) & mask;
      block[row] ^= differences << size;
      block[row + size] ^= differences;
    }
  }
}

/** The same walls with x and y exchanged, so that a column can be read as a row. */
export function transposeWalls(rows: WallBits, width: number, height: number): WallBits {
  const columns = solidWall(height, width);
  for (let y = 0; y < height; y += 32) {
    for (let x = 0; x < width; x += 32) {
      let some = 0;
      let every = -1;
      for (let row = 0, word = bitOf(rows, x, y) >> 5; row < 32; row++, word += rows.stride >> 5) {
        const bits = (block[row] = y + row < height ? rows.words[word] : -1);
        some |= bits;
        every &= bits;
      }
      if (every === -1) continue;
      if (some !== 0) transposeBlock();
      const count = Math.min(32, width - x);
      for (let row = 0, word = bitOf(columns, y, x) >> 5; row < count; row++, word += columns.stride >> 5) {
        columns.words[word] = block[row];
      }
    }
  }
  return columns;
}
