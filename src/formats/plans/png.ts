import type { PictureOptions } from "../output.js";
import { paintGlyphs } from "../picture/glyphs.js";
import { renderPng } from "../png.js";
import type { PlanPicture } from "./picture.js";
import { drawPlan } from "./still.js";

export function drawPlanPng(plan: PlanPicture, { maxSide }: Pick<PictureOptions, "maxSide"> = {}): Uint8Array {
  return renderPng(drawPlan(plan, maxSide, paintGlyphs));
}
