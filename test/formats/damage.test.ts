import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { PathboardError } from "../../src/core/errors.js";
import { listCellValues, previewMap } from "../../src/formats/inspect.js";
import { SEEDED, withLegend } from "./support.js";

const FILES = [
  { grid: "Maze 1\n3 5\nS.#..\n..#.E\n.....\n", format: "ROWS" },
  { grid: "; 1\n  ####\n###  ####\n#@ $   .#\n#########", legend: "@=start,.=target,$=wall", format: "ROWS" },
  { grid: "🟢⬛️🏁\n⬜️🧑🏽‍🚀⬜️", legend: "⬛️=wall,⬜️=open,🟢=start,🏁=target,🧑🏽‍🚀=2", format: "ROWS" },
  { grid: '```\n,a,b\r\n0,"1.5",inf\r\n1,-1,S\r\n2,12,E\n```', numbersAreCosts: true, format: "CSV" },
  { grid: "sep=;\n10;44;12\n11;1;13\n;;", legend: "10..14=open", unlisted: "WALL", format: "CSV" },
  { grid: "int[][] m = new int[][] { /* a */\n  {0, 1, 0},\n  {0, 0, 0}\n};", format: "LIST" },
  { grid: "% a map\nmap = [0 1 0; ...\n 0 1 0; 0 0 0];", format: "LIST" },
  { grid: 'm = """\n["S.#",\n "..E"]\n"""', format: "LIST" },
  { grid: "type octile\nheight 2\nwidth 3\nmap\n.W@\n..T\n", format: "MOVING_AI" },
  { grid: "+--+--+--+\n|S |     |\n+  +  +  +\n|     | E|\n+--+--+--+", movement: "KING", format: "THIN_WALLS" },
  { grid: " _ _ _\n|_  | |\n|_ _ _|", format: "THIN_WALLS" },
];

const scraps = fc.constantFrom(
  ..."\n\r\t ,;[](){}\"'`#/*\\.019-+|_%=SE\0\ufe0f\u200d🌊",
  "\ud83c",
  "```",
  "...",
  "99999",
);
const edit = fc.tuple(fc.nat(200), fc.constantFrom(0, 0, 1, 1, 2, 5, 200), fc.array(scraps, { maxLength: 2 }));

for (const { format, ...file } of FILES) {
  test(`damage to ${JSON.stringify(file.grid.slice(0, 24))} gives a board or a clear error`, () => {
    const outcomes = new Set();
    const property = fc.property(fc.array(edit, { maxLength: 3 }), fc.constantFrom("AUTO", format), (edits, chosen) => {
      const grid = edits.reduce((text, [place, cut, added]) => {
        const at = place % (text.length + 1);
        return text.slice(0, at) + added.join("") + text.slice(at + cut);
      }, file.grid);
      const input = withLegend({ ...file, grid, format: chosen });
      const isLine = (line) => line >= 1 && line <= grid.split(/[\r\n]/).length;
      try {
        const { map, warnings } = previewMap(input);
        assert.equal(map.squares?.length ?? map.width * map.height, map.width * map.height);
        assert.ok(warnings.every(({ line }) => isLine(line)));
        assert.ok(listCellValues(input).values.every(({ meaning }) => meaning !== null));
        outcomes.add("board");
      } catch (error) {
        if (!(error instanceof PathboardError)) throw error;
        assert.doesNotMatch(error.message, /undefined|NaN|Infinity|\n/);
        assert.ok(
          error.position ? isLine(error.position.line) : /is empty|the limit is/.test(error.message),
          error.message,
        );
        outcomes.add("error");
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 300 });
    assert.equal(outcomes.size, 2);
  });
}
