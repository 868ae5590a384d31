import { checkWholeNumber, describe, isGiven } from "../../core/board/values.js";
import { badField, badInput } from "../../core/errors.js";
import { msg, term } from "../../core/message.js";
import { MapBuilder, OPEN_SQUARE, valueMeanings, WALL_SQUARE } from "./builder.js";
import type { GreyImage } from "./grey-image.js";
import { imageFormat, type MapOptions, type MapResult } from "./kind.js";
import { decodePgm } from "./pgm.js";
import { decodePng } from "./png.js";

const DEFAULT_THRESHOLD = 128;

export function decodeImage(bytes: Uint8Array): GreyImage {
  if (!(bytes instanceof Uint8Array)) throw badInput(`the image is ${describe(bytes)}, and must be a Uint8Array`);
  const format = imageFormat(bytes);
  if (format === "PNG") return decodePng(bytes);
  const start = new TextDecoder().decode(bytes.subarray(0, 8));
  if (/^P[25]/.test(start)) return decodePgm(bytes);
  if (format !== undefined) throw badInput(`the image is a ${format}; save it as a PNG or a PGM`);
  const found = bytes.length === 0 ? "is empty" : `starts with ${describe(start)}`;
  throw badInput(`the image ${found}, and must be a PNG or a PGM (P2 or P5)`);
}

export function readImage(bytes: Uint8Array, options: MapOptions): MapResult {
  const threshold = checkWholeNumber(options.threshold ?? DEFAULT_THRESHOLD, "threshold", 0, 255);
  if (isGiven(options.threshold) && isGiven(options.unlisted)) {
    throw badField("threshold", msg`and ${term("unlisted")} both decide the unlisted grey levels; give one of them`);
  }
  const listedMeaning = valueMeanings(options);
  const image = decodeImage(bytes);

  const builder = new MapBuilder(image);
  const values = builder.fill(
    onWhite(image),
    (grey) => listedMeaning(grey) ?? (grey < threshold ? WALL_SQUARE : OPEN_SQUARE),
  );
  const usedThreshold = values.some((grey) => listedMeaning(grey) === undefined);
  const assumed = usedThreshold && isGiven(options.legend) && !isGiven(options.threshold);
  const warning = msg`grey levels that the legend does not list are walls below ${threshold}, and open otherwise; give ${term("threshold")} or ${term("unlisted")} to change that`;
  return { map: builder.toMap(), values, warnings: assumed ? [warning] : [] };
}

/** The grey levels of the image when it is drawn on a white background. Changes the image. */
function onWhite({ grey, alpha }: GreyImage): Uint8Array {
  for (let pixel = 0; alpha !== null && pixel < grey.length; pixel++) {
    if (alpha[pixel] < 255) grey[pixel] = Math.round(255 - ((255 - grey[pixel]) * alpha[pixel]) / 255);
  }
  return grey;
}
