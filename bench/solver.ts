// Runs the compiled library beside its peers: node --import tsx bench/solver.ts [--quick] [--only WORD] [FOLDER]
import { parseArgs } from "node:util";
import * as contenders from "./solver/contenders.js";
import { generateMaps, generateWarmUpMap, loadMaps } from "./solver/maps.js";
import { type Heat, type Race, runHeat } from "./solver/race.js";
import { describeMachine, reportRace, reportSummary } from "./solver/report.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false }, only: { type: "string", default: "" } },
});
const [folder] = positionals;
const { easystar, l1, ngraph, pathboardRoute, pathboardSolve, pathfindingAStar, pathfindingJumps } = contenders;

const RACES: readonly Race[] = [
  {
    title: "Cold, ORTHOGONAL",
    movement: "ORTHOGONAL",
    isWarm: false,
    routes: values.quick ? 10 : 30,
    target: 20,
    pathboard: pathboardSolve,
    peers: values.quick ? [easystar] : [easystar, pathfindingAStar, pathfindingJumps, l1, ngraph],
  },
  {
    title: "Warm, ORTHOGONAL",
    movement: "ORTHOGONAL",
    isWarm: true,
    routes: values.quick ? 100 : 300,
    target: 1.5,
    pathboard: pathboardRoute,
    peers: values.quick ? [l1] : [l1, easystar, pathfindingAStar, pathfindingJumps, ngraph],
  },
  {
    title: "Cold, OCTILE",
    movement: "OCTILE",
    isWarm: false,
    routes: values.quick ? 10 : 30,
    target: 20,
    pathboard: pathboardSolve,
    peers: values.quick ? [pathfindingJumps] : [pathfindingJumps, pathfindingAStar, ngraph],
  },
];
const ALLOWANCE_MS = values.quick ? 50 : 150;

const races = RACES.filter(({ title }) => title.toLowerCase().includes(values.only.toLowerCase()));
if (races.length === 0) throw new Error(`--only ${values.only} is in no title: try cold, warm, orthogonal or octile`);
const maps = folder === undefined ? generateMaps() : loadMaps(folder);
if (maps.length === 0) throw new Error(`${folder} has no NAME.map with a NAME.map.scen beside it`);

console.log(`${describeMachine()}\n${maps.length} ${folder === undefined ? "generated maps" : `maps from ${folder}`}`);
console.log("~ marks a peer that was stopped early, far behind another.\n");

const results = new Map<Race, Heat[]>();
for (const race of races) {
  runHeat(race, generateWarmUpMap(), ALLOWANCE_MS);
  const heats = maps.map((map) => runHeat(race, map, ALLOWANCE_MS));
  results.set(race, heats);
  console.log(reportRace(race, heats));
}
console.log(`${reportSummary(results)}\n\nEvery answer agreed.`);
