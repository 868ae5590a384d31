import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { readMapFile } from "../../src/formats/maps/read.js";
import { defineBoard, solve } from "../../src/index.js";
import { fromTiled } from "../../src/maps.js";
import { assertRefused, boardOf, picture, TILES, tmj, tmjLayer, tmx, tmxLayer } from "./files.js";
import { toBase64, TSX_TILES, ZSTD_TILES } from "./files.js";

const WALLS = { wallLayers: ["Walls"] };
const only = (square: number, gid: number) => TILES.map((_, index) => (index === square ? gid : 0));
const base64Map = (data: string, compression = "", attributes = {}) =>
  tmx(tmxLayer("Walls", [], `<data encoding="base64" compression="${compression}">\n  ${data}\n </data>`), attributes);

test("every encoding of a layer gives the same tiles, with their flip flags cleared", () => {
  const elements = TILES.map((gid) => (gid === 0 ? "<tile/>" : `<tile gid="${gid}"/>`)).join("\n");
  const packed = ["", "zlib", "gzip", "zstd"].map((name) => [
    name,
    name === "zstd" ? ZSTD_TILES : toBase64(TILES, name),
  ]);
  const files = [
    tmx(tmxLayer("Walls")),
    `\ufeff${tmx(tmxLayer("Walls")).replaceAll("\n", "\r\n")}`,
    tmx(tmxLayer("Walls", [], `<data>${elements}</data>`)),
    tmj([tmjLayer("Walls")]),
    ...packed.map(([compression, data]) => base64Map(data, compression)),
    ...packed.map(([compression, data]) => tmj([tmjLayer("Walls", data, { encoding: "base64", compression })])),
  ];
  const legend = [
    { symbol: "2", wall: true },
    { symbol: "3", cost: 7 },
  ];
  for (const file of files) {
    assert.equal(picture(fromTiled(file, WALLS)), ".#../.##./...#", file);
    assert.equal(picture(fromTiled(file, { layer: "Walls", legend })), ".#../.#7./...#", file);
  }
});

test("a layer whose compressed data is long is read whole", () => {
  const tiles = Array.from({ length: 120 * 120 }, (_, square) =>
    square % 3 === 0 ? 0 : ((square * square) % 99_991) + 1,
  );
  for (const compression of ["zlib", "gzip"]) {
    const data = toBase64(tiles, compression);
    assert.ok(data.length > 30_000);
    const map = fromTiled(base64Map(data, compression, { width: 120, height: 120 }), WALLS);
    assert.equal(picture(map), Array(120).fill(".##".repeat(40)).join("/"));
  }
});

test("a layer in a group is found by its name, its path or its group", () => {
  const inner = `<group name="Rocks">${tmxLayer("Small", only(1, 1))}</group>`;
  const xml = tmx(
    `${tmxLayer("Floor", only(0, 1))}<group name="Solid">${inner}${tmxLayer("A &amp; B", only(2, 1))}</group>`,
  );
  const rocks = { type: "group", name: "Rocks", layers: [tmjLayer("Small", only(1, 1))] };
  const solid = { type: "group", name: "Solid", layers: [rocks, tmjLayer("A & B", only(2, 1))] };
  for (const file of [xml, tmj([tmjLayer("Floor", only(0, 1)), solid])]) {
    const topRow = (...wallLayers) => picture(fromTiled(file, { wallLayers })).slice(0, 4);
    assert.deepEqual(
      [topRow("Small"), topRow("Solid/Rocks/Small"), topRow("Solid"), topRow("Floor", "A & B")],
      [".#..", ".#..", ".##.", "#.#."],
    );
  }
});

test("a name matches however its accents are composed", () => {
  for (const [saved, typed] of [
    ["W\u00e4nde", "Wa\u0308nde"],
    ["Wa\u0308nde", "W\u00e4nde"],
  ]) {
    const file = tmx(`<tileset firstgid="1">${TSX_TILES.replaceAll("solid", saved)}</tileset>${tmxLayer(saved)}`);
    assert.equal(picture(fromTiled(file, { wallLayers: [typed] })), ".#../.##./...#");
    assert.equal(picture(fromTiled(file, { wallProperty: typed })), ".#../.#../...#");
  }
});

