import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { defineBoard } from "../../src/formats/define.js";
import { writeRows } from "../../src/formats/rows.js";
import { read, readOrRefuse, SEEDED } from "./support.js";

/** Rows of "0" and "1", with one "S" and one "E". */
function boards(least) {
  return fc
    .record({ width: fc.integer({ min: least, max: 7 }), height: fc.integer({ min: least, max: 7 }) })
    .chain(({ width, height }) => {
      const count = width * height;
      const cells = fc.array(fc.constantFrom("0", "1"), { minLength: count, maxLength: count });
      return fc.tuple(cells, fc.nat(count - 1), fc.nat(count - 1)).map(([squares, start, target]) => {
        const marked = squares.with(target, "E").with(start, "S");
        return Array.from({ length: height }, (_, y) => marked.slice(y * width, (y + 1) * width));
      });
    });
}

const clean = (rows) => rows.map((row) => row.join("")).join("/");
const lines = (rows, gap, cell = (symbol) => symbol) => rows.map((row) => row.map(cell).join(gap));
const drawn = (symbol) => ({ 0: ".", 1: "#" })[symbol] ?? symbol.toLowerCase();
const literal = (symbol) => (/\d/.test(symbol) ? symbol : `'${symbol}'`);
const decimal = (symbol) => (/\d/.test(symbol) ? `${symbol}.0` : symbol);

const FORMS = {
  digits: (rows) => lines(rows, ""),
  dots: (rows) => lines(rows, "", drawn),
  "spaced digits": (rows) => lines(rows, " "),
  commas: (rows) => lines(rows, ","),
  "quoted semicolons": (rows) => lines(rows, ";", (symbol) => `"${symbol}"`),
  tabs: (rows) => lines(rows, "\t"),
  Python: (rows) => ["maze = [", ...lines(rows, ", ", literal).map((line) => `  [${line}],`), "]"],
  strings: (rows) => ["[", ...lines(rows, "", drawn).map((line) => `  "${line}",`), "]"],
};
const FRAME = (rows) => [
  `,${[...rows[0].keys()].join()}`,
  ...lines(rows, ",", decimal).map((line, y) => `${y},${line}`),
];

const surroundings = fc.record({
  title: fc.constantFrom([], ["Maze 1"], ["Level 2: the cellar", ""]),
  isFenced: fc.boolean(),
  indent: fc.constantFrom("", "  ", "    "),
  blanks: fc.constantFrom([], [""], ["", ""]),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  mark: fc.constantFrom("", "\ufeff"),
});

function dress(body, { title, isFenced, indent, blanks, lineEnd, mark }) {
  const fence = isFenced ? ["```"] : [];
  const all = [...blanks, ...title, ...fence, ...body.map((line) => indent + line), ...fence, ...blanks];
  return mark + all.join(lineEnd);
}

