import assert from "node:assert/strict";
import { test } from "node:test";
import { fromTiled } from "../../src/maps.js";
import { assertRefused, picture, tmj, tmjLayer, tmx, tmxLayer, TSX_TILES } from "./files.js";

const TILE = { tilewidth: 10, tileheight: 10 };
const WALLS = { wallLayers: ["Walls"] };
const objects = (content: string, attributes = "") =>
  `<objectgroup name="Walls" ${attributes}>${content}</objectgroup>`;

function read(text: string, options: object = WALLS) {
  const warnings: string[] = [];
  const map = fromTiled(text, { ...options, onWarning: ({ message }) => warnings.push(message) });
  return { rows: picture(map), warnings: warnings.join("\n") };
}

for (const [title, object, expected, fields] of [
  ["a rectangle", { x: 10, width: 16.5, height: 14.9 }, ".##./..../...."],
  ["a rectangle with its edges on centres", { x: 5, y: 5, width: 10, height: 10 }, "#.../..../...."],
  ["a rotated rectangle", { x: 20, y: 0, width: 30, height: 10, rotation: 90 }, ".#../.#../.#.."],
  ["an ellipse", { width: 40, height: 30, ellipse: true }, ".##./####/.##."],
  ["a capsule", { x: 2, y: 2, width: 36, height: 26, capsule: true }, ".##./####/.##."],
  [
    "a polygon",
    {
      x: 10,
      polygon: [
        [0, 0],
        [30, 0],
        [30, 30],
        [20, 30],
        [20, 10],
        [0, 10],
      ],
    },
    ".###/...#/...#",
  ],
  [
    "a flipped tile, which stands on its position",
    { gid: 0x80000001, x: 10, y: 30, width: 20, height: 10 },
    "..../..../.##.",
  ],
  ["a tile without a size", { gid: 1, x: 0, y: 10 }, "#.../..../...."],
  [
    "an isometric rectangle",
    { x: 10, width: 10, height: 20 },
    ".#../.#../....",
    { orientation: "isometric", tilewidth: 20 },
  ],
  [
    "an isometric tile",
    { gid: 1, x: 20, y: 20, width: 20, height: 10 },
    "..../.#../....",
    { orientation: "isometric", tilewidth: 20 },
  ],
  ["an oblique rectangle", { x: 10, width: 10, height: 30 }, ".#../.#../.#..", { orientation: "oblique", skewx: 7 }],
  [
    "a strip on rows of hexes",
    { x: 9, width: 2, height: 30 },
    "..../#.../....",
    { orientation: "hexagonal", hexsidelength: 4, staggeraxis: "y", staggerindex: "odd" },
  ],
  [
    "a strip on columns of hexes",
    { y: 9, width: 40, height: 2 },
    "#.#./..../....",
    { orientation: "hexagonal", hexsidelength: 4, staggeraxis: "x", staggerindex: "even" },
  ],
] as any[]) {
  test(`${title} makes walls, in XML and in JSON`, () => {
    const { ellipse, capsule, polygon, ...numbers } = object;
    const attributes = Object.entries(numbers).map(([name, value]) => `${name}="${value}"`);
    const shape = polygon
      ? `<polygon points="${polygon.join(" ")}"/>`
      : ellipse
        ? "<ellipse/>"
        : capsule
          ? "<capsule/>"
          : "";
    const xml = tmx(objects(`<object ${attributes.join(" ")}>${shape}</object>`), { ...TILE, ...fields });
    const layer = {
      type: "objectgroup",
      name: "Walls",
      objects: [{ ...object, polygon: polygon?.map(([x, y]) => ({ x, y })) }],
    };
    for (const text of [xml, tmj([layer], { ...TILE, ...fields })])
      assert.deepEqual(read(text), { rows: expected, warnings: "" });
  });
}

test("a tile object follows its tileset's alignment", () => {
  const text = tmx(
    `<tileset firstgid="1" source="t"/>${objects('<object gid="1" y="10" width="10" height="10"/>')}`,
    TILE,
  );
  const readTileset = () => '<tileset objectalignment="topleft"/>';
  assert.deepEqual(read(text, { ...WALLS, readTileset }), { rows: "..../#.../....", warnings: "" });
  assert.equal(read(text).rows, "#.../..../....");
  assert.match(read(text).warnings, /default alignment/);
});

