import type { Size } from "../../core/board/board.js";

/** One byte for each pixel, row by row. */
export interface GreyImage extends Size {
  /** 0 is black and 255 is white. */
  readonly grey: Uint8Array;
  /** 0 is transparent and 255 is opaque. Null if the format has no transparency. */
  readonly alpha: Uint8Array | null;
}