for (const [name, write] of Object.entries({ ...FORMS, pandas: FRAME })) {
  test(`a board written as ${name} reads back the same`, () => {
    const property = fc.property(boards(name === "pandas" ? 3 : 1), surroundings, (rows, around) => {
      assert.equal(read(dress(write(rows), around)), clean(rows));
    });
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });

  test(`a foreign character anywhere in ${name} is refused`, () => {
    const property = fc.property(
      boards(3),
      surroundings,
      fc.nat(),
      fc.constantFrom(..."xOlaZ?é2"),
      (rows, around, place, slip) => {
        const y = place % rows.length;
        const damaged = rows.with(y, rows[y].with(Math.floor(place / 7) % rows[0].length, slip));
        assert.equal(readOrRefuse(dress(write(damaged), around)), null);
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });

  test(`a row of ${name} that is one square short is refused`, () => {
    const property = fc.property(boards(3), surroundings, fc.nat(), (rows, around, place) => {
      const y = place % rows.length;
      assert.equal(readOrRefuse(dress(write(rows.with(y, rows[y].slice(1))), around)), null);
    });
    fc.assert(property, { ...SEEDED, numRuns: 400 });
  });
}

test("arrays of numbers give the same board as text, and any other value in them is refused", () => {
  const odd = fc.constantFrom(2, -1, 0.5, 256, 2 ** 32, NaN, null, undefined, 1n, "01");
  const property = fc.property(boards(1), fc.nat(), odd, (marked, place, value) => {
    const rows = marked.map((row) => row.map((symbol) => Number(symbol === "1")));
    assert.equal(read(rows), clean(rows));
    const y = place % rows.length;
    assert.equal(readOrRefuse(rows.with(y, rows[y].with(Math.floor(place / 7) % rows[0].length, value))), null);
  });
  fc.assert(property, { ...SEEDED, numRuns: 400 });
});

const withSpaces = (symbol) => ({ 0: " ", 1: "#" })[symbol] ?? symbol;

test("a walled maze with open spaces reads back the same, spaced or not", () => {
  const property = fc.property(boards(1), surroundings, fc.constantFrom("", " "), (inner, around, gap) => {
    const wall = Array(inner[0].length + 2).fill("1");
    const rows = [wall, ...inner.map((row) => ["1", ...row, "1"]), wall];
    assert.equal(read(dress(lines(rows, gap, withSpaces), around)), clean(rows));
  });
  fc.assert(property, { ...SEEDED, numRuns: 500 });
});

test("a maze with no wall round it is read rightly or refused, unless a whole side is blank", () => {
  const property = fc.property(boards(2), surroundings, fc.boolean(), (rows, around, isTrimmed) => {
    const sides = [rows[0], rows.at(-1), rows.map((row) => row[0]), rows.map((row) => row.at(-1))];
    fc.pre(rows.flat().includes("1") && sides.every((side) => side.some((symbol) => symbol !== "0")));
    const body = lines(rows, "", withSpaces).map((line) => (isTrimmed ? line.trimEnd() : line));
    assert.ok([null, clean(rows)].includes(readOrRefuse(dress(body, around))));
  });
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});

test("mangled text gives a board or a clear error", () => {
  const scraps = fc.constantFrom(
    ..."\n\r\t ,;[](){}\"'`#/*\\.01SE\0🌊",
    "\ud83c",
    "```",
    "sep=",
    "...",
    '= """',
    "map",
    "True",
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(scraps, { maxLength: 3 })), {
    minLength: 1,
    maxLength: 5,
  });
  const movingAi = (rows) => [
    "type octile",
    `height ${rows.length}`,
    `width ${rows[0].length}`,
    "map",
    ...lines(rows, "", () => "."),
  ];
  const forms = fc.constantFrom(...Object.values(FORMS), FRAME, movingAi, (rows) => lines(rows, "", withSpaces));
  const property = fc.property(boards(1), forms, surroundings, edits, (rows, write, around, changes) => {
    let text = dress(write(rows), around);
    for (const [place, cut, added] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + added.join("") + text.slice(at + cut);
    }
    const found = readOrRefuse(text)?.split("/") ?? ["0"];
    assert.ok(found.every((row) => /^[01SE]+$/.test(row) && row.length === found[0].length));
  });
  fc.assert(property, { ...SEEDED, numRuns: 10_000 });
});

test("rows, legend and the ends make the same board again, whatever the symbols", () => {
  const symbol = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...",;[](){}\"'`#./*\\=-01239SEGsegp \t\n\r\ufeff\xa0\x85\x1b\u0301🌊") },
    { weight: 1, arbitrary: fc.string({ unit: "binary", minLength: 1, maxLength: 1 }).filter((text) => text !== "\0") },
  );
  const shape = fc.record({ width: fc.integer({ min: 1, max: 6 }), height: fc.integer({ min: 1, max: 4 }) });
  const picks = fc.array(fc.nat(), { minLength: 24, maxLength: 24 });
  const property = fc.property(
    fc.uniqueArray(symbol, { minLength: 1, maxLength: 5 }),
    shape,
    picks,
    (symbols, size, chosen) => {
      const legend = symbols.map((each, index) => ({ symbol: each, cost: index + 2 }));
      const choices = [...symbols, "0", "1"];
      const cells = chosen.map((pick, index) =>
        index === 0 ? symbols[pick % symbols.length] : choices[pick % choices.length],
      );
      const grid: any = Array.from({ length: size.height }, (_, y) =>
        cells.slice(y * size.width, (y + 1) * size.width),
      );
      const ends = { start: { x: 0, y: 0 }, target: { x: 0, y: 0 } };
      const board = defineBoard({ grid, legend, ...ends });
      const rows = writeRows(board) ?? [];
      assert.deepEqual(defineBoard({ grid: rows.join("\n"), legend: board.legend, ...ends }), board);
      assert.deepEqual(defineBoard({ grid: rows, legend: board.legend, ...ends }), board);
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
});
