// Measures the compiled library: node --import tsx bench/solver.ts [--only PART,PART] [--map WORD] [FOLDER]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { describeMachine } from "./print.js";
import { fail, runApart } from "./run-apart.js";
import { nameMaps } from "./solver/maps.js";
import { PARTS } from "./solver/parts.js";
import { buildRelease } from "./solver/release.js";
import { reportPart, reportSummary, type Results } from "./solver/report.js";
import type { Measurement } from "./solver/timing.js";

function measure(part: string, subject: string, folder?: string): Measurement[] {
  return runApart(new URL("solver/run.ts", import.meta.url), [JSON.stringify({ part, subject, folder })]);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, map: { type: "string", default: "" } },
});
const folder = positionals.at(0);
if (folder !== undefined && !existsSync(folder)) fail(`There is no folder ${folder}.`);
if (nameMaps(folder).length === 0) fail(`${folder} has no NAME.map with a NAME.map.scen beside it.`);
const maps = nameMaps(folder).filter((name) => name.includes(values.map));
if (maps.length === 0) fail(`--map is ${values.map}, and must be part of one of: ${nameMaps(folder).join(", ")}.`);
const parts = values.only?.split(",") ?? Object.keys(PARTS);
for (const part of parts) {
  if (!Object.hasOwn(PARTS, part)) fail(`--only has ${part}, and a part is one of: ${Object.keys(PARTS).join(", ")}.`);
}

buildRelease();
console.log(
  `${describeMachine()}\n${maps.length} ${folder === undefined ? "generated maps" : `maps from ${folder}`}\n`,
);
const all: Results[] = [];
for (const name of parts) {
  const part = PARTS[name];
  const subjects = typeof part === "function" ? maps : Object.keys(part);
  const results = new Map(subjects.map((subject) => [subject, measure(name, subject, folder)]));
  all.push(results);
  console.log(reportPart(name, results, typeof part === "function"));
}
console.log(reportSummary(all));
