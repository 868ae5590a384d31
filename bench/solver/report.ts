import { figure, table } from "../print.js";
import type { Measurement } from "./timing.js";

/** One part's measurements, by map. */
export type Results = ReadonlyMap<string, readonly Measurement[]>;

function cell({ ours, theirs }: Measurement): string {
  return theirs === undefined ? figure(ours) : `${figure(ours)} / ${figure(theirs)}`;
}

/** Each pair is Pathboard's figure and the one that it is compared with. */
export function reportPart(name: string, results: Results, isByMap: boolean): string {
  const [first] = results.values();
  const rows = isByMap
    ? first.map(({ title, unit }, row) => [`${title}, ${unit}`, ...[...results.values()].map((all) => cell(all[row]))])
    : [...results.values()].flat().map((each) => [`${each.title}, ${each.unit}`, cell(each)]);
  return `${table([name, ...(isByMap ? results.keys() : [""])], rows)}\n`;
}

export function reportSummary(parts: readonly Results[]): string {
  const measurements = parts.flatMap((results) => [...results.values()].flat());
  const titles = new Set(measurements.filter((each) => each.faster ?? each.atMost).map(({ title }) => title));
  const rows = [...titles].map((title) => summarize(measurements.filter((each) => each.title === title)));
  return table(["Work", "Geometric mean", "Worst map", "Target", "Met"], rows);
}

function summarize(onEachMap: readonly Measurement[]): string[] {
  const [{ title, unit, theirs, faster, fasterOnAll, atMost = Infinity }] = onEachMap;
  const values = onEachMap.map(({ ours, theirs = 1 }) => (faster ? theirs / ours : ours / theirs));
  const mean = Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);
  const worst = faster ? Math.min(...values) : Math.max(...values);
  const suffix = faster ? "× faster" : theirs === undefined ? ` ${unit}` : "× the time";
  const isMet = faster ? mean >= faster && worst >= (fasterOnAll ?? 0) : mean <= atMost;
  const target = faster ? `≥ ${faster}${fasterOnAll ? `, each ≥ ${fasterOnAll}` : ""}` : `≤ ${figure(atMost)}`;
  return [title, figure(mean) + suffix, values.length > 1 ? figure(worst) : "", target, isMet ? "yes" : "NO"];
}
