// Decodes a BMP.
import { decode } from "bmp-ts";
import { Buffer } from "buffer";
import { badInput } from "../../core/errors.js";
import { checkMapSize, decoding, viewOf } from "./checks.js";
import { fromRgba, type GreyImage } from "./grey-image.js";

/** Where each field is in the file. */
const [DATA_START, HEADER_SIZE, WIDTH, HEIGHT, DEPTH, COMPRESSION, DATA_SIZE, COLOURS] = [
  10, 14, 18, 22, 28, 30, 34, 46,
];
const [UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6];
const PLAIN_HEADER = 40;

export function decodeBmp(bytes: Uint8Array): GreyImage {
  return decoding("BMP", () => {
    const copy = Buffer.from(bytes);
    const view = viewOf(copy);
    const field = (at: number): number => view.getInt32(at, true);
    const compression = field(COMPRESSION);
    if (
      field(HEADER_SIZE) < PLAIN_HEADER ||
      ![UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS].includes(compression)
    ) {
      throw badInput("the BMP has a header or a compression that is not read; save it as a PNG");
    }
    const size = checkMapSize(field(WIDTH), Math.abs(field(HEIGHT)));
    if (field(COLOURS) >>> 0 > 256) throw new Error("its palette has more than 256 colours");
    if ([RLE8, RLE4].includes(compression) && field(DATA_START) + field(DATA_SIZE) > copy.length) {
      throw new Error("the file ends before the image does");
    }
    // bmp-ts uses the colour masks of a longer header even where they do not apply, and may all be 0.
    if (compression === UNCOMPRESSED && copy[DEPTH] > 8) view.setInt32(HEADER_SIZE, PLAIN_HEADER, true);

    const image = fromRgba(
      size,
      withBuffer(() => decode(copy, { toRGBA: true }).data),
    );
    // An image without transparency has 0 in every alpha byte.
    return image.alpha.some(Boolean) ? image : { ...image, alpha: null };
  });
}

/** bmp-ts needs the global Buffer, which a browser does not have. */
function withBuffer<T>(run: () => T): T {
  if ("Buffer" in globalThis) return run();
  Object.assign(globalThis, { Buffer });
  try {
    return run();
  } finally {
    Reflect.deleteProperty(globalThis, "Buffer");
  }
}
