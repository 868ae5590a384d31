import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { read, readOrRefuse } from "./support.js";

const page = readFileSync(new URL("../../docs/formats.md", import.meta.url), "utf8");

test("each example on the page is the same board", () => {
  const examples = Array.from(page.matchAll(/^```\w+\n([^]*?)^```/gm), ([, example]) => example);
  assert.equal(examples.length, 7);
  for (const example of examples) {
    assert.equal(read(example), example.startsWith("type") ? "0001/1100/0001" : "S001/1100/E001", example);
  }
});

test("each legend on the page is accepted", () => {
  const legends = Array.from(page.matchAll(/`(\[\{.*\}\])`/g), ([, legend]) =>
    JSON.parse(legend.replace(/(\w+):/g, '"$1":')),
  );
  const found = legends.map((legend) => read(legend.map(({ symbol }) => symbol).join(""), legend));
  assert.deepEqual(found, ["~=", "23", "01", "0"]);
});

test("each text that the page says is refused, is", () => {
  const texts = Array.from(page.matchAll(/^\| `(.+?)` /gm), ([, text]) => text.replaceAll("⏎", "\n"));
  assert.equal(texts.length, 7);
  for (const text of texts) assert.equal(readOrRefuse(text), null, text);
});
