// Decodes a JPEG, and turns it as its Exif data says, so that its squares are where a viewer shows them.
import { decode } from "jpeg-js";
import type { Size } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import { checkMapSize, decoding, viewOf } from "./checks.js";
import { fromRgba, type GreyImage } from "./grey-image.js";

const [START_OF_SCAN, END_OF_IMAGE, APP1] = [0xda, 0xd9, 0xe1];
const FRAMES = [0xc0, 0xc1, 0xc2];
/** Lossless, hierarchical and arithmetic coding. */
const RARE_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
/** Each scan is a pass over the whole image. Encoders write about ten. */
const MOST_SCANS = 64;
const MOST_SEGMENTS = 10_000;
const EXIF = 0x45786966;
const ORIENTATION_TAG = 0x112;

export function decodeJpeg(bytes: Uint8Array): GreyImage {
  return decoding("JPEG", () => {
    const orientation = checkSegments(bytes);
    const { data, ...size } = decode(bytes, { useTArray: true, maxResolutionInMP: 17 });
    return orient({ ...fromRgba(size, data), alpha: null }, orientation);
  });
}

/** Checks all that decides the decoder's time and memory. Returns the Exif orientation. */
function checkSegments(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  let [segments, scans, orientation] = [0, 0, 0];
  for (let at = bytes.indexOf(0xff, 2); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1];
    if (marker === END_OF_IMAGE) return orientation;
    // These stand among the pixels, and start no segment.
    if (marker === 0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd7)) continue;
    const end = at + 2 + view.getUint16(at + 2);
    if (RARE_FRAMES.includes(marker)) throw badInput("the JPEG has a rare coding that is not read; save it as a PNG");
    if (FRAMES.includes(marker)) checkMapSize(view.getUint16(at + 7), view.getUint16(at + 5));
    if (marker === APP1 && view.getUint32(at + 4) === EXIF)
      orientation ||= readOrientation(bytes.subarray(at + 10, end));
    if (marker === START_OF_SCAN) scans++;
    if (scans > MOST_SCANS || ++segments > MOST_SEGMENTS) throw new Error("it has far more parts than an image needs");
    at = end - 1;
  }
  throw new Error("the file ends before the image does");
}

/** From 1, which is upright, to 8. The data is a TIFF header and a directory whose entries have 12 bytes. */
function readOrientation(tiff: Uint8Array): number {
  const view = viewOf(tiff);
  const isLittleEndian = tiff[0] === 0x49;
  const directory = tiff.length < 8 ? Infinity : view.getUint32(4, isLittleEndian);
  const end = directory + 2 > tiff.length ? 0 : directory + 2 + 12 * view.getUint16(directory, isLittleEndian);
  for (let at = directory + 2; at + 12 <= Math.min(end, tiff.length); at += 12) {
    if (view.getUint16(at, isLittleEndian) === ORIENTATION_TAG) return view.getUint16(at + 8, isLittleEndian);
  }
  return 1;
}

function orient(stored: GreyImage, orientation: number): GreyImage {
  if (orientation < 2 || orientation > 8) return stored;
  const isTransposed = orientation >= 5;
  const [flipsX, flipsY] = [[2, 3, 7, 8].includes(orientation), [3, 4, 6, 7].includes(orientation)];
  const size: Size = isTransposed ? { width: stored.height, height: stored.width } : stored;
  const grey = new Uint8Array(stored.grey.length);
  for (let row = 0, pixel = 0; row < stored.height; row++) {
    const y = flipsY ? stored.height - 1 - row : row;
    for (let column = 0; column < stored.width; column++) {
      const x = flipsX ? stored.width - 1 - column : column;
      grey[isTransposed ? x * size.width + y : y * size.width + x] = stored.grey[pixel++];
    }
  }
  return { width: size.width, height: size.height, grey, alpha: null };
}
