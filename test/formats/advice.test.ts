import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { formatMessage } from "../../src/core/message.js";
import { solve } from "../../src/core/solve.js";
import { changeBoard, defineBoard } from "../../src/formats/define.js";
import { previewMap } from "../../src/formats/inspect.js";
import { at } from "../support/samples.js";
import { readInput, refuses, withLegend } from "./support.js";

const MOVING_AI = "type octile\nheight 2\nwidth 2\nmap\n..\nW.";

/** The input with the first option that the message advises. */
function follow(input, message) {
  const advised: any[] = [];
  formatMessage(message, ({ kind, name, value }: any) => {
    const legend = name === "legend" && [...(withLegend(input).legend ?? []), ...value];
    if (kind === "option") advised.push({ ...input, [name]: legend || value });
    return "";
  });
  assert.ok(advised.length > 0, `no advice in: ${formatMessage(message)}`);
  return advised[0];
}

function errorOf(action) {
  try {
    action();
  } catch (error: any) {
    return error.parts;
  }
  return assert.fail("there is no error");
}

describe("warnings", () => {
  for (const [grid, expected, fields] of [
    ["Maze 1\n\nS0\n0E\nThe end", { 1: /skipped "Maze 1"/, 5: /skipped "The end"/ }],
    ["Try this\n```\nS0\n0E\n```\nThanks", { 1: /outside the fenced block/, 6: /"Thanks"/ }],
    ['import os\nm = """\nS0\n0E\n"""', { 1: /outside the string/ }],
    ["# level one\nm = [[0, 1]]\nstart = (0, 0)", { 1: /outside the list/, 3: /"start = \(0, 0\)"/ }],
    ["2 3\nS00\n00E", { 1: /gives the size/ }],
    ["S..#\n...E\n0 0", { 3: /skipped "0 0"/ }],
    ["2 2\n0 1\n1 0", { 1: /read as a row; if it gives the size/ }, { legend: "2=2,1=wall" }],
    ["My maze,\n,\nS,0\n0,E\n,", { 1: /no square/, 2: /no square/, 5: /format: CSV/ }],
    [",a,b\n0,S,0\n1,0,1\n2,0,E", { 1: /a header/, 2: /skipped column 1/ }],
    ["S,0,\n0,E,", { 1: /skipped the empty columns/ }],
    ["S,0\n,\n0,E", { 2: /empty cells are read as open/ }],
    ["S,0,\n0,E,", { 1: /empty cells are read as open/ }, { format: "CSV" }],
    ["7,7\n7,(7)", { 2: /"\(7\)" is not a number/ }, { legend: "7=open", unlisted: "WALL" }],
    ["S,#,\n#,E,", { 1: /empty cells are read as open/ }],
    ["S  #\n##\nE  #", { 2: /filled up with spaces/ }],
    ["  S  #\n  #  E", { 1: /read as indentation/ }],
    ["# # #\n# S #\n# # #", { 1: /read as a separator/ }],
    ["[0, 1, 0, 0]", { 1: /read as one row/ }],
    ["['S', 'E']", { 1: /a row of one square/ }],
    ["\nS#E\n\n", { 1: /empty line/, 3: /empty line/ }, { format: "ROWS" }],
    ["S23\n41E", { 2: /1 is read as a wall/ }, { legend: "2=2,3=3,4=4" }],
    [JSON.parse("[[2], [1]]"), { 2: /1 is read as a wall/ }, { legend: "2..9=5" }],
    ["S.#\n. E\n...", { 2: /a space is read as a wall/ }, { legend: ".=open", unlisted: "WALL" }],
    ["S.#\n1.E", { 1: /"#" is read as open.*wall: true/, 2: /"1" is read as open/ }, { unlisted: "OPEN" }],
    [[[0], [true]], { 2: /"true" is read as open/ }, { unlisted: "OPEN" }],
    ["S..\nG.G", { 2: /"G" is read as a target, so the grid has 2 targets/ }],
    ["S,0,E\n0,g,0", { 2: /"g" is read as a target/ }],
    ['{"by": "me",\n"maze": [[0, 1]], "end": [0, 0]}', { 1: /only the field "maze", and skipped "by", "end"$/ }],
    [`Map one\n${MOVING_AI}`, { 1: /above the map's header/, 2: /movement: OCTILE/, 7: /W \(water\)/ }],
    ["+-+-+\n|S E|\n+-+-+", { 1: /format: THIN_WALLS/ }, { legend: "+=wall,-=wall,|=wall" }],
    ["Maze\n+-+-+\nS  E|\n+-+-+\nDone", { 1: /above the maze/, 3: /in the outer wall/, 5: /below the maze/ }],
  ] as [any, Record<number, RegExp>, object?][]) {
    test(JSON.stringify(grid), () => {
      const { warnings } = previewMap(withLegend({ grid, ...fields }));
      assert.deepEqual(
        warnings.map(({ line }) => String(line)),
        Object.keys(expected),
      );
      for (const { line, message } of warnings) {
        assert.match(message, expected[line]);
        assert.ok(message.startsWith(`line ${line}: `));
      }
    });
  }

  test("a plain board has none", () => {
    for (const input of [
      ...["\n  S0\n  1E\n\n", "S,0\r\n1,E\r\n", "S,,1\n,1,E", "S 0\n1 E", "```\nSE\n```"].map((grid) => ({ grid })),
      ...["const m = [\n[0, 1],\n];", '{\n"grid": [[0]]\n}', "#####\n#S E#\n#####"].map((grid) => ({ grid })),
      { grid: "S,1\n,\n", format: "CSV" },
      { grid: "S21E", legend: "2=2,1=wall" },
      { grid: "S21E", numbersAreCosts: true },
      ...[{ grid: "S.G" }, { grid: "SGG", legend: "G=target" }, { grid: "SEE" }],
      { grid: "S#1E", legend: "#=open,1=wall", unlisted: "OPEN" },
      { grid: "S21E", numbersAreCosts: true, unlisted: "OPEN" },
      { grid: MOVING_AI, movement: "ORTHOGONAL", legend: "W=wall" },
    ]) {
      assert.deepEqual(previewMap(withLegend(input)).warnings, [], input.grid);
    }
  });

  test("their number is bounded", () => {
    const { warnings } = previewMap({ grid: `S,0,E${"\n,,".repeat(5000)}` });
    assert.equal(warnings.length, 21);
    assert.match(warnings[20].message, /further skipped lines are not reported/);
  });

  test("a change reports them, but not the movement of a board that has it", () => {
    const board = defineBoard({ grid: "SE", movement: "OCTILE" });
    const lines: number[] = [];
    changeBoard(board, { grid: MOVING_AI }, undefined, ({ line }) => lines.push(line));
    assert.deepEqual(lines, [6]);
  });

  test("their advice gives the other reading", () => {
    for (const [input, expected] of [
      [{ grid: "S23\n41E", legend: "2=2,3=3,4=4" }, "S23/40E"],
      [{ grid: MOVING_AI, movement: "OCTILE" }, "00/00"],
      [{ grid: "S,1,E\n,1,\n,," }, "S1E/010/000"],
      [{ grid: "  S#\n  #E" }, "00S1/001E"],
    ] as [any, string][]) {
      assert.equal(readInput(follow(input, previewMap(withLegend(input)).warnings[0].parts)), expected);
    }
  });
});

describe("an unknown symbol gets no guess", () => {
  for (const [grid, counts] of [
    ["S__X___\n_X_X_X_\n_X___XG", '"_" (13 times), "X" (6 times)'],
    ["#####\n#B A#\n#####", '"B" (once), "A" (once)'],
    ["1,1,1\n2,0,3\n1,3,1", '"3" (2 times), "2" (once)'],
    [JSON.parse("[[7, 7, 7], [7, 2.5, 7]]"), '"7" (5 times), "2.5" (once)'],
    ["%%%%%\n%  P%\n% % %\n%%%%%", '"%" (15 times), "P" (once)'],
    ["Maze one\n3 5\nX XXX\nX   X\nXXX X", '"X" (10 times)'],
    ["█████\n█ █ █\n█████", '"█" (13 times)'],
    ["www ggg\nggg ggg", '"ggg" (3 times), "www" (once)'],
  ]) {
    test(JSON.stringify(grid), () => {
      const message = errorOf(() => readInput({ grid }));
      assert.equal(/Unknown: (.*?)\. Give/.exec(formatMessage(message))?.[1], counts);
      refuses(() => readInput(follow({ grid }, message)), /neither a cost nor wall/);
    });
  }

  test("the counts say where they stop", () => {
    refuses(() => readInput({ grid: "S,x\nx\nx,x" }), /Unknown up to row 2: "x" \(2 times\)/);
    refuses(() => readInput({ grid: "2,4,3,5,6,7,8,9,10,11,12,13" }), /"11" \(once\) and 2 more\..*unlisted: WALL/);
  });

  test("a blank that is not filled in is an error", () => {
    refuses(() => readInput({ grid: "S_X", legend: "_=open, X=?" }), /has \? for "X"; replace it with wall, open/);
  });
});

describe("an error's advice leads to the board", () => {
  for (const [grid, expected] of [
    ["####\n#@$.#\n#####", "11110/1S1E1/11111"],
    ["S # #\n# # E", "S0101/1010E"],
    ["  S\n ##\n  E", "00S/011/00E"],
    ["11111\n1S1 1\n1 1 1\n1   E", "11111/1S101/10101/1000E"],
    ["S..#\n.#\nE...", "S001/0100/E000"],
    ["#####\n#S E##\n######", "111110/1S0E11/111111"],
    [",0,1\n0,S,0\n1,1,E", "001/0S0/11E"],
    ["+---+\n|S.#|\n|#.E|\n+---+", "11111/1S011/110E1/11111"],
  ]) {
    test(JSON.stringify(grid), () => {
      assert.equal(
        readInput(
          follow(
            { grid },
            errorOf(() => readInput({ grid })),
          ),
        ),
        expected,
      );
    });
  }

  test("when both ends are on a 1", () => {
    for (const grid of ["110\n011", "1.0,1.0,0.0\n0.0,1.0,1.0", JSON.parse("[[1, 1, 0], [0, 1, 1]]")]) {
      const input = { grid, start: at(0, 0), target: at(2, 1) };
      assert.equal(
        solve(
          defineBoard(
            follow(
              input,
              errorOf(() => defineBoard(input)),
            ),
          ),
        ).cost,
        3,
      );
    }
    for (const input of [{ grid: "##" }, { grid: "10" }, { grid: "11", legend: "1=wall" }]) {
      refuses(() => defineBoard(withLegend({ ...input, start: at(0, 0), target: at(1, 0) })), /on an open square$/);
    }
  });

  test("for a map file", () => {
    for (const [grid, reader] of [
      ['<?xml version="1.0"?>\n<map version="1.10">\n</map>', /a Tiled map.*fromTiled/],
      ['{"compressionlevel": -1,\n"layers": [{"data": [1, 2]}]}', /a Tiled map/],
      ['{"__header__": {}}', /fromLdtk/],
      ["P2\n2 1\n255\n0 255", /fromImage/],
      ["P1\n2 1\n0 1", /a PBM or PPM image/],
      ["P3\n# by GIMP\n1 1\n255\n0 9 0", /a PBM or PPM image/],
      ['return {\n  luaversion = "5.1",\n  data = {\n    1, 2,\n    2, 1\n  }\n}', /Tiled's Lua export/],
      ['{"grid": "S0\\n0E"}', /the JSON of a whole board/],
      ["image: depot.pgm\nresolution: 0.05", /fromRosMap/],
    ]) {
      refuses(() => readInput({ grid }), reader);
    }
  });
});
