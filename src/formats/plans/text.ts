// The text that MAPF visualisers read: a line such as "0:(5,16),(21,29)," for each time step.
import { badInput } from "../../core/errors.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import { makespan, squareAtTime } from "../../core/plans/paths.js";
import type { PlanPicture } from "./picture.js";

/** About 100 MB. */
export const MAX_PLAN_POSITIONS = 10_000_000;

/** The format has no place for the agents that a plan avoids. */
export function writePlanText({ map: { width }, paths }: PlanPicture): string {
  if (paths === null) throw badInput("the plan has no paths, so it cannot be written as text");
  const length = makespan(paths) + 1;
  if (paths.length * length > MAX_PLAN_POSITIONS) {
    const found = `the text would list ${formatCount(paths.length * length)} positions, one for each agent and time step`;
    throw limitExceeded(found, MAX_PLAN_POSITIONS, "MAX_PLAN_POSITIONS");
  }
  // The visualisers need the comma after the last position too.
  const write = (square: number): string => `(${square % width},${Math.floor(square / width)}),`;
  const lineAt = (time: number): string => `${time}:${paths.map((path) => write(squareAtTime(path, time))).join("")}\n`;
  return Array.from({ length }, (_, time) => lineAt(time)).join("");
}