test("a wall property counts on any layer, and the topmost cost counts", () => {
  const ground = tmxLayer("Ground", [1, 1, 2, 4, ...Array(8).fill(0)]);
  const above = tmxLayer("Above", [4, 3, 3, 0, 2, ...Array(7).fill(0)]);
  const file = tmx(`<tileset firstgid="1" name="t">${TSX_TILES}</tileset>${ground}${above}`);
  assert.equal(picture(fromTiled(file, { wallProperty: "solid", costProperty: "cost" })), "35#./#.../....");
  assert.equal(picture(fromTiled(file, { costProperty: "cost" })), "355./..../....");
  assert.equal(picture(fromTiled(file, { wallProperty: "solid", wallLayers: ["Above"] })), "###./#.../....");
  assertRefused(() => fromTiled(file, { wallProperty: "cost" }), /"cost" of tile 1 is "3", and must be true or false/);
  assertRefused(() => fromTiled(file, { costProperty: "Cost" }), /no tile has that property.*"cost", "solid"/);
});

test("an external tileset, in any format, is read only when a property is asked for", () => {
  const file = tmj([tmjLayer("Walls", only(1, 11))], {
    tilesets: [
      { firstgid: 1, tiles: [{ id: 10, properties: [{ name: "solid", value: false }] }] },
      { firstgid: 10, source: "../tiles/set" },
    ],
  });
  for (const tileset of [
    `<?xml version="1.0"?><tileset name="t">${TSX_TILES}</tileset>`,
    JSON.stringify({ type: "tileset", tiles: [{ id: 1, properties: [{ name: "solid", type: "bool", value: true }] }] }),
    JSON.stringify({ tileproperties: { 1: { solid: true } } }),
  ]) {
    const asked = [];
    const readTileset = (source) => (asked.push(source), tileset);
    fromTiled(file, { ...WALLS, readTileset });
    assert.deepEqual(asked, []);
    assert.equal(picture(fromTiled(file, { wallProperty: "solid", readTileset })), ".#../..../....");
    assert.deepEqual(asked, ["../tiles/set"]);
  }
  assertRefused(() => fromTiled(file, { wallProperty: "solid" }), /"..\/tiles\/set"; give readTileset/);
  assertRefused(
    () => fromTiled(file, { wallProperty: "solid", readTileset: () => "<tileset><tile" }),
    /^tileset "..\/tiles\/set": the XML is damaged/,
  );
});

test("a legend takes ranges, directions and ends, and unlisted tile ids are refused", () => {
  const file = tmx(tmxLayer("Ground", [7, 10, 44, 8, 11, 12, 13, 14, 0, 0, 0, 0]));
  const legend = [
    { symbol: "10..13", cost: 2 },
    { symbol: "14", exits: ["UP"] },
    { symbol: "7", start: true },
    { symbol: "8", target: true },
  ];
  assertRefused(() => fromTiled(file, { legend }), /does not list: 44; list them in legend, or give unlisted/);
  const map = fromTiled(file, { legend, unlisted: "WALL" });
  assert.equal(picture(map), ".2#./222./####");
  const { cost, path } = solve(defineBoard(map));
  assert.deepEqual([cost, path[0], path.at(-1)], [8, { x: 0, y: 0 }, { x: 3, y: 0 }]);
  assert.equal(solve(boardOf(map, [3, 1], [2, 1])).state, "UNREACHABLE");
});

