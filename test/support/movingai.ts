import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Point } from "../../src/core/point.js";

/** The Moving AI maps are not ours to ship, so they lie outside the checkout. */
export const MOVINGAI_FOLDER =
  process.env.MOVINGAI_DIR ?? fileURLToPath(new URL("../../../shared/movingai", import.meta.url));

/** For the `skip` option of a test that needs the maps. */
export const WITHOUT_MOVINGAI = existsSync(MOVINGAI_FOLDER) ? false : `no Moving AI maps in ${MOVINGAI_FOLDER}`;

export interface Scenario {
  readonly start: Point;
  readonly target: Point;
  /** The published length, for OCTILE with `corners: BOTH_OPEN`. */
  readonly length: number;
}

/** The names of the maps that have scenarios, without `.map`. */
export function listMaps(folder = MOVINGAI_FOLDER): string[] {
  const files = readdirSync(folder);
  return files
    .filter((file) => file.endsWith(".map") && files.includes(`${file}.scen`))
    .map((file) => file.slice(0, -".map".length))
    .sort();
}

export function readMap(name: string, folder = MOVINGAI_FOLDER): string {
  return readFileSync(join(folder, `${name}.map`), "utf8");
}

export function readScenarios(name: string, folder = MOVINGAI_FOLDER): Scenario[] {
  return readScenarioFile(join(folder, `${name}.map.scen`));
}

export function readScenarioFile(file: string): Scenario[] {
  const [, ...lines] = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => {
    const [startX, startY, targetX, targetY, length] = line.trim().split(/\s+/).slice(-5).map(Number);
    return { start: { x: startX, y: startY }, target: { x: targetX, y: targetY }, length };
  });
}

/** At most `count` scenarios, spread evenly from the shortest to the longest. */
export function sampleScenarios(scenarios: readonly Scenario[], count: number): Scenario[] {
  const sorted = scenarios.toSorted((a, b) => a.length - b.length);
  if (sorted.length <= count) return sorted;
  return Array.from({ length: count }, (_, place) => sorted[Math.floor(((place + 0.5) * sorted.length) / count)]);
}

/** Lengths are published to 2 decimals, to 6 significant digits or to 8 decimals, by file. */
export function matchesPublished(cost: number, length: number): boolean {
  return Math.abs(cost - length) <= Math.max(0.0051, 0.00001 * length);
}
