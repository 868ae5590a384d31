import type { Size } from "../../core/board/board.js";

/** One byte for each pixel, row by row. */
export interface GreyImage extends Size {
  /** 0 is black and 255 is white. */
  readonly grey: Uint8Array;
  /** 0 is transparent and 255 is opaque. Null if the format has no transparency. */
  readonly alpha: Uint8Array | null;
  /** What the decoder left out or changed. */
  readonly warnings?: readonly string[];
}

/** The brightness of a colour, with the weights of Rec. 601. */
export function luma(samples: ArrayLike<number>, at: number): number {
  return 0.299 * samples[at] + 0.587 * samples[at + 1] + 0.114 * samples[at + 2];
}

/** `rgba` has four bytes for each pixel. */
export function fromRgba({ width, height }: Size, rgba: Uint8Array): GreyImage & { alpha: Uint8Array } {
  const [grey, alpha] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  for (let pixel = 0; pixel < grey.length; pixel++) {
    grey[pixel] = luma(rgba, 4 * pixel) + 0.5;
    alpha[pixel] = rgba[4 * pixel + 3];
  }
  return { width, height, grey, alpha };
}