test("an infinite map is the rectangle around its chunks, and a warning gives its origin", async () => {
  const chunks = [
    { x: -2, y: -2, width: 2, height: 2, data: [1, 0, 0, 1] },
    { x: 0, y: 0, width: 2, height: 2, data: [0, 1, 0, 0] },
  ];
  const xmlChunks = chunks.map(
    ({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="2">${toBase64(data, "zlib")}</chunk>`,
  );
  for (const text of [
    tmj([{ type: "tilelayer", name: "Walls", chunks }], { infinite: true }),
    base64Map(xmlChunks.join("\n"), "zlib", { infinite: 1 }),
  ]) {
    const { map, warnings } = await readMapFile({ kind: "tiled", text }, WALLS);
    assert.equal(picture(map), "#.../.#../...#/....");
    assert.match(warnings.join(), /square \(0, 0\) is Tiled's tile \(-2, -2\)/);
  }
});

test("a hexagonal map gets its movement, and a staggered one is refused", () => {
  const movementOf = (attributes) => fromTiled(tmx(tmxLayer("Walls"), attributes), WALLS).movement;
  const hexes = (staggeraxis, staggerindex) => movementOf({ orientation: "hexagonal", staggeraxis, staggerindex });
  assert.deepEqual(
    [hexes("y", "odd"), hexes("y", "even"), hexes("x", "odd"), hexes("x", "even")],
    ["HEX_ODD_R", "HEX_EVEN_R", "HEX_ODD_Q", "HEX_EVEN_Q"],
  );
  assert.equal(movementOf({ orientation: "isometric" }), undefined);
  assertRefused(() => movementOf({ orientation: "staggered" }), /staggered isometric maps are not supported/);

  const layer = { type: "tilelayer", name: "Walls", chunks: [{ x: 0, y: -1, width: 4, height: 3, data: TILES }] };
  const fields = { infinite: true, orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd" };
  assert.equal(fromTiled(tmj([layer], fields), WALLS).movement, "HEX_EVEN_R", "its first row is an odd one");
});

test("a missing or wrong option gets the layers and properties that the file has", () => {
  const layers = `${tmxLayer("Ground")}${tmxLayer("Walls")}<objectgroup name="Doors"/>`;
  const file = tmx(`<tileset firstgid="1">${TSX_TILES}</tileset>${layers}`);
  assertRefused(() => fromTiled(file), /wallLayers.*layers: "Ground", "Walls"\..*false properties: "solid".*: "cost"/);
  assertRefused(() => fromTiled(file, { wallLayers: ["walls"] }), /no layer has that name.*"Ground", "Walls"/);
  assertRefused(() => fromTiled(file, { layer: "Doors" }), /holds objects or an image/);
  assertRefused(() => fromTiled(file, { unlisted: "WALL" }), /give layer with one of "Ground", "Walls"/);
  assertRefused(() => fromTiled(file, { wallLayer: "Walls" }), /unknown field "wallLayer"/);
});

test("a damaged map gets an error that names the cause", () => {
  const wrongChecksum = Buffer.from(toBase64(TILES, "zlib"), "base64");
  wrongChecksum[wrongChecksum.length - 1] ^= 1;
  for (const [file, message] of [
    ["", /the file is empty/],
    [tmx(tmxLayer("Walls")).slice(0, -20), /the XML is damaged or incomplete/],
    [tmj([tmjLayer("Walls")]).slice(0, -20), /the JSON is damaged or incomplete/],
    [`<tileset name="t"/>`, /not a Tiled map; give the map that uses it/],
    [tmx(`<imagelayer name="Walls"/>`), /no tile layer/],
    [tmx(tmxLayer("Walls", TILES.slice(1))), /^layer "Walls": it has 11 tiles, and its size needs 12/],
    [tmx(tmxLayer("Walls", [...TILES, 0])), /more than the 12 tiles/],
    [tmx(tmxLayer("Walls", ["1 2", ...TILES.slice(1)])), /whole numbers with commas/],
    [tmj([tmjLayer("Walls", TILES, { width: 3, height: 4 })]), /it is 3×4, but the map is 4×3/],
    [base64Map("!!!"), /not valid base64/],
    [base64Map(toBase64(TILES), "lzma"), /"lzma", and must be zlib, gzip or zstd/],
    [base64Map(toBase64(TILES), "zstd"), /zstd data is damaged/],
    [base64Map(wrongChecksum.toString("base64"), "zlib"), /its checksum is wrong/],
  ]) {
    assertRefused(() => fromTiled(file, WALLS), message);
  }
});

test("sizes are checked before the memory is spent, and no entity is expanded", () => {
  const tooLarge = (file, message, options = WALLS) =>
    assertRefused(() => fromTiled(file, options), message, "LIMIT_EXCEEDED");
  tooLarge(base64Map("", "zlib", { width: 100_000, height: 100_000 }), /MAX_SQUARES/);
  const farApart = [0, 1e6].map((x) => ({ x, y: x, width: 4, height: 3, data: TILES }));
  tooLarge(tmj([{ type: "tilelayer", name: "Walls", chunks: farApart }], { infinite: true }), /MAX_SQUARES/);
  tooLarge(tmj(Array(17).fill(tmjLayer("Walls")), { width: 4096, height: 4096 }), /the layers to read have/);

  // The data is cut short, so a reader that went on to its end would report that instead.
  const zeros = deflateSync(Buffer.alloc(20e6)).subarray(0, -100).toString("base64");
  assertRefused(() => fromTiled(base64Map(zeros, "zlib"), WALLS), /holds more than the 48 bytes/);
  const oneGigabyteWindow = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 1, 0, 0]).toString("base64");
  assertRefused(() => fromTiled(base64Map(oneGigabyteWindow, "zstd"), WALLS), /asks for far more memory/);

  const twoFrames = Buffer.from(ZSTD_TILES + oneGigabyteWindow, "base64").toString("base64");
  assertRefused(() => fromTiled(base64Map(twoFrames, "zstd"), WALLS), /more data follows its first frame/);
  const emptyBlocks = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...Array(300).fill(0)]).toString("base64");
  assertRefused(() => fromTiled(base64Map(emptyBlocks, "zstd"), WALLS), /far more blocks/);

  const entity = tmx(tmxLayer("&w;")).replace("<map", `<!DOCTYPE map [<!ENTITY w "Walls">]><map`);
  assertRefused(() => fromTiled(entity, WALLS), /declares an entity/);
});
