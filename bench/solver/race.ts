import { formatPoint } from "../../src/core/point.js";
import type { Contender, Movement, Search } from "./contenders.js";
import type { BenchMap, Ends } from "./maps.js";

export interface Race {
  readonly title: string;
  readonly movement: Movement;
  /** Whether a map is prepared once and untimed, or again for every search. */
  readonly isWarm: boolean;
  readonly routes: number;
  /** About how long each contender is timed for on each map. */
  readonly allowanceMs: number;
  readonly target: number;
  readonly pathboard: Contender;
  /** The likely winner first, so that the others can be stopped early. */
  readonly peers: readonly Contender[];
}

export interface Result {
  /** The mean for one route. */
  readonly ms: number;
  /** It fell far behind a faster peer and was stopped, so `ms` is scaled from the routes that it ran. */
  readonly wasStopped: boolean;
  readonly prepareMs: number;
}

export interface Heat {
  readonly map: string;
  readonly pathboard: Result;
  /** The route, counted from 1, at which Pathboard prepared the map. */
  readonly preparedAt: number;
  readonly peers: readonly Result[];
}

const ROUTES_TO_PREPARE = 300;
const HOPELESS_RATIO = 2;

const sum = (times: readonly number[]): number => times.reduce((total, time) => total + time, 0);

function timed<Value>(work: () => Value): [Value, number] {
  const began = performance.now();
  return [work(), performance.now() - began];
}

function enter(race: Race, contender: Contender, { matrix }: BenchMap): [Search, number] {
  // So that nobody pays for the rubbish of the contender before.
  globalThis.gc?.();
  if (race.isWarm) return timed(() => contender.prepare(matrix, race.movement));
  return [(ends) => contender.prepare(matrix, race.movement)(ends), 0];
}

/** The mean for one route in the best of as many passes as fit in the allowance. */
function bestPass(search: Search, routes: readonly Ends[], firstPassMs: number, allowanceMs: number): number {
  let best = firstPassMs;
  for (let spent = firstPassMs; spent < allowanceMs;) {
    const [, ms] = timed(() => routes.forEach((ends) => search(ends)));
    best = Math.min(best, ms);
    spent += ms;
  }
  return best / routes.length;
}

function timeFirstRoutes(search: Search, routes: readonly Ends[]): number[] {
  return Array.from({ length: ROUTES_TO_PREPARE }, (_, at) => timed(() => search(routes[at % routes.length]))[1]);
}

/** A router prepares inside one of its routes: the one that is slowest for a second router too, and so not by chance. */
function warmRouter(search: Search, second: Search, routes: readonly Ends[]): { ms: number; at: number } {
  const times = timeFirstRoutes(search, routes);
  const both = timeFirstRoutes(second, routes).map((time, at) => Math.min(time, times[at]));
  const at = both.indexOf(Math.max(...both));
  return { ms: times[at], at: at + 1 };
}

/** Times every contender on the same routes of one map, and throws unless they all agree on every cost. */
export function runHeat(race: Race, map: BenchMap): Heat {
  const { allowanceMs } = race;
  const routes = map.sample(race.routes);
  const [ours, setUpMs] = enter(race, race.pathboard, map);
  const preparation = race.isWarm ? warmRouter(ours, enter(race, race.pathboard, map)[0], routes) : { ms: 0, at: 0 };
  const [answers, firstPassMs] = timed(() => routes.map((ends) => ours(ends)));
  const costs = answers.splice(0).map((costOf) => costOf());
  const ms = bestPass(ours, routes, firstPassMs, allowanceMs);

  let leader: { times: number[]; ms: number } | undefined;
  const peers = race.peers.map((peer): Result => {
    const [search, prepareMs] = enter(race, peer, map);
    const times: number[] = [];
    for (const [place, ends] of routes.entries()) {
      const [costOf, time] = timed(() => search(ends));
      if (!(Math.abs(costOf() - costs[place]) < 1e-6)) {
        const route = `${map.name}, ${formatPoint(ends.start)} to ${formatPoint(ends.target)}`;
        throw new Error(`${route}: ${peer.name} found ${costOf()}, and Pathboard ${costs[place]}`);
      }
      times.push(time);
      if (leader === undefined || sum(times) < allowanceMs / 2) continue;
      const ratio = sum(times) / sum(leader.times.slice(0, times.length));
      if (ratio > HOPELESS_RATIO)
        return { ms: (ratio * sum(leader.times)) / routes.length, wasStopped: true, prepareMs };
    }
    const ms = bestPass(search, routes, sum(times), allowanceMs);
    if (leader === undefined || ms < leader.ms) leader = { times, ms };
    return { ms, wasStopped: false, prepareMs };
  });
  const pathboard = { ms, wasStopped: false, prepareMs: setUpMs + preparation.ms };
  return { map: map.name, pathboard, preparedAt: preparation.at, peers };
}
