// Writes small map files for the tests. It shares no code with the readers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { defineBoard } from "../../src/index.js";

/** A map's rows as the solver sees them: # for a wall, . for a cost of 1, and any other cost as a number. */
export function picture(map): string {
  const { grid, legend = [] } = map;
  const markOf = ({ wall, cost }) => (wall ? "#" : cost === 1 ? "." : cost);
  const marks = new Map([["0", "."], ...legend.map((entry) => [entry.symbol, markOf(entry)])]);
  return grid
    .split("\n")
    .map((row) => Array.from(row, (symbol) => marks.get(symbol)).join(""))
    .join("/");
}

export function boardOf(map, [startX, startY], [targetX, targetY]) {
  return defineBoard({ ...map, start: { x: startX, y: startY }, target: { x: targetX, y: targetY } });
}

export function assertRefused(read: () => unknown, message: RegExp, code = "BAD_USER_INPUT"): void {
  assert.throws(read, { name: "PathboardError", code, message });
}

// ---- Tiled

/** A 4×3 layer. The 2 and the 3 of its middle row and the 2 of its last row have flip flags. */
export const TILES = [0, 2, 0, 0, 0, 0x80000002, 0x60000003, 0, 0, 0, 0, 0x10000002];
/** TILES, compressed by `zstd -19`. Node 20 cannot write zstd. */
export const ZSTD_TILES = "KLUv/SAw3QAAmAAAAAACAAIAAIADAABgAAIAABACAKA7MigC";

export function toBase64(tiles: ArrayLike<number>, compression = ""): string {
  const compress = { "": (bytes) => bytes, zlib: deflateSync, gzip: gzipSync }[compression];
  return compress(Buffer.from(Uint32Array.from(tiles).buffer)).toString("base64");
}

export function tmx(content: string, attributes = {}): string {
  const all = { version: "1.10", orientation: "orthogonal", width: 4, height: 3, infinite: 0, ...attributes };
  const written = Object.entries(all).map(([name, value]) => `${name}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${written.join(" ")}>\n${content}\n</map>\n`;
}

export function tmxLayer(name: string, tiles = TILES, data = `<data encoding="csv">\n${tiles}\n</data>`): string {
  return `<layer id="1" name="${name}">${data}</layer>`;
}

export function tmj(layers: object[], fields = {}): string {
  return JSON.stringify({ type: "map", orientation: "orthogonal", width: 4, height: 3, layers, ...fields }, null, 1);
}

export function tmjLayer(name: string, data: unknown = TILES, fields = {}) {
  return { type: "tilelayer", name, data, ...fields };
}

/** The tiles of a tileset: its first costs 3, its second is solid, and its third is not solid and costs 5. */
export const TSX_TILES = `
 <tile id="0"><properties><property name="cost" type="int" value="3"/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties>
  <property name="solid" type="bool" value="false"/><property name="cost" type="float" value="5"/>
 </properties></tile>`;

// ---- LDtk

export function ldtkLevel(identifier: string, layers: Record<string, number[]>) {
  const intGrids = Object.entries(layers).map(([__identifier, intGridCsv]) => ({
    __identifier,
    __type: "IntGrid",
    __cWid: 3,
    __cHei: 2,
    intGridCsv,
  }));
  return { identifier, layerInstances: [{ __identifier: "Things", __type: "Entities", intGridCsv: [] }, ...intGrids] };
}

// ---- Images

export function pgm(width: number, height: number, samples: ArrayLike<number>): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), Uint8Array.from(samples)]);
}

export function pngChunk(type: string, content: Uint8Array): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), content, Buffer.alloc(4)]);
  chunk.writeUInt32BE(content.length);
  // A gzip file ends with the same CRC, and then a length.
  const gzip = gzipSync(chunk.subarray(4, -4), { level: 0 });
  chunk.writeUInt32BE(gzip.readUInt32LE(gzip.length - 8), chunk.length - 4);
  return chunk;
}

