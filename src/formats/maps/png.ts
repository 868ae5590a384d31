// Decodes a PNG (https://www.w3.org/TR/png-3/) to grey levels. The PNG packages that run in a browser decompress
// without a limit, so a small file could use any amount of memory.
import type { Size } from "../../core/board/board.js";
import { describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { checkMapSize, viewOf } from "./checks.js";
import { crc32, decompress } from "./decompress.js";
import { type GreyImage, luma } from "./grey-image.js";

interface Header extends Size {
  /** Bits a sample. */
  readonly depth: number;
  readonly colourType: number;
  readonly channels: number;
  readonly isInterlaced: boolean;
}

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const PALETTE = 3;
const COLOUR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] }, // grey
  2: { channels: 3, depths: [8, 16] }, // RGB
  3: { channels: 1, depths: [1, 2, 4, 8] }, // palette
  4: { channels: 2, depths: [8, 16] }, // grey and alpha
  6: { channels: 4, depths: [8, 16] }, // RGB and alpha
};

/** Each pass is its first column, first row, column step and row step. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

const damaged = (cause: string): Error => badInput(`the PNG is damaged or incomplete: ${cause}`);

export function decodePng(bytes: Uint8Array): GreyImage {
  const { chunks, compressed } = readChunks(bytes);
  const header = readHeader(chunks.get("IHDR"));
  const { width, height, depth, channels } = header;
  const passes = (header.isInterlaced ? ADAM7_PASSES : ONE_PASS)
    .map(([left, top, stepX, stepY]) => {
      const columns = Math.ceil((width - left) / stepX);
      const rows = Math.ceil((height - top) / stepY);
      return { left, top, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * channels * depth) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const size = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (1 + rowBytes), 0);
  const data = decompress("zlib", compressed, size);

  const image = { width, height, grey: new Uint8Array(width * height), alpha: new Uint8Array(width * height) };
  const setPixel = pixelWriter(header, chunks, image);
  let at = 0;
  for (const { left, top, stepX, stepY, columns, rows, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let row = 0; row < rows; row++, at += 1 + rowBytes) {
      const line = data.subarray(at + 1, at + 1 + rowBytes);
      unfilter(data[at], line, above, Math.ceil((channels * depth) / 8));
      const samples = unpackSamples(line, depth, columns * channels);
      const first = (top + row * stepY) * width + left;
      for (let column = 0; column < columns; column++) setPixel(first + column * stepX, samples, column * channels);
      above = line;
    }
  }
  return image;
}

/** The chunks that describe the pixels, by type, and the joined content of the IDAT chunks. */
function readChunks(bytes: Uint8Array): { chunks: Map<string, Uint8Array>; compressed: Uint8Array } {
  if (SIGNATURE.some((byte, index) => bytes[index] !== byte)) throw damaged("its first eight bytes are wrong");
  const view = viewOf(bytes);
  const chunks = new Map<string, Uint8Array>();
  const compressed = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = SIGNATURE.length; ;) {
    // A chunk is its length, type, content and CRC.
    const end = at + 8 <= bytes.length ? at + 8 + view.getUint32(at) : Infinity;
    if (end + 4 > bytes.length) throw damaged("the file ends before its IEND chunk");
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const content = bytes.subarray(at + 8, end);
    if (type === "IEND") return { chunks, compressed: compressed.subarray(0, length) };
    // Checked before the CRC and the later chunks, so that a size past the limit is refused at once.
    if (type === "IHDR") readHeader(content);
    if (view.getUint32(end) !== crc32(bytes.subarray(at + 4, end))) {
      throw damaged(`the checksum of its ${describe(type)} chunk is wrong`);
    }
    if (["IHDR", "PLTE", "tRNS"].includes(type)) chunks.set(type, content);
    if (type === "IDAT") {
      compressed.set(content, length);
      length += content.length;
    }
    at = end + 4;
  }
}

function readHeader(content: Uint8Array | undefined): Header {
  if (content?.length !== 13) throw damaged("it has no valid IHDR chunk");
  const size = checkMapSize(viewOf(content).getUint32(0), viewOf(content).getUint32(4));
  const [depth, colourType, compression, filter, interlace] = content.subarray(8);
  const type = COLOUR_TYPES[colourType];
  if (!type?.depths.includes(depth)) throw damaged(`no PNG has the colour type ${colourType} with ${depth} bits`);
  if (compression !== 0 || filter !== 0 || interlace > 1) throw damaged("its IHDR chunk names an unknown method");
  return { ...size, depth, colourType, channels: type.channels, isInterlaced: interlace === 1 };
}

/** Undoes a row's filter in place. Each filter predicts a byte from the pixel to its left and the row above. */
function unfilter(filter: number, line: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  if (filter > 4) throw damaged(`a row has the unknown filter ${filter}`);
  if (filter === 0) return;
  for (let at = 0; at < line.length; at++) {
    const left = at < pixelBytes ? 0 : line[at - pixelBytes];
    if (filter === 1) line[at] += left;
    else if (filter === 2) line[at] += above[at];
    else if (filter === 3) line[at] += (left + above[at]) >> 1;
    else line[at] += paeth(left, above[at], at < pixelBytes ? 0 : above[at - pixelBytes]);
  }
}

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  if (toLeft <= toAbove && toLeft <= toCorner) return left;
  return toAbove <= toCorner ? above : corner;
}

type Samples = Uint8Array | Uint16Array;

function unpackSamples(line: Uint8Array, depth: number, count: number): Samples {
  if (depth === 8) return line;
  const samples = new Uint16Array(count);
  for (let index = 0, bit = 0; index < count; index++, bit += depth) {
    const byte = line[bit >> 3];
    samples[index] =
      depth === 16 ? (byte << 8) | line[(bit >> 3) + 1] : (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  }
  return samples;
}

/** Returns a function that sets one pixel of `image` from the samples that start at `at`. */
function pixelWriter(
  { depth, colourType, channels }: Header,
  chunks: ReadonlyMap<string, Uint8Array>,
  { grey, alpha }: { grey: Uint8Array; alpha: Uint8Array },
): (pixel: number, samples: Samples, at: number) => void {
  const transparency = chunks.get("tRNS") ?? new Uint8Array(0);
  if (colourType === PALETTE) {
    const palette = chunks.get("PLTE") ?? new Uint8Array(0);
    return (pixel, samples, at) => {
      const index = samples[at];
      if (3 * index + 3 > palette.length) throw damaged(`a pixel has the colour ${index}, which the palette lacks`);
      grey[pixel] = luma(palette, 3 * index) + 0.5;
      alpha[pixel] = index < transparency.length ? transparency[index] : 255;
    };
  }

  const scale = 255 / (2 ** depth - 1);
  const hasAlpha = channels % 2 === 0;
  // Without an alpha channel, tRNS gives the one colour that is transparent.
  const key = transparency.length === 2 * channels ? unpackSamples(transparency, 16, channels) : null;
  const isKey = (samples: Samples, at: number): boolean =>
    key !== null &&
    key[0] === samples[at] &&
    (channels === 1 || (key[1] === samples[at + 1] && key[2] === samples[at + 2]));
  return (pixel, samples, at) => {
    grey[pixel] = (channels < 3 ? samples[at] : luma(samples, at)) * scale + 0.5;
    if (hasAlpha) alpha[pixel] = samples[at + channels - 1] * scale + 0.5;
    else alpha[pixel] = isKey(samples, at) ? 0 : 255;
  };
}
