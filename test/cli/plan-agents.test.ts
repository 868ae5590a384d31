import assert from "node:assert/strict";
import { test } from "node:test";
import { readAgents } from "../../src/cli/plan/file/read.js";
import { parseDuration } from "../../src/cli/plan/flags.js";
import { refuses } from "../formats/support.js";

function read(text, inMetres = false) {
  const warnings = [];
  const listed = readAgents(text, { inMetres, warn: (message) => warnings.push(message) });
  const agents = listed.map(({ start, target }) => `${start.x},${start.y} ${target.x},${target.y}`).join("; ");
  return { agents, warnings, listed };
}

const AGENTS = "0,2 5,3; 12,7 1,4";
const SCENARIO = "version 1\n1\tmy floor.map\t20\t15\t0\t2\t5\t3\t5.41\n3\tmy floor.map\t20\t15\t12\t7\t1\t4\t12.24\n";

for (const [form, text] of Object.entries({
  "no header": "0,2,5,3\n12,7,1,4",
  "a BOM, CRLF and empty rows": "\ufeff\r\n0,2,5,3\r\n,,,\r\n\r\n12,7,1,4\r\n",
  "spaces after the commas": "0, 2, 5, 3\n12, 7, 1, 4",
  "quotes and empty margins": ',"0","2","5","3",\n,"12","7","1","4",',
  "semicolons and decimal commas": "0,0;2,0;5,0;3,0\n12,0;7,0;1,0;4,0",
  "a sep= line": "sep=:\n0:2:5:3\n12:7:1:4",
  "aligned columns":
    "start x  start y  goal x  goal y\n      0        2       5       3\n     12        7       1       4",
  "NumPy's header and numbers": "# gx gy sx sy\n5.0e+00 3.0e+00 0.0e+00 2.0e+00\n1.0e+00 4.0e+00 1.2e+01 7.0e+00",
  "a header that has another separator": "# gx,gy,sx,sy\n5 3 0 2\n1 4 12 7",
  "three decimals throughout": "0.000,2.000,5.000,3.000\n12.000,7.000,1.000,4.000",
  comments: "# robots, 2 of them\n0,2,5,3\n# 1,1,2,2\n12,7,1,4\n// end",
  "a header in another order": "Target Y\tStart X\tTarget X\tStart Y\n3\t0\t5\t2\n4\t12\t1\t7",
  "rows before columns": "start_row,start_col,goal_row,goal_col\n2,0,3,5\n7,12,4,1",
  "an index and other columns": ',name,fromX,fromY,toX,toY,kg\n0,"Ant, red",0,2,5,3,9\n1,Bee,12,7,1,4,',
  "points numbered from 0": "x1,y1,x0,y0\n5,3,0,2\n1,4,12,7",
  "points numbered from 1": "x1,y1,x2,y2\n0,2,5,3\n12,7,1,4",
  "a plain x and y": "x (squares),y (squares),dest_x,dest_y\n0,2,5,3\n12,7,1,4",
  "a scenario": SCENARIO,
  "a scenario with spaces": SCENARIO.replaceAll("\t", " "),
  "a scenario without its version, as CSV": SCENARIO.slice(10).replaceAll("\t", ","),
})) {
  test(`a file of agents with ${form}`, () => {
    const { agents, warnings } = read(text);
    assert.deepEqual({ agents, warnings }, { agents: AGENTS, warnings: [] });
  });
}

test("an agent has its line, and in a scenario the size of its map", () => {
  const where = (text) => read(text).listed.map(({ line, mapSize }) => [line, mapSize]);
  assert.deepEqual(where(SCENARIO)[1], [3, { width: 20, height: 15 }]);
  assert.deepEqual(where("sep=;\n\n0;2;5;3"), [[3, null]]);
});

test("titles, totals and a doubtful first line give warnings", () => {
  const { agents, warnings } = read("Shift 3\nHall B, north\n\nid;sx;sy;tx;ty\na;0;2;5;3\nb;12;7;1;4\nTotal;12;9;6;7");
  assert.equal(agents, AGENTS);
  assert.deepEqual(warnings, ["skipped lines 1 to 2, which list no agent", "skipped line 7, which lists no agent"]);
  assert.deepEqual(read("Robots for 12 March\n0,2,5,3\n12,7,1,4").warnings, ["skipped line 1, which lists no agent"]);
  assert.match(read("0,1,2,3\n0,2,5,3").warnings[0], /^line 1 is read as an agent; if it numbers the columns/);
});

test("metres may have fractions, but a scenario's squares may not", () => {
  assert.equal(read("-1,5;0,25;1,125;3", true).agents, "-1.5,0.25 1.125,3");
  refuses(() => read(SCENARIO.replace("\t7\t", "\t7.5\t"), true), /^line 3: start y is "7.5", and must be a whole/);
});

test("a mistake is refused with its line, and never skipped", () => {
  for (const [text, message] of [
    ["", /^no line lists an agent/],
    ["sx,sy,tx,ty", /^no line lists an agent/],
    ["0,2,5\n12,7,1,4", /^line 1: found 3 values, and an agent needs four/],
    ["0,2,5,3\n12", /^line 2: found 1 value,/],
    ["0,2,5,3\n1;1;2;2\n12,7,1,4", /^line 2: found 1 value,/],
    ["1,0,2,5,3", /^line 1: found 5 values, .* a header must name those four/],
    ["0,2,5,3\n12,,7,1,4", /^line 2: start y is empty/],
    ["#N/A,2,5,3\n12,7,1,4", /^line 1: start x is "#N\/A", and must be a whole number/],
    ["0,2,5,3\n\n12,7,1.5,4", /^line 3: target x is "1.5", and must be a whole number/],
    ["0;2;1.000;3", /^line 1: target x is "1.000", which may be a decimal or have a thousands separator/],
    ["a,b,c,d\n0,2,5,3", /^line 1: the header "a,b,c,d" does not say which column is which/],
    ["x,y,x,y\n0,2,5,3", /^line 1: the header "x,y,x,y" does not say/],
    ["sx,sy,tx,ty\n7,0,2,5,3", /^line 2: there are 5 cells, but the header on line 1 has 4/],
    ['id,sx,sy,tx,ty\n"red\nant",0,2,5,3', /^line 2: a quoted cell does not end on its line/],
    [SCENARIO.slice(0, -7), /^line 3: there are 8 fields, and a line of a Moving AI scenario has 9/],
    [SCENARIO.replace("\t5\t", "\tfive\t"), /^line 2: target x is "five"/],
  ]) {
    refuses(() => read(text), message);
  }
});

test("a time needs its unit, unless it is 0", () => {
  const times = ["0", "500ms", "1.5s", "5 S", "2m", "2min", ".5h"].map((text) => parseDuration("--improve", text));
  assert.deepEqual(times, [0, 500, 1500, 5000, 120_000, 120_000, 1_800_000]);
  for (const text of ["5", "", "-1s", "s", "1d"]) refuses(() => parseDuration("--improve", text), /with its unit/);
});
