import { checkFlag, checkWholeNumber, countOf, describe, isGiven } from "../../core/board/values.js";
import { badField, badInput } from "../../core/errors.js";
import { type Message, msg, term } from "../../core/message.js";
import { formatPoint, type Point } from "../../core/point.js";
import { MapBuilder, OPEN_SQUARE, valueMeanings, WALL_SQUARE } from "./builder.js";
import { checkBytes, listValues } from "./checks.js";
import type { GreyImage } from "./grey-image.js";
import { imageFormat, type MapHost, type MapOptions, type MapResult } from "./kind.js";
import { closeMargin, findGaps } from "./maze.js";
import { decodePgm } from "./pgm.js";
import { decodePng } from "./png.js";

const DEFAULT_THRESHOLD = 128;

type Decoder = (bytes: Uint8Array) => GreyImage;

const DECODERS: Partial<Record<string, () => Promise<Decoder>>> = {
  JPEG: async () => (await import("./jpeg.js")).decodeJpeg,
  GIF: async () => (await import("./gif.js")).decodeGif,
  BMP: async () => (await import("./bmp.js")).decodeBmp,
};

/** The formats that need no decoder to be loaded first. */
export function decodeImage(bytes: Uint8Array): GreyImage {
  const format = imageFormat(checkBytes(bytes, "the image"));
  if (format === "PNG") return decodePng(bytes);
  const start = new TextDecoder().decode(bytes.subarray(0, 8));
  if (/^P[25]/.test(start)) return decodePgm(bytes);
  if (format !== undefined) {
    const advice = format in DECODERS ? "read it with fromFile, or " : "";
    throw badInput(`the image is a ${format}; ${advice}save it as a PNG or a PGM`);
  }
  const found = bytes.length === 0 ? "is empty" : `starts with ${describe(start)}`;
  throw badInput(`the image ${found}, and must be a PNG or a PGM (P2 or P5)`);
}

/** The decoder for this image, whatever its format. */
export async function loadDecoder(bytes: Uint8Array): Promise<Decoder> {
  return (await DECODERS[imageFormat(bytes) ?? ""]?.()) ?? decodeImage;
}

export function readImage(bytes: Uint8Array, options: MapOptions, host: MapHost = {}, decode = decodeImage): MapResult {
  const threshold = checkWholeNumber(options.threshold ?? DEFAULT_THRESHOLD, "threshold", 0, 255);
  if (isGiven(options.threshold) && isGiven(options.unlisted)) {
    throw badField("threshold", msg`and ${term("unlisted")} both decide the unlisted grey levels; give one of them`);
  }
  const isMaze = checkFlag(options.maze, "maze");
  const listedMeaning = valueMeanings(options);
  const image = decode(bytes);

  const builder = new MapBuilder(image);
  const numbers = onWhite(image);
  const greys = builder.fill(numbers, (grey) => listedMeaning(grey) ?? (grey < threshold ? WALL_SQUARE : OPEN_SQUARE));
  const warnings: Message[] = [...(image.warnings ?? [])];
  const usedThreshold = greys.some((grey) => listedMeaning(grey) === undefined);
  if (usedThreshold && isGiven(options.legend) && !isGiven(options.threshold)) {
    warnings.push(
      msg`grey levels that the legend does not list are walls below ${threshold}, and open otherwise; give ${term("threshold")} or ${term("unlisted")} to change that`,
    );
  }
  if (isMaze) {
    const picture = { width: image.width, height: image.height, squares: builder.squares };
    const hull = closeMargin(picture);
    const gaps = host.ignoresGaps || builder.marksEnds ? null : findGaps(picture, hull);
    if (gaps?.length === 2) builder.markEnds(gaps[0], gaps[1]);
    else if (gaps !== null) warnings.push(describeGaps(gaps));
  }
  return { map: builder.toMap(), values: { width: image.width, height: image.height, numbers }, warnings };
}

function describeGaps(gaps: readonly Point[]): string {
  const places = gaps.length > 0 ? `, at ${listValues(gaps, formatPoint)}` : "";
  return `the maze's outer wall has ${countOf(gaps.length, "gap")}${places}; only exactly two are taken for its ends`;
}

/** The grey levels of the image when it is drawn on a white background. Changes the image. */
function onWhite({ grey, alpha }: GreyImage): Uint8Array {
  for (let pixel = 0; alpha !== null && pixel < grey.length; pixel++) {
    if (alpha[pixel] < 255) grey[pixel] = Math.round(255 - ((255 - grey[pixel]) * alpha[pixel]) / 255);
  }
  return grey;
}
