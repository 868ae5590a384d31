import type { Board, Size } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import type { Field } from "../answers/field.js";
import type { Path } from "../service/answers.js";
import type { Area, Camera } from "./camera.js";
import type { Theme } from "./theme.js";

/** What tints the squares. */
export type Overlay =
  | { readonly kind: "distance" | "reach"; readonly field: Field }
  | { readonly kind: "search"; readonly field: Field; readonly step: number };

/** What there is to see. */
export interface Scene {
  readonly board: Board;
  readonly overlay: Overlay | null;
  readonly path: Path;
  /** Whether `path` only comes as near as it can. */
  readonly fallsShort: boolean;
  /** Whether `path` belongs to an earlier version, and has for long enough to say so. */
  readonly isOutOfDate: boolean;
  /** The square that is pointed at, and the way back from it. */
  readonly pointed: Point | null;
  readonly trace: Path;
}

/** What a scene is drawn with. */
export interface Frame {
  readonly context: CanvasRenderingContext2D;
  readonly size: Size;
  readonly camera: Camera;
  readonly visible: Area;
  readonly theme: Theme;
}
