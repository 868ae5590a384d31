// Valid files are damaged at random. Each must then give a map that the library accepts, or an error for the user.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createRouter } from "../../src/index.js";
import { fromImage, fromLdtk, fromRosMap, fromTiled } from "../../src/maps.js";
import { seeded } from "../support/boards.js";
import { ldtkLevel, pgm, png, pngChunk, pngOfScanlines, rosYaml, TILES, tmj, tmjLayer, tmx } from "./files.js";
import { tmxLayer, toBase64, TSX_TILES, ZSTD_TILES } from "./files.js";

const RUNS = 300;
const WORDS = [
  "-1",
  "0",
  "1e9",
  "99999999999",
  "0.5",
  "null",
  "[]",
  "{}",
  "[null]",
  '""',
  "__proto__",
  "&#0;",
  "<",
  "*a",
];

/** Each edit changes a Latin-1 string at one place. */
const edit = fc
  .tuple(fc.nat(), fc.nat(255), fc.constantFrom(...WORDS), fc.nat(5))
  .map(([place, byte, word, kind]) => (text: string): string => {
    const at = place % (text.length || 1);
    const [before, after] = [text.slice(0, at), text.slice(at)];
    return [
      before,
      before + String.fromCharCode(byte) + after.slice(1),
      before + after.slice(byte % 20),
      before + after.slice(0, byte) + after,
      before + after.replace(/-?[\d.]+/, word),
      before + after.replace(/(?<=: ?)("[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|\w+)/, word),
    ][kind];
  });

function testDamage(title: string, valid: string | Buffer, read: (bytes: Buffer) => object): void {
  test(`damaged ${title}`, () => {
    read(Buffer.from(valid));
    let refusals = 0;
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
      const damaged = edits.reduce((text, apply) => apply(text), Buffer.from(valid).toString("latin1"));
      let map;
      try {
        map = read(Buffer.from(damaged, "latin1"));
      } catch (error) {
        assert.equal(error.name, "PathboardError", error.stack);
        assert.match(error.message, /^\P{Cc}{15,600}$/u);
        assert.doesNotMatch(error.message, /undefined|\[object/);
        return void refusals++;
      }
      createRouter(map);
    });
    fc.assert(property, { ...seeded(RUNS), unbiased: true });
    assert.ok(refusals > RUNS / 10);
  });
}

const OPTIONS = { wallLayers: ["Walls"], wallProperty: "solid", costProperty: "cost" };
const TILESET = `<tileset firstgid="1" name="t">${TSX_TILES}</tileset>`;
const tiled = (bytes) => fromTiled(String(bytes), OPTIONS);
const elements = TILES.map((gid) => `<tile gid="${gid}"/>`).join("");
const chunk = `<chunk x="-4" y="3" width="4" height="3">${TILES}</chunk>`;
const properties = [
  { name: "solid", value: true },
  { name: "cost", value: 2 },
];

testDamage("TMX", tmx(`${TILESET}<group name="Walls">${tmxLayer("A", [], `<data>${elements}</data>`)}</group>`), tiled);
testDamage(
  "infinite TMX",
  tmx(TILESET + tmxLayer("Walls", [], `<data encoding="csv">${chunk}</data>`), {
    infinite: 1,
    orientation: "hexagonal",
  }),
  tiled,
);
testDamage(
  "TMJ",
  tmj([tmjLayer("Ground"), { type: "group", name: "Walls", layers: [tmjLayer("A")] }], {
    tilesets: [{ firstgid: 1, tiles: [{ id: 1, properties }] }],
  }),
  tiled,
);
testDamage("tileset", TILESET, (bytes) =>
  fromTiled(tmx(`<tileset firstgid="1" source="t"/>${tmxLayer("Walls")}`), {
    ...OPTIONS,
    readTileset: () => String(bytes),
  }),
);
for (const compression of ["zlib", "gzip", "zstd"]) {
  const data = Buffer.from(compression === "zstd" ? ZSTD_TILES : toBase64(TILES, compression), "base64");
  testDamage(`${compression} data`, data, (bytes) => {
    const layer = tmjLayer("Walls", bytes.toString("base64"), { encoding: "base64", compression });
    return fromTiled(tmj([layer]), { wallLayers: ["Walls"] });
  });
}

const defs = { layers: [{ identifier: "Ground", intGridValues: [{ value: 1, identifier: "rock" }] }] };
const worlds = [{ identifier: "World", levels: [ldtkLevel("Cave", { Ground: [0, 1, 2, 0, 0, 1] })] }];
testDamage("LDtk", JSON.stringify({ defs, worlds }), (bytes) => fromLdtk(String(bytes)));

const PALETTE = [pngChunk("PLTE", Buffer.from([0, 0, 0, 255, 255, 255])), pngChunk("tRNS", Buffer.from([9]))];
testDamage("PNG", png([[[0], [1]]], { colourType: 3, interlaced: true }, PALETTE), fromImage);
// The checksums stop nearly all damage to a whole PNG, so this one is damaged before they are computed.
testDamage("PNG header and pixels", Buffer.from([2, 2, 8, 3, 0, 1, 0, 1, 4, 1, 0]), (bytes) => {
  const [width = 0, height = 0, depth, colourType, interlaced] = bytes;
  return fromImage(pngOfScanlines({ width, height, depth, colourType, interlaced }, bytes.subarray(5), PALETTE));
});
testDamage("binary PGM", pgm(3, 2, [0, 10, 35, 205, 254, 255]), fromImage);
testDamage("text PGM", "P2\n# a map\n3 2\n255\n0 10 35\n205 254 255\n", fromImage);
testDamage("ROS YAML", rosYaml({ mode: "scale" }), (bytes) => {
  return fromRosMap(String(bytes), { readImage: () => pgm(3, 1, [0, 205, 254]) }).map;
});
