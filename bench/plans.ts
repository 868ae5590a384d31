// Measures plans and fleets in the compiled library: node --import tsx bench/plans.ts [--only PART,PART] [FOLDER]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { PARTS } from "./plans/parts.js";
import { describeMachine, table } from "./print.js";
import { fail, runApart } from "./run-apart.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, row: { type: "string" } },
});
const folder = positionals.at(0);
if (folder !== undefined && !existsSync(folder)) fail(`There is no folder ${folder}.`);
const names = values.only?.split(",") ?? Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) fail(`--only has ${unknown}, and a part is one of: ${Object.keys(PARTS).join(", ")}.`);

if (values.row !== undefined) {
  console.log(JSON.stringify(await PARTS[names[0]].rows[Number(values.row)](folder)));
} else {
  console.log(`${describeMachine()}\n${folder === undefined ? "Generated maps" : `Maps from ${folder}`}\n`);
  for (const name of names) {
    const { head, rows } = PARTS[name];
    const body = rows.map((_, row) =>
      runApart<string[]>(new URL(import.meta.url), ["--only", name, "--row", String(row), ...positionals]),
    );
    console.log(`${table(head, body)}\n`);
  }
}
