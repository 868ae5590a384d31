// Times the readers of map files, and measures their memory: node --import tsx bench/maps.ts [WORD | heavy]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { pgm, tmj, tmjLayer, tmx, tmxLayer, toBase64 } from "../test/maps/files.js";
import { HEAVY_FILES } from "../test/maps/heavy.js";
import { describeMachine, figure, table } from "./print.js";

/** The second has four times the squares of the first, which shows whether time and memory grow linearly. */
const SIDES = [2048, 4096];

/** `walls` has 1 for a wall and 0 for an open square. */
type Writer = (side: number, walls: Uint8Array) => string | Uint8Array;

const greys = (walls: Uint8Array): Uint8Array => walls.map((wall) => (wall ? 0 : 254));
const tiledLayer = (side: number, attributes: string, data: string): string =>
  tmx(tmxLayer("Walls", [], `<data ${attributes}>${data}</data>`), { width: side, height: side });

function writePng(side: number, walls: Uint8Array, colorType: 0 | 6): Uint8Array {
  const image = { width: side, height: side, data: Buffer.from(greys(walls)) } as PNG;
  return PNG.sync.write(image, { inputColorType: 0, inputHasAlpha: false, colorType, filterType: 4, deflateLevel: 3 });
}

const FORMATS: Record<string, Writer> = {
  "PNG, grey": (side, walls) => writePng(side, walls, 0),
  "PNG, RGBA": (side, walls) => writePng(side, walls, 6),
  "PGM, binary": (side, walls) => pgm(side, side, greys(walls)),
  "PGM, text": (side, walls) => `P2 ${side} ${side} 255\n${greys(walls).join(" ")}`,
  "Tiled XML, CSV": (side, walls) => tiledLayer(side, `encoding="csv"`, walls.join()),
  "Tiled XML, zlib": (side, walls) => tiledLayer(side, `encoding="base64" compression="zlib"`, toBase64(walls, "zlib")),
  "Tiled JSON": (side, walls) =>
    tmj([tmjLayer("Walls", "DATA")], { width: side, height: side }).replace(`"DATA"`, `[${walls.join()}]`),
};

/** Each file is read in a new process, so that its peak memory is its own. */
const READER = `
  import { readFileSync } from "node:fs";
  import { defineBoard } from ${JSON.stringify(new URL("../dist/src/index.js", import.meta.url))};
  import { fromImage, fromTiled } from ${JSON.stringify(new URL("../dist/src/maps.js", import.meta.url))};
  const [, file, name] = process.argv;
  const [began, idleBytes] = [performance.now(), process.memoryUsage.rss()];
  const map = name.startsWith("Tiled")
    ? fromTiled(readFileSync(file, "utf8"), { wallLayers: ["Walls"] })
    : fromImage(readFileSync(file));
  const { squares } = defineBoard({ ...map, start: { x: 0, y: 0 }, target: { x: 1, y: 0 } });
  const [ms, bytes] = [performance.now() - began, process.resourceUsage().maxRSS * 1024 - idleBytes];
  console.log(JSON.stringify({ ms, bytes, walls: squares.reduce((sum, square) => sum + square, 0) }));`;

/** One square in four is a wall, at random, which compresses far worse than a real map. */
function randomWalls(side: number): Uint8Array {
  let seed = 1;
  const isWall = (): boolean => (seed = Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 30 === 0;
  return new Uint8Array(side * side).map((_, square) => Number(isWall() && square > 1));
}

function measure(file: string, name: string, side: number): string[] {
  const walls = randomWalls(side);
  writeFileSync(file, FORMATS[name](side, walls));
  // A direct child would inherit this process's peak memory, so a shell starts it.
  const reader = [process.execPath, "--input-type=module", "--eval", READER, file, name];
  const { stdout, stderr } = spawnSync("sh", ["-c", '"$@" || exit 1', "sh", ...reader]);
  const result = JSON.parse(String(stdout) || "null");
  if (result?.walls !== walls.reduce((sum, wall) => sum + wall, 0)) throw new Error(`${name} was misread. ${stderr}`);
  return [name, `${side}×${side}`, ...[statSync(file).size / 1e6, result.ms, result.bytes / 1e6].map(figure)];
}

/** The whole command, with its start-up, under a heap of 500 MB. */
function measureHeavy(folder: string, title: string): string[] {
  const { files, flags = "", refusal } = HEAVY_FILES[title];
  const entries = Object.entries(files());
  for (const [name, content] of entries) writeFileSync(join(folder, name), content);
  const report = "data:text/javascript,process.on('exit', () => console.log('\\n' + process.resourceUsage().maxRSS))";
  const main = fileURLToPath(new URL("../dist/src/cli/main.js", import.meta.url));
  const args = `solve ${entries[0][0]} --start 0,0 --target 1,0 ${flags}`.trim().split(" ");
  const command = [process.execPath, "--max-old-space-size=500", "--import", report, main, ...args];
  const began = performance.now();
  const { stdout, stderr } = spawnSync("sh", ["-c", '"$@" || exit 1', "sh", ...command], {
    cwd: folder,
    encoding: "utf8",
  });
  const ms = performance.now() - began;
  if (!(refusal?.test(stderr) ?? stdout.includes("1 step"))) throw new Error(`${title} was misread. ${stderr}`);
  const peakBytes = Number(stdout.trim().split("\n").at(-1)) * 1024;
  return [title, refusal ? "refused" : "solved", ...[entries[0][1].length / 1e3, ms, peakBytes / 1e6].map(figure)];
}

function measureAll(folder: string, word: string): string {
  if (word === "heavy") {
    const rows = Object.keys(HEAVY_FILES).map((title) => measureHeavy(folder, title));
    return table(["File", "Result", "File, kB", "Time, ms", "Peak memory, MB"], rows);
  }
  const names = Object.keys(FORMATS).filter((name) => name.toLowerCase().includes(word));
  if (names.length === 0) throw new Error(`No format has "${word}" in its name; try png, pgm, tiled or heavy.`);
  const rows = names.flatMap((name) => SIDES.map((side) => measure(join(folder, "map"), name, side)));
  return table(["Format", "Size", "File, MB", "To a board, ms", "Peak memory, MB"], rows);
}

const folder = mkdtempSync(join(tmpdir(), "pathboard-maps-"));
try {
  console.log(`${describeMachine()}\n\n${measureAll(folder, process.argv[2]?.toLowerCase() ?? "")}`);
} finally {
  rmSync(folder, { recursive: true });
}