test("objects that make no wall are reported, and a template is refused", () => {
  const content = `<object id="4" width="40" height="2"/><object id="5" x="5" y="5"><point/></object>
    <object id="6"><polyline points="0,0 40,0 40,30"/></object><object id="7" x="99" width="10" height="10"/>`;
  const { rows, warnings } = read(tmx(objects(content), TILE));
  assert.equal(rows, "..../..../....");
  assert.match(warnings, /layer "Walls": no square's centre is covered by 4 objects \(id 4, 5, 6, 7\)/);
  assertRefused(
    () => read(tmx(objects('<object id="2" template="rock.tx"/>'), TILE)),
    /object 2: .*"rock.tx".*Detach templates/,
  );
  const polygon = objects(`<object><polygon points="${"0,0 99999,0 0,99999 ".repeat(9)}"/></object>`);
  assertRefused(() => read(tmx(polygon, { ...TILE, width: 4096, height: 4096 })), /tests of squares/, "LIMIT_EXCEEDED");
});

test("the name of a tile layer or a group stands for tiles alone", () => {
  const everywhere = objects('<object width="40" height="30"/>');
  for (const layers of [tmxLayer("Walls") + everywhere, `<group name="Walls">${tmxLayer("A")}${everywhere}</group>`]) {
    assert.equal(read(tmx(layers, TILE)).rows, ".#../.##./...#");
  }
  assertRefused(() => fromTiled(tmx(tmxLayer("A") + everywhere)), /Object layers: "Walls"/);
});

test("an infinite map may have XML tiles, and objects keep their places on it", () => {
  const chunks = [-2, 0].map((x) => `<chunk x="${x}" y="-1" width="2" height="1"><tile gid="1"/><tile/></chunk>`);
  const layers =
    tmxLayer("Walls", [], `<data>${chunks.join("\n")}</data>`) +
    objects('<object x="10" y="-10" width="10" height="10"/>').replace("Walls", "Rocks");
  assert.equal(read(tmx(layers, { ...TILE, infinite: 1 }), { wallLayers: ["Walls", "Rocks"] }).rows, "#.##");
});

test("an offset of half a tile is reported, with those of the groups added", () => {
  const map = (offsetx) =>
    tmj([{ type: "group", name: "G", offsetx, layers: [tmjLayer("Walls", undefined, { offsetx: -2 })] }], TILE);
  assert.equal(read(map(-2.9)).warnings, "");
  assert.match(read(map(-3)).warnings, /offset by half a tile.*"G\/Walls" \(-5, 0 pixels\)/);
  const moved = read(tmx(objects('<object width="10" height="10"/>', 'offsety="10"'), TILE));
  assert.equal(moved.rows, "..../#.../....");
  assert.match(moved.warnings, /objects are read with their layer's offset/);
});

test("collision shapes and the defaults of classes are reported", () => {
  const more =
    '<tile id="3" type="Rock"/><tile id="4"><objectgroup><object width="9" height="9"/></objectgroup></tile>';
  const map = (gid) =>
    tmx(`<tileset firstgid="1">${TSX_TILES}${more}</tileset>${tmxLayer("Walls", Array(12).fill(gid))}`);
  const solid = { wallProperty: "solid" };
  assert.equal(read(map(1), solid).warnings, "");
  assert.match(
    read(map(4), solid).warnings,
    /^tiles of the class "Rock" have no "solid".*"Resolve object types and properties"$/,
  );
  assert.match(read(map(4), { costProperty: "cost" }).warnings, /"Rock" have no "cost"/);
  assert.match(read(map(5), solid).warnings, /^collision shapes .* not read.*id 5/);
  assert.match(read(map(0)).warnings, /^collision shapes/);
  assertRefused(
    () => read(map(1), { wallProperty: "hard" }),
    /no tile has that property.*collision shapes.*Resolve object/,
  );
});

test("an error names the option that is at fault", () => {
  const map = tmx(`<tileset firstgid="1">${TSX_TILES}</tileset>${tmxLayer("Walls")}`);
  assert.throws(() => fromTiled(map, { wallProperty: "cost" }), { field: "wallProperty" });
  assert.throws(() => fromTiled(map, { costProperty: "solid" }), { field: "costProperty" });
  const external = tmx(`<tileset firstgid="1" source="t"/>${tmxLayer("Walls")}`);
  assert.throws(() => fromTiled(external, { wallProperty: "solid" }), { field: "readTileset" });
});
