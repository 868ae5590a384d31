import type { BoardMap } from "../../core/board/board.js";
import type { Paths } from "../../core/plans/paths.js";
import { layOut, type Layout } from "../picture/layout.js";

/** All that a plan's outputs show. A square is y * width + x. */
export interface PlanPicture {
  readonly map: BoardMap;
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  /** Null if there is no plan, or none yet. */
  readonly paths: Paths | null;
  readonly avoid: Paths;
}

/** The board's own start and targets are no part of a plan, so they are not drawn. */
export function layOutPlan({ map }: PlanPicture, maxSide?: number): Layout {
  const origin = { x: 0, y: 0 };
  return layOut({ ...map, start: origin, targets: [origin], mapOnly: true }, maxSide);
}
