import assert from "node:assert/strict";
import { test } from "node:test";
import { boardNameOf, fileNameOf } from "./file-names.js";

test("a file is named after the whole of its board's name", () => {
  const names = [
    ["Level v1.2", "Level v1.2.json"],
    ["St.Ives", "St.Ives.json"],
    ["yard.MAP", "yard.json"],
    ["../a/b: c?", "_a_b_ c_.json"],
    ["🌊".repeat(70), `${"🌊".repeat(60)}.json`],
    [" ", "board-7.json"],
    [null, "board-7.json"],
  ];
  for (const [name, expected] of names) assert.equal(fileNameOf({ id: "7", name }, ".json"), expected);
});

test("a board is named after its file, without the extension", () => {
  const files = ["Level v1.2.csv", "Level v1.2", "pac.lay", "Cave.ldtkl", ".maze"];
  assert.deepEqual(files.map(boardNameOf), ["Level v1.2", "Level v1.2", "pac", "Cave", ".maze"]);
});
