// Decodes the first frame of a GIF (https://www.w3.org/Graphics/GIF/spec-gif89a.txt).
import { GifReader } from "omggif";
import { formatCount } from "../../core/limits.js";
import { checkMapSize, decoding } from "./checks.js";
import { fromRgba, type GreyImage } from "./grey-image.js";

const MOST_CODES = 4096;
/** The pass that holds each of eight rows of an interlaced frame. */
const PASSES = [0, 3, 2, 3, 1, 3, 2, 3];

export function decodeGif(bytes: Uint8Array): GreyImage {
  return decoding("GIF", () => {
    const reader = new GifReader(bytes);
    const size = checkMapSize(reader.width, reader.height);
    if (reader.numFrames() === 0) throw new Error("it has no frame");
    const frame = reader.frameInfo(0);
    if (frame.x + frame.width > size.width || frame.y + frame.height > size.height) {
      throw new Error("its first frame is not inside the image");
    }
    if (frame.palette_offset === null) throw new Error("it has no palette");
    if (countPixels(bytes, frame.data_offset) !== frame.width * frame.height) {
      throw new Error(`its data is not that of ${frame.width}×${frame.height} pixels`);
    }

    // omggif loses rows of an interlaced frame that has fewer than five, so they are put in order here.
    const { interlaced } = frame;
    frame.interlaced = false;
    const rgba = new Uint8Array(4 * size.width * size.height);
    reader.decodeAndBlitFrameRGBA(0, rgba);
    if (interlaced) deinterlace(rgba.subarray(4 * size.width * frame.y), 4 * size.width, frame.height);
    const frames = reader.numFrames();
    const warnings = frames > 1 ? [`the GIF has ${formatCount(frames)} frames, and only the first is read`] : [];
    return { ...fromRgba(size, rgba), warnings };
  });
}

function deinterlace(pixels: Uint8Array, rowBytes: number, height: number): void {
  const stored = pixels.slice();
  Array.from({ length: height }, (_, y) => y)
    .sort((a, b) => PASSES[a % 8] - PASSES[b % 8])
    .forEach((y, row) => pixels.set(stored.subarray(row * rowBytes, (row + 1) * rowBytes), y * rowBytes));
}

/**
 * How many pixels the LZW codes at `start` stand for. omggif does not check them: it can loop for ever on a wrong code,
 * and leaves missing pixels in the palette's first colour.
 */
function countPixels(bytes: Uint8Array, start: number): number {
  const rootBits = bytes[start];
  if (!(rootBits >= 1 && rootBits <= 8)) throw new Error("its codes have a wrong size");
  const clear = 1 << rootBits;
  const lengths = new Uint16Array(MOST_CODES).fill(1);
  let [count, buffer, bits, codeBits, next, previous] = [0, 0, 0, rootBits + 1, clear + 2, -1];
  for (let block = start + 1; bytes[block] > 0; block += 1 + bytes[block]) {
    for (let at = block + 1; at <= block + bytes[block]; at++) {
      buffer |= bytes[at] << bits;
      for (bits += 8; bits >= codeBits;) {
        const code = buffer & ((1 << codeBits) - 1);
        buffer >>= codeBits;
        bits -= codeBits;
        if (code === clear + 1) return count;
        if (code === clear) {
          [codeBits, next, previous] = [rootBits + 1, clear + 2, -1];
          continue;
        }
        if (previous >= 0 && next < MOST_CODES) {
          lengths[next++] = lengths[previous] + 1;
          if (next >= 1 << codeBits && codeBits < 12) codeBits++;
        }
        if (code >= next) throw new Error("its data has a code that is not defined");
        count += lengths[code];
        previous = code;
      }
    }
  }
  return count;
}
