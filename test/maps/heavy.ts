// Small files for a 2×1 map, each made to take far more time or memory than its size. The tests and the benchmark share them.
import { deflateSync, gzipSync } from "node:zlib";
import { ldtkLevel, pngChunk, pngOfScanlines, tmj, tmjLayer, tmx, tmxLayer, xlsx } from "./files.js";

export interface HeavyFile {
  /** The first is the map. */
  readonly files: () => Record<string, string | Uint8Array>;
  readonly flags?: string;
  /** Without it, the file must be read. */
  readonly refusal?: RegExp;
}

const SIZE = { width: 2, height: 1, tilewidth: 16, tileheight: 16 };
const WALLS = "--wall-layer Walls";
const PADDING = 20e6;
const repeat = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));
const paddedTmx = (element: string, wrap = (padding: string) => padding) => ({
  "map.tmx": tmx(tmxLayer("Walls", [0, 0]) + wrap(element.repeat(PADDING / element.length)), SIZE),
});

const FIRST_ROW = `<row r="1"><c r="A1"><v>0</v></c><c r="B1"><v>0</v></c></row>`;

export const HEAVY_FILES: Record<string, HeavyFile> = {
  "Tiled: a group with a name of 200,000 characters and 10,000 layers": {
    files() {
      const group = {
        type: "group",
        name: "g".repeat(200_000),
        layers: repeat(10_000, () => ({ type: "x", name: "a" })),
      };
      return { "map.tmj": JSON.stringify(JSON.parse(tmj([tmjLayer("Walls", [0, 0]), group], SIZE))) };
    },
    flags: WALLS,
    refusal: /names in the file have more than the limit/,
  },
  "Tiled: 2,000 references to one tileset of 529 kB": {
    files() {
      const tile = (id) =>
        `<tile id="${id}"><properties><property name="solid" type="bool" value="false"/></properties></tile>`;
      const tilesets = repeat(2000, (index) => `<tileset firstgid="${1 + 6000 * index}" source="t"/>`);
      return {
        "map.tmx": tmx(tilesets.join("") + tmxLayer("Walls", [0, 0]), SIZE),
        t: `<tileset>${repeat(5410, tile).join("")}</tileset>`,
      };
    },
    flags: "--wall-property solid",
    refusal: /tilesets that the map refers to have more than the limit/,
  },
  "PNG: 20 MB of padding after its zlib stream": {
    files() {
      const png = pngOfScanlines({ width: 2, height: 1 }, Uint8Array.of(0, 255, 255));
      return {
        "map.png": Buffer.concat([png.subarray(0, -12), pngChunk("IDAT", Buffer.alloc(PADDING)), png.subarray(-12)]),
      };
    },
    refusal: /more data follows its end/,
  },
  "TMX: 20 MB of empty elements": { files: () => paddedTmx("<a/>"), flags: WALLS },
  "TMX: 20 MB of empty groups": {
    files: () => paddedTmx("<group/>"),
    flags: WALLS,
    refusal: /elements and attributes/,
  },
  "TMX: 20 MB of text and references": {
    files: () => paddedTmx("a&lt;&", (text) => `<a>${text}</a>`),
    flags: WALLS,
    refusal: /references/,
  },
  "Tiled: 20 MB of padding after zlib or gzip data": {
    files() {
      const layer = (compression, compress) => {
        const data = Buffer.concat([compress(Buffer.alloc(8)), Buffer.alloc(PADDING / 2)]).toString("base64");
        return tmjLayer("Walls", data, { encoding: "base64", compression });
      };
      return { "map.tmj": tmj([layer("zlib", deflateSync), layer("gzip", gzipSync)], SIZE) };
    },
    flags: WALLS,
    refusal: /more data follows its end/,
  },
  "Tiled: 20 MB of empty JSON objects": {
    files: () => ({
      "map.tmj": tmj([tmjLayer("Walls", [0, 0])], { ...SIZE, a: "A" }).replace(
        '"A"',
        `[${"{},".repeat(PADDING / 3)}0]`,
      ),
    }),
    flags: WALLS,
    refusal: /objects and lists/,
  },
  "LDtk: a world with a name of 200,000 characters and 10,000 levels": {
    files() {
      const levels = [ldtkLevel("a", {}), ...repeat(10_000, () => ({ identifier: "a" }))];
      return { "map.ldtk": JSON.stringify({ worlds: [{ identifier: "w".repeat(200_000), levels }] }) };
    },
    refusal: /names in the file have more than the limit/,
  },
  "xlsx: a sheet that inflates to 100 MB": {
    files: () => ({ "map.xlsx": xlsx([FIRST_ROW + " ".repeat(100e6)]) }),
    refusal: /unzipped, the workbook has more than the limit/,
  },
  "xlsx: a value in the last cell": {
    files: () => ({ "map.xlsx": xlsx([`${FIRST_ROW}<row r="1048576"><c r="XFD1048576"><v>0</v></c></row>`]) }),
    refusal: /16384×1048576.*MAX_SQUARES/,
  },
  "xlsx: an empty row with the number 2,000,000,000": {
    files: () => ({ "map.xlsx": xlsx([`${FIRST_ROW}<row r="2000000000"/>`]) }),
    refusal: /address is "2000000000"/,
  },
  "xlsx: 10,000 cells that share a string of 1 MB": {
    files() {
      const rows = repeat(10_000, (y) => `<row r="${y + 1}"><c r="A${y + 1}" t="s"><v>0</v></c></row>`);
      return {
        "map.xlsx": xlsx([rows.join("")], { "xl/sharedStrings.xml": `<sst><si><t>${"a".repeat(1e6)}</t></si></sst>` }),
      };
    },
    refusal: /the sheet has more than the limit/,
  },
};