/** `scanlines` are the filtered rows. They are split over two IDAT chunks. */
export function pngOfScanlines(
  { width, height, depth = 8, colourType = 0, interlaced = false },
  scanlines,
  chunks = [],
) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const data = deflateSync(scanlines);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    ...chunks,
    pngChunk("IDAT", data.subarray(0, 5)),
    pngChunk("IDAT", data.subarray(5)),
    pngChunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The pass that holds each pixel of an 8×8 block of an interlaced PNG. */
const ADAM7 = ["16462646", "77777777", "56565656", "77777777", "36463646", "77777777", "56565656", "77777777"];

/** `pixels` has a list of samples for each pixel, row by row. The rows use the five filters in turn. */
export function png(pixels: number[][][], { depth = 8, colourType = 0, interlaced = false } = {}, chunks = []): Buffer {
  const pixelBytes = Math.ceil((pixels[0][0].length * depth) / 8);
  const scanlines = [...(interlaced ? "1234567" : "1")].flatMap((pass) => {
    const rows = pixels
      .map((row, y) => row.filter((_, x) => !interlaced || ADAM7[y % 8][x % 8] === pass))
      .filter((row) => row.length > 0)
      .map((row) => packBits(row.flat(), depth));
    return rows.flatMap((row, y) => {
      const filter = (y + Number(pass)) % 5;
      const at = (line: number, index: number): number => rows[line]?.[index] ?? 0;
      const filtered = row.map((byte, index) => {
        const [left, above, corner] = [at(y, index - pixelBytes), at(y - 1, index), at(y - 1, index - pixelBytes)];
        const error = (value: number): number => Math.abs(left + above - corner - value);
        const [nearest] = [left, above, corner].sort((a, b) => error(a) - error(b));
        return byte - [0, left, above, (left + above) >> 1, nearest][filter];
      });
      return [filter, ...filtered];
    });
  });
  const header = { width: pixels[0].length, height: pixels.length, depth, colourType, interlaced };
  return pngOfScanlines(header, Uint8Array.from(scanlines), chunks);
}

function packBits(samples: number[], depth: number): number[] {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
  return bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2));
}

// ---- ROS

export function rosYaml(fields = {}): string {
  const defaults = { image: "map.pgm", resolution: 0.5, origin: "[-1.0, 2.0, 0.0]", negate: 0 };
  return Object.entries({ ...defaults, occupied_thresh: 0.65, free_thresh: 0.196, ...fields })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("");
}

// ---- Sheets, and files from other programs

/** A workbook with these sheets. Each is the content of its <sheetData>. */
export function xlsx(sheets: string[], parts: Record<string, string> = {}): Uint8Array {
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (write: (number: number) => string): string => sheets.map((_, index) => write(index + 1)).join("");
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      sheets.map((rows, index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), { level: 1 });
}

const SAMPLES = JSON.parse(readFileSync(new URL("samples.json", import.meta.url), "utf8"));

/** The files of MAZE_PICTURE. Pillow, ImageMagick, NumPy and XlsxWriter wrote all the samples. */
export const MAZE_SAMPLES = Object.keys(SAMPLES.mazes);
export const MAZE_PICTURE = ".#.../.#.#./...##";

export function sample(name: string): Buffer {
  return Buffer.from(SAMPLES.mazes[name] ?? SAMPLES.others[name], "base64");
}

/** A PGM of rows such as "#.#/...". */
export function drawing(rows: string): Buffer {
  const lines = rows.split("/");
  return pgm(
    lines[0].length,
    lines.length,
    Array.from(lines.join(""), (mark) => (mark === "#" ? 0 : 255)),
  );
}

/** A maze with a margin. The way from (2, 1) to (2, 5) is 8 steps through it, and 10 round it. */
export const MAZE_WITH_MARGIN = "......./.#.###./.#...#./.###.#./.#...#./.#.###./.......";
