import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createRouter, defineBoard, solve } from "../../src/index.js";
import { fromFile } from "../../src/maps.js";
import { seeded } from "../support/boards.js";
import { drawing, MAZE_PICTURE, MAZE_SAMPLES, MAZE_WITH_MARGIN, sample, xlsx } from "./files.js";

const rowsOf = ({ grid }) => grid.replaceAll("\n", "/").replaceAll("0", ".").replaceAll("1", "#");
const refuses = (bytes, message, options = {}, code = "BAD_USER_INPUT") =>
  assert.rejects(fromFile(bytes, options), { name: "PathboardError", code, message });

async function warningsOf(bytes) {
  const warnings: string[] = [];
  await fromFile(bytes, { onWarning: ({ message }) => warnings.push(message) });
  return warnings.join("\n");
}

/** A sheet of rows such as "S,1/,E". */
function sheet(rows: string): string {
  const cell = (text, x, y) => `<c r="${"ABC"[x]}${y + 1}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (line, y) => line.split(",").map((text, x) => (text === "" ? "" : cell(text, x, y)));
  return rows
    .split("/")
    .map((line, y) => `<row r="${y + 1}">${row(line, y).join("")}</row>`)
    .join("");
}

for (const name of MAZE_SAMPLES) {
  test(`${name} is read, and each damaged copy is read or refused`, async () => {
    const bytes = sample(name);
    assert.equal(rowsOf(await fromFile(bytes)), MAZE_PICTURE);
    await refuses(bytes.subarray(0, bytes.length * 0.7), /damaged or incomplete/);
    const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
      const map = await fromFile(Uint8Array.from(bytes).with(at, byte)).catch((error) => {
        assert.equal(error.name, "PathboardError", error.stack);
      });
      if (map) createRouter({ ...map, start: undefined, targets: undefined });
    });
    await fc.assert(property, { ...seeded(40), unbiased: true });
  });
}

test("a size past the limit is refused before the pixels are looked at", async () => {
  const changed = (name, change) => {
    const bytes = sample(name);
    change(bytes);
    return bytes;
  };
  for (const bytes of [
    changed("plain.gif", (file) => file.writeUInt32LE(0xffffffff, 6)),
    changed("8-bit.bmp", (file) => file.writeInt32LE(-1e9, 22)),
    changed("grey.jpg", (file) => file.writeUInt32BE(0xffffffff, file.indexOf("ffc0", 0, "hex") + 5)),
    changed("bool.npy", (file) => file.write("(9999, 9999)}", file.indexOf("(3, 5)"))),
  ]) {
    await refuses(bytes, /MAX_SQUARES/, {}, "LIMIT_EXCEEDED");
  }
});

test("an array of short floats gives exact costs, and other arrays are refused", async () => {
  const { grid, legend } = await fromFile(sample("costs.npy"), { numbersAreCosts: true });
  assert.equal(grid, "~1^\n01+");
  assert.deepEqual(
    legend.map(({ cost }) => cost),
    [0.1, 2.35, 999.99],
  );
  await refuses(sample("pickled.npy"), /pickled Python objects/);
  await refuses(sample("3d.npy"), /shape \(2, 2, 3\), and must have two dimensions/);
  await refuses(sample("strings.npy"), /the type "U1"/);
});

test("a sheet takes the options of a CSV grid, and gives the ends that it marks", async () => {
  const legend = [{ symbol: "mud", cost: 3 }];
  const board = await fromFile(xlsx([sheet("S,1,E/,mud,")]), { legend, format: "CSV" });
  assert.deepEqual([board.start, board.targets], [{ x: 0, y: 0 }, [{ x: 2, y: 0 }]]);
  assert.equal(solve(defineBoard(board)).cost, 6);
  assert.equal(solve(defineBoard(await fromFile(drawing(MAZE_WITH_MARGIN), { maze: true }))).steps, 8);
  assert.deepEqual(Object.keys(await fromFile(xlsx([sheet("0,0")]))), ["width", "height"]);
});

test("what is left out is reported", async () => {
  assert.match(await warningsOf(sample("animated.gif")), /2 frames, and only the first/);
  assert.match(
    await warningsOf(sample("titled.xlsx")),
    /sheet "Maze", and skipped "Notes"[^]*line 1: skipped "My maze/,
  );
  assert.match(await warningsOf(sample("titled.xlsx")), /colours are not read/);
  assert.match(await warningsOf(xlsx([`${sheet("1,,0")}<mergeCell ref="A1:B1"/>`])), /merged cells/);
  assert.match(await warningsOf(xlsx([sheet("Notes/by me"), sheet("1,0/0,0")])), /"Sheet2", and skipped "Sheet1"/);
  assert.equal(await warningsOf(xlsx([sheet("1,0")])), "");
});

test("a file or an option that does not fit gets an error that names the cause", async () => {
  const oneCell = (cell) => xlsx([`<row r="1">${cell}</row>`]);
  await refuses(oneCell('<c r="A1" s="0"/>'), /no cell .* has a value, and colours are not read/);
  await refuses(oneCell('<c r="B1" t="e"><v>#N/A</v></c>'), /the cell B1 holds an error/);
  await refuses(oneCell('<c r="B1"><f>1</f><v/></c>'), /the cell B1 has a formula but no saved value/);
  await refuses(Buffer.from("d0cf11e0a1b11ae1", "hex"), /such as \.xls; save it as \.xlsx/);
  await refuses(Buffer.from("P4\n8 1\n\x0f"), /is a PBM; save it as a PNG/);
  await refuses(Buffer.from("P6 1 1 255 abc"), /is a PPM; save it as a PNG/);
  await refuses(Buffer.from("S0E"), /starts with "S0E", and must be a PNG/);
  await refuses("S0E", /must be a Uint8Array/);
  await refuses(sample("bool.npy"), /^maze applies only to an image/, { maze: true });
  await refuses(sample("plain.gif"), /^numbersAreCosts does not apply to an image/, { numbersAreCosts: true });
  await refuses(sample("plain.gif"), /^onWarning is 1, and must be a function/, { onWarning: 1 });
});
