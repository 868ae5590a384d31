// Runs the library's examples in the docs. `UPDATE_PICTURES=1` redraws the pictures of the rules.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { finish, scratch, start } from "./cli/run.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
mkdirSync(join(scratch, "node_modules"));
symlinkSync(ROOT, join(scratch, "node_modules", "pathboard"));

const read = (page) => readFileSync(join(ROOT, page), "utf8");

function examplesIn(markdown) {
  const examples = [...markdown.matchAll(/^```js\n([^]*?)^```$/gm)].map(([, code]) => code);
  assert.ok(examples.length > 0);
  return examples;
}

/** Runs each program as a module of its own, all in one process. A comment after a statement is what it prints. */
async function assertPrints(programs) {
  const imports = programs.map((code, index) => {
    writeFileSync(join(scratch, `example-${index}.mjs`), code);
    return `await import("./example-${index}.mjs");`;
  });
  const { stdout, stderr } = await finish(start(process.execPath, ["--input-type=module", "--eval", imports.join("")]));
  const shown = [...programs.join("").matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
  assert.notEqual(shown, "");
  assert.equal(stdout + stderr, shown);
}

for (const page of ["README.md", "docs/library.md"]) {
  test(`the examples of ${page} print what their comments show`, () => assertPrints(examplesIn(read(page))));
}

for (const guide of ["game", "custom-rules", "warehouse", "fleet", "migrating"]) {
  test(`the guide ${guide}.md prints what its comments show`, () =>
    assertPrints([examplesIn(read(`docs/guides/${guide}.md`)).join("")]));
}

test("each rule's example prints what its comments show, and its picture is of the example's board", async () => {
  const page = read("docs/rules.md");
  const pictures = [...page.matchAll(/\]\(rules\/(.*\.svg)\)/g)].map(([, name]) => name);
  const draw = (name) => `
    import { writeFileSync } from "node:fs";
    import { drawSvg } from "${pathToFileURL(join(ROOT, "dist/src/formats/svg.js"))}";
    writeFileSync("${name}", drawSvg(board, solve(board).path, { maxSide: 280 }));`;
  await assertPrints(examplesIn(page).map((code, index) => code + draw(pictures[index])));
  for (const name of pictures) {
    const drawn = readFileSync(join(scratch, name), "utf8");
    if (process.env.UPDATE_PICTURES) writeFileSync(join(ROOT, "docs/rules", name), drawn);
    assert.equal(read(`docs/rules/${name}`), drawn, `${name} is out of date; run this test with UPDATE_PICTURES=1`);
  }
});
