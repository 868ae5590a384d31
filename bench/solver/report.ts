import { cpus, totalmem } from "node:os";
import type { Heat, Race, Result } from "./race.js";

export function describeMachine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${cpus()[0].model}, ${cpus().length} cores, ${memory}, ${process.platform} ${process.arch}, Node ${process.version}`;
}

function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function time({ ms, wasStopped }: Result): string {
  return `${wasStopped ? "~" : ""}${figure(ms * 1000)}`;
}

/** Markdown, so that it can be read in a terminal and pasted into the docs. */
function table(head: string[], body: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column].length)));
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return [head, rule, ...body].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

function lead({ pathboard, peers }: Heat): number {
  return Math.min(...peers.map(({ ms }) => ms)) / pathboard.ms;
}

export function reportRace(race: Race, heats: readonly Heat[]): string {
  const names = race.peers.map(({ name }) => name);
  const times = table(
    ["Map", "Pathboard", ...names, "Ratio"],
    heats.map((heat) => [heat.map, time(heat.pathboard), ...heat.peers.map(time), `${figure(lead(heat))}×`]),
  );
  const section = `${race.title}: µs a route, over ${race.routes} routes a map\n\n${times}\n`;
  if (!race.isWarm) return section;
  const preparation = table(
    ["Map", "At route", "Pathboard", ...names],
    heats.map(({ map, preparedAt, pathboard, peers }) => [
      map,
      String(preparedAt),
      ...[pathboard, ...peers].map(({ prepareMs }) => figure(prepareMs)),
    ]),
  );
  return `${section}\nPreparation: ms a map\n\n${preparation}\n`;
}

export function reportSummary(results: ReadonlyMap<Race, readonly Heat[]>): string {
  return table(
    ["Against the fastest peer on each map", "Geometric mean", "Worst map", "Target"],
    [...results].map(([race, heats]) => {
      const leads = heats.map(lead);
      const mean = Math.exp(leads.reduce((total, ratio) => total + Math.log(ratio), 0) / leads.length);
      return [race.title, ...[mean, Math.min(...leads), race.target].map((ratio) => `${figure(ratio)}×`)];
    }),
  );
}
