// Lists with more round them: other fields, MATLAB's comments, and squares without a value.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseBoardJson } from "../../src/formats/maps/board-json.js";
import { read, readInput, refuses } from "./support.js";

const ROWS = "[[0, 1, 0], [0, 0, 0]]";

test("the only grid among an object's fields is read", () => {
  for (const text of [
    `{"width": 3, "height": 2, "start": [0, 0], "end": ["2", "0"], "maze": ${ROWS}}`,
    JSON.stringify({ grid: JSON.parse(ROWS), end: { x: 1 }, doors: [{ at: [1, 1] }], tags: ["easy", "dark"] }, null, 2),
    `{"id":7,"level":{"rows":[".#.","..."],"note":"a [[1]] in text"}}`,
    `level = {'start': (0, 0), 'cells': ${ROWS}}`,
    `\`\`\`json\n// the yard\n{"maze": ${ROWS}, "solved": false}\n\`\`\``,
  ]) {
    assert.equal(read(text), "010/000", text);
  }
});

test("an object is refused if its grid is in doubt", () => {
  refuses(() => read(`{"path": [[0, 0], [1, 1]], "maze": ${ROWS}}`), /"path" and "maze" both hold a list of rows/);
  refuses(() => read(`{"levels": [{"map": ${ROWS}}, {"map": ${ROWS}}]}`), /both hold a list of rows/);
  refuses(() => read(`{"width":9, "walls": [[0, 1], [1, 1]]}`), /"width" is 9, but the list "walls" is 2×2/);
});

test("a header with a repeated letter is not a wall", () => {
  assert.equal(read("  www0 www1 www2\n0 0 1 0\n1 0 0 0"), "010/000");
});

test("a MATLAB comment may follow the list, but not Python's remainder", () => {
  for (const ending of ["; % the yard", " % the yard", ";    % 2", "%yard", ";\n% [[1 1]]\n  % 'a': 1"]) {
    assert.equal(read(`A = [0 1 0; % top\n 0 0 0]${ending}`), "010/000", ending);
  }
  assert.equal(read("A = [0 % 0; 0 0 0]; % the yard", "%=wall"), "010/000");
  refuses(() => read(`m = np.array(${ROWS}) % 2`), /"% 2" follows the list/);
});

test("among costs, NaN is a wall unless the legend or unlisted says otherwise", () => {
  const costs = (grid, fields = {}) => readInput({ grid, numbersAreCosts: true, ...fields });
  for (const grid of [
    "NaN,NaN\n1,2",
    "nan -nan\n1.0 2.0",
    "A = [NaN NaN; 1 2];",
    "[[np.nan, float('nan')], [1, 2]]",
    [Float32Array.of(NaN, NaN), Float32Array.of(1, 2)],
  ]) {
    assert.equal(costs(grid), "11/02", String(grid));
  }
  assert.equal(costs("NaN,1", { legend: "nan=open" }), "00");
  assert.equal(costs("NaN,1", { unlisted: "OPEN" }), "00");
  refuses(() => read("0,NaN\n0,0"), /unknown symbol "NaN"/);
});

test("a board's JSON is read with comments or a fence, and with a list of rows", async () => {
  const json = '{"grid": "S0", "name": "a // b"}';
  for (const text of [
    `// the cellar\n${json}`,
    `# The cellar\r\n\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\nThanks`,
    `/* one\n two\n*/\n{ // the board\n"grid": "S0", /* x */ "name": "a // b",\n} // end`,
  ]) {
    assert.deepEqual(await parseBoardJson(text), JSON.parse(json), text);
  }
  for (const board of [
    { grid: ["S0", "0E"], movement: "KING" },
    { grid: [[0, 2]], legend: [{ symbol: "2", cost: 2 }], start: { x: 0, y: 0 } },
  ]) {
    assert.deepEqual(await parseBoardJson(JSON.stringify(board)), board);
  }
  for (const text of [`{"grid": ${ROWS}}`, `{"grid": ${ROWS}, "start": [0, 0]}`, 'S0\n0E\n{"size": 2}']) {
    assert.equal(await parseBoardJson(text), null, text);
  }
});
