// The formats in which a plan can be saved. The command and the service both read this table.
import { OUTPUT_FORMATS, type PictureOptions } from "../output.js";
import type { PlanPicture } from "./picture.js";

export type { PlanPicture };

export type PlanWriter = (plan: PlanPicture, options?: Pick<PictureOptions, "maxSide">) => string | Uint8Array;

/** Each key is the format's file extension. A writer is loaded on first use. */
export const PLAN_FORMATS = {
  svg: {
    label: "Animated SVG",
    mediaType: OUTPUT_FORMATS.svg.mediaType,
    load: async (): Promise<PlanWriter> => (await import("./svg.js")).animatePlan,
  },
  png: {
    label: "PNG",
    mediaType: OUTPUT_FORMATS.png.mediaType,
    load: async (): Promise<PlanWriter> => (await import("./png.js")).drawPlanPng,
  },
  txt: {
    label: "Text for MAPF visualisers",
    mediaType: OUTPUT_FORMATS.txt.mediaType,
    load: async (): Promise<PlanWriter> => (await import("./text.js")).writePlanText,
  },
};

export type PlanFormat = keyof typeof PLAN_FORMATS;
