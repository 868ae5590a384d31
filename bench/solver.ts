// Runs the compiled library beside its peers: node --import tsx bench/solver.ts [--quick] [--only WORD] [FOLDER]
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { HeatOrder } from "./solver/heat.js";
import { nameMaps } from "./solver/maps.js";
import type { Heat, Race } from "./solver/race.js";
import { listRaces } from "./solver/races.js";
import { describeMachine } from "./print.js";
import { reportRace, reportSummary } from "./solver/report.js";

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function runApart(order: HeatOrder): Heat {
  const script = fileURLToPath(new URL("solver/heat.ts", import.meta.url));
  const args = [...process.execArgv, "--expose-gc", script, JSON.stringify(order)];
  const { status, stdout } = spawnSync(process.execPath, args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return status === 0 ? JSON.parse(stdout) : fail(`The run on ${order.map} failed.`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false }, only: { type: "string", default: "" } },
});
const folder = positionals.at(0);
if (folder !== undefined && !existsSync(folder)) fail(`There is no folder ${folder}.`);
const maps = nameMaps(folder);
if (maps.length === 0) fail(`${folder} has no NAME.map with a NAME.map.scen beside it.`);
const races = listRaces(values.quick);
const chosen = races.filter(({ title }) => title.toLowerCase().includes(values.only.toLowerCase()));
if (chosen.length === 0) fail(`--only is ${values.only}, and must be cold, warm, orthogonal or octile.`);

console.log(`${describeMachine()}\n${maps.length} ${folder === undefined ? "generated maps" : `maps from ${folder}`}`);
console.log("~ marks a peer that was stopped early, far behind another.\n");

const results = new Map<Race, Heat[]>();
for (const race of chosen) {
  const heats = maps.map((map) => runApart({ isQuick: values.quick, race: races.indexOf(race), map, folder }));
  results.set(race, heats);
  console.log(reportRace(race, heats));
}
console.log(`${reportSummary(results)}\n\nEvery answer agreed.`);
