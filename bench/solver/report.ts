import { figure, table } from "../print.js";
import type { Heat, Race, Result } from "./race.js";

function time({ ms, wasStopped }: Result): string {
  return `${wasStopped ? "~" : ""}${figure(ms * 1000)}`;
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
