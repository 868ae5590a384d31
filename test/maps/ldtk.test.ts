import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMessage } from "../../src/core/message.js";
import { listMapChoices, readMapFile } from "../../src/formats/maps/read.js";
import { fromLdtk } from "../../src/maps.js";
import { assertRefused, ldtkLevel, picture } from "./files.js";

const CAVE = ldtkLevel("Cave", { Ground: [0, 1, 2, 0, 0, 1] });
const HILL = ldtkLevel("Hill", { Ground: [1, 0, 0, 0, 0, 0], Water: [0, 0, 0, 1, 1, 1] });
const project = (fields) => JSON.stringify({ levels: [], worlds: [], ...fields });

test("0 is open and other values are walls, unless the legend says otherwise", () => {
  const file = project({ levels: [CAVE] });
  assert.equal(picture(fromLdtk(file)), ".##/..#");
  assert.equal(picture(fromLdtk(file, { legend: [{ symbol: "2", cost: 4 }] })), ".#4/..#");
  assert.equal(picture(fromLdtk(file, { legend: [{ symbol: "1..2", cost: 1 }], unlisted: "WALL" })), "#../##.");
});

test("a warning names the values that are taken for walls", async () => {
  const defs = { layers: [{ identifier: "Ground", intGridValues: [{ value: 2, identifier: "ladder" }] }] };
  const { warnings, values } = await readMapFile({ kind: "ldtk", text: project({ levels: [CAVE], defs }) }, {});
  assert.deepEqual(
    warnings.map((each) => formatMessage(each)),
    [`these IntGrid values are read as walls: 1, 2 ("ladder"); give legend to change that`],
  );
  assert.deepEqual([0, 1, 2].map(values.nameOf), [undefined, undefined, "ladder"]);
});

test("the level and the layer must be named when there are several", () => {
  const file = project({ levels: [CAVE, HILL] });
  assertRefused(() => fromLdtk(file), /give level with one of "Cave", "Hill"/);
  assertRefused(() => fromLdtk(file, { level: "Hill" }), /give layer with one of "Ground", "Water"/);
  assertRefused(() => fromLdtk(file, { level: "Cave", layer: "Things" }), /the IntGrid layers are "Ground"/);
  assert.equal(picture(fromLdtk(file, { level: "Hill", layer: "Water" })), ".../###");
});

test("levels of several worlds are found, by world where their names are the same", () => {
  const worlds = (second) => [
    { identifier: "Day", levels: [CAVE] },
    { identifier: "Night", levels: [second] },
  ];
  assert.equal(picture(fromLdtk(project({ worlds: worlds(HILL) }), { level: "Cave" })), ".##/..#");
  const twins = project({ worlds: worlds({ ...HILL, identifier: "Cave" }) });
  assert.equal(picture(fromLdtk(twins, { level: "Night/Cave", layer: "Ground" })), "#../...");
});

test("a level that is saved separately is read from its own file", async () => {
  const text = project({ levels: [{ identifier: "Cave", layerInstances: null, externalRelPath: "w/Cave.ldtkl" }] });
  assertRefused(() => fromLdtk(text), /saved in the separate file "w\/Cave.ldtkl"/);
  assert.equal(picture(fromLdtk(JSON.stringify(CAVE))), ".##/..#");
  assert.deepEqual((await listMapChoices({ kind: "ldtk", text })).files, ["w/Cave.ldtkl"]);
  const { map } = await readMapFile({ kind: "ldtk", text }, {}, { readText: () => JSON.stringify(CAVE) });
  assert.equal(picture(map), ".##/..#");
});

test("a damaged project gets an error that names the cause", () => {
  const withLayer = (fields) => () =>
    fromLdtk(JSON.stringify({ ...CAVE, layerInstances: [{ ...CAVE.layerInstances[1], ...fields }] }));
  assertRefused(withLayer({ intGridCsv: [0] }), /^layer "Ground": intGridCsv has 1 value, and the size needs 6/);
  assertRefused(withLayer({ intGridCsv: [0, 0, 0, 0, 0, "x"] }), /is "x", and must be a whole number/);
  assertRefused(withLayer({ intGridCsv: undefined, intGrid: [] }), /before 0.8/);
  assertRefused(withLayer({ __type: "Tiles" }), /no IntGrid layer/);
  assertRefused(withLayer({ __cWid: 1e5, __cHei: 1e5 }), /MAX_SQUARES/, "LIMIT_EXCEEDED");
});
