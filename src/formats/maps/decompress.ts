// Decompresses data whose size is known in advance. It stops as soon as the data turns out to be longer.
import { Gunzip, gunzipSync, Inflate, Unzlib, unzlibSync } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { badInput, PathboardError } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { reasonOf, viewOf } from "./checks.js";

export const COMPRESSIONS = ["zlib", "gzip", "zstd"] as const;
export type Compression = (typeof COMPRESSIONS)[number];

const DECODERS = { deflate: Inflate, zlib: Unzlib, gzip: Gunzip, zstd: Unzstd };

/** Deflate expands at most about 1,000 times, so one slice of input gives at most 16 MB of output. */
const SLICE_BYTES = 16_384;
/** The longest block of zstd, with room to spare. No more input than this can be needed for the next output. */
const LONGEST_BLOCK = 2 ** 18;
const ZSTD_MAGIC = 0xfd2fb528;
/** RFC 8878 recommends that every zstd decoder accepts a window of this size. */
const USUAL_ZSTD_WINDOW = 8 * 2 ** 20;

export function decompress(compression: Compression, data: Uint8Array, size: number): Uint8Array {
  const damaged = (cause: string): Error => badInput(`the ${compression} data is damaged or incomplete: ${cause}`);
  const expected = `the ${formatCount(size)} bytes that the declared size needs`;
  const output = new Uint8Array(size);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > size) throw damaged(`it holds more than ${expected}`);
    output.set(part, length);
    length += part.length;
  };
  try {
    if (compression === "zstd") checkZstdFrame(data, size);
    if (compression !== "zstd" && data.length <= SLICE_BYTES) {
      // A stream allocates 160 kB, which is slow for the thousands of small chunks of an infinite map.
      append((compression === "zlib" ? unzlibSync : gunzipSync)(data, { out: new Uint8Array(size + 1) }));
    } else {
      inflate(compression, data, append);
    }
    if (length < size) throw damaged(`it holds only ${formatCount(length)} of ${expected}`);
    if (!checksumMatches(compression, data, output)) throw damaged("its checksum is wrong");
  } catch (error) {
    throw error instanceof PathboardError ? error : damaged(reasonOf(error));
  }
  return output;
}

/** Gives the output to `append` in parts. To stop early, `append` throws. */
export function inflate(
  compression: keyof typeof DECODERS,
  data: Uint8Array,
  append: (part: Uint8Array) => void,
): void {
  let [at, lastOutputAt] = [0, 0];
  const decoder = new DECODERS[compression]((part) => {
    if (part.length > 0) lastOutputAt = at;
    append(part);
  });
  for (; at < data.length; at += SLICE_BYTES) {
    // fflate keeps what follows the end of the stream, and copies all of it for each slice.
    if (at - lastOutputAt > LONGEST_BLOCK) throw new Error("more data follows its end");
    decoder.push(data.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= data.length);
  }
}

/**
 * fzstd allocates the window that a frame asks for, and copies it for each block. So the headers are checked first
 * (RFC 8878, section 3.1.1). Tiled writes one frame.
 */
function checkZstdFrame(data: Uint8Array, size: number): void {
  const numberAt = (at: number, length: number): number =>
    data.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== ZSTD_MAGIC) throw new Error("its first four bytes are wrong");
  const descriptor = data[4];
  const isSingleSegment = (descriptor & 0x20) !== 0;
  const contentSizeAt = (isSingleSegment ? 5 : 6) + [0, 1, 2, 4][descriptor & 3];
  const contentSizeLength = [Number(isSingleSegment), 2, 4, 8][descriptor >> 6];
  const window = isSingleSegment ? numberAt(contentSizeAt, contentSizeLength) : 2 ** (10 + (data[5] >> 3));
  if (window > Math.max(2 * size, USUAL_ZSTD_WINDOW)) {
    throw new Error("it asks for far more memory than the declared size needs");
  }

  let at = contentSizeAt + contentSizeLength;
  for (let blocks = 0, isLast = false; !isLast && at < data.length; blocks++) {
    if (blocks > 8 + size / 1024) throw new Error("it has far more blocks than the declared size needs");
    const header = numberAt(at, 3);
    const repeatsOneByte = (header & 6) === 2;
    isLast = (header & 1) === 1;
    at += 3 + (repeatsOneByte ? 1 : header >> 3);
  }
  const checksumLength = descriptor & 4;
  if (at + checksumLength < data.length) throw new Error("more data follows its first frame");
}

/** fflate does not check these checksums. Tiled writes none with zstd. */
function checksumMatches(compression: Compression, data: Uint8Array, output: Uint8Array): boolean {
  const view = viewOf(data);
  if (compression === "zlib") return view.getUint32(data.length - 4) === adler32(output);
  return compression === "zstd" || view.getUint32(data.length - 8, true) === crc32(output);
}

function adler32(bytes: Uint8Array): number {
  const modulus = 65_521;
  // The sums stay below 2^31 for this many bytes.
  const run = 3800;
  let low = 1;
  let high = 0;
  for (let at = 0; at < bytes.length; low %= modulus, high %= modulus) {
    for (const end = Math.min(at + run, bytes.length); at < end; at++) high += low += bytes[at];
  }
  return high * 65_536 + low;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}
