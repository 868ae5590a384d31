import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { solve } from "../../src/core/solve.js";
import { defineBoard } from "../../src/formats/define.js";
import { parseLegend } from "../../src/formats/parse-options.js";
import { read, readOrRefuse } from "./support.js";

const page = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8");

test("each example on the page is the board that it shows", () => {
  const examples = Array.from(page.matchAll(/^```\w+\n([^]*?)^```/gm), ([, example]) => example);
  assert.equal(examples.length, 8);
  for (const grid of examples) {
    if (grid.startsWith("+")) assert.equal(solve(defineBoard({ grid })).cost, 5);
    else assert.equal(read(grid), grid.startsWith("type") ? "0001/1100/0001" : "S001/1100/E001", grid);
  }
});

test("each legend on the page is accepted, and is the same in both forms", () => {
  const legends = [...page.matchAll(/`([^`]+)` +\| `(\[\{.*\}\])`/g)];
  assert.equal(legends.length, 7);
  for (const [, typed, literal] of legends) {
    const legend = JSON.parse(literal.replace(/(\w+):/g, '"$1":'));
    assert.deepEqual(parseLegend(typed), legend);
    assert.equal(read("SE", legend), "SE");
  }
});

test("each text that the page says is refused, is", () => {
  const section = page.slice(page.indexOf("## Errors"), page.indexOf("## Map files"));
  const texts = Array.from(section.matchAll(/^\| `(.+?)` /gm), ([, text]) => text.replaceAll("⏎", "\n"));
  assert.equal(texts.length, 8);
  for (const text of texts) assert.equal(readOrRefuse(text), null, text);
});
