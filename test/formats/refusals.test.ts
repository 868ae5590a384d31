import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DEFAULT_BOARD_LIMITS } from "../../src/core/limits.js";
import { costs, read, refuses } from "./support.js";

const MAP = "type octile\nheight 2\nwidth 3\nmap\n";

/** Each case is a name, a grid, the message, the line at which it points, and a legend if it needs one. */
function refusals(subject, cases) {
  describe(subject, () => {
    for (const [name, grid, message, line, legend] of cases) {
      test(name, () => {
        refuses(() => read(grid, legend), message);
        assert.throws(
          () => read(grid, legend),
          (error: any) => error.position?.line === line,
        );
      });
    }
  });
}

refusals("no board", [
  ...["", " \n\t\n", "\ufeff", "Maze 1\n", "```\n```", "[]", "[[]]", ",,,\n,,,", "sep=;\n", [], [[]], [""]].map(
    (grid) => [JSON.stringify(grid), grid, /the grid is empty/],
  ),
]);

refusals("damaged rows of characters", [
  ["a bad character in the first row", "S0x0\n1100\nE000", /unknown symbol "x" in row 1, column 3/, 1],
  ["a bad character in the last row", "Maze 1\nS000\n1100\nE00?", /unknown symbol "\?" in row 3, column 4/, 4],
  ["letters for digits", "SOOl\n1100\nE000", /unknown symbol "O"/, 1],
  ["a word inside a row", "00abc000\nS000000E", /unknown symbol "a"/, 1],
  ["two bad characters", "0000\n0abE", /unknown symbol "a" in row 2/, 2],
  ["letters with no legend", "Sabqponm\nabcryxEl", /unknown symbol "a" in row 1, column 2/, 1],
  ["a label before a row", "top: S000\n1100\nE000", /unknown symbol "t"/, 1],
  ["a remark beside a row", "S000 top row\n1100\nE000", /row 1, column 5/, 1],
  ["a row of another symbol", "XXXX\nS00E", /unknown symbol "X"/, 1],
  ["a short first row", "000\nS100\nE000", /row 2 has 4 squares, but row 1 has 3/, 2],
  ["a short last row", "S..#\n.#..\nE..", /row 3 has 3 squares, but row 1 has 4/, 3],
  ["a space among digits", "S000\n1 00\nE000", /unknown symbol " " in row 2, column 2/, 2],
  ["a lost space", "S . #\n. .#\n. . E", /unknown symbol ".#"/, 2],
  ["two starts", "S0\n0s", /two starts, at \(0, 0\) and \(1, 1\)/, 2],
  ["two boards", "S0\n0E\n\n00\n00", /blank line inside the board/, 3],
  ["two fences", "```\nSE\n```\n```\nES\n```", /second fenced block/, 4],
  ["a row outside the fence", "S0\n```\n0E\n```", /outside the fence/, 1],
  ["a control character", "S\x1bE", /unknown symbol "\\u001b"/, 1],
  ["an invisible character", "S\u200bE", /unknown symbol "\\u\{200b\}"/, 1],
  ["a wall that lost a character", "#####\n#S E#\n####", /row 3 has 4 characters/, 3],
  ["a walled row that lost one", "#####\n#S #\n#  E#\n#####", /row 2 has 4 characters/, 2],
  ["a walled row that gained one", "#####\n#S   #\n#  E#\n#####", /row 2 has 6 characters/, 2],
  ["short rows of walls with no spaces", "S##\n#\n##E", /row 2 has 1 square,/, 2],
]);

refusals("ambiguous text", [
  ["spaces that may be squares", "S   #\n# # E", /may separate the squares or be open.*write open squares as "\."/, 1],
  ["ends with no walls", "S  E", /may or may not be open squares/, 1],
  ["a column that may be indentation", "  S\n ##\n  E", /may be indentation or open squares/, 1],
  ["a blank line that may be a row", "S  #\n\n#  E", /blank line inside/, 2],
  ["a 2×2 data frame", ",0,1\n0,S,0\n1,1,E", /may be squares, or a header and an index; remove.*format: CSV/, 1],
  ["a header that may be terrain", "0,1,2,3\nS,0,0,E", /first row counts from 0 to 3/, 1, costs({ 2: 2, 3: 3 })],
  ["a header that may be one slip", "0,1,2\nS,0,E", /unknown symbol "2"/, 1],
  ["a margin that may be open", ",,\n,S,1\n,,E", /may be a margin or open squares/, 2],
]);

refusals("damaged lists", [
  ["numpy's ellipsis in a row", "[[0 1 ... 0]\n [0 0 ... 1]]", /were not printed.*tolist/, 1],
  ["numpy's ellipsis for rows", "[[0 1]\n ...\n [0 0]]", /were not printed/, 2],
  ["cut short", "[\n[0, 1],\n[0, 0", /never closed; end it with \]/, 3],
  ["closed too early", "[[0, 1],\n [0, 0]],\n [1, 1]]", /outside the list/, 3],
  ["no first bracket", "0, 1],\n[0, 0]", /outside the list/, 1],
  ["the wrong bracket", "[[0, 1), [0, 0]]", /found \) where the list needs \]/, 1],
  ["a hole", "[[0,,1]]", /nothing before this comma/, 1],
  ["a short row", "[[0, 1],\n [0]]", /row 2 has 1 square,/, 2],
  ["a fraction", "[[0, 0.5]]", /unknown symbol "0.5" in row 1, column 2/, 1],
  ["three levels", "[[[0, 1]]]", /a list is inside a row/, 1],
  ["code inside", "[[0] * 5]", /found "\*" where the list needs a row/, 1],
  ["code after", "np.array([[0, 1], [0, 0]]).T", /".T" follows the list/, 1],
  ["two lists", "moves = [(0, 1), (1, 0)]\nmaze = [[0, 1]]", /second list/, 2],
  ["fields beside a flat list", '{\n"width": 2,\n"grid": [0, 1,\n0, 0]\n}', /"width" is not read/, 2],
  ["an open string", '["S0", "1E]', /string that opens here is never closed/, 1],
  ["an open comment", "[[0, 1], /* [0, 0]]", /comment that opens here is never closed/, 1],
]);

refusals("damaged CSV", [
  ["a bad first cell", "x,0,0\nS,0,E", /unknown symbol "x" in row 1, column 1/, 1],
  ["a word in the first row", "wall,0,0\nS,0,E", /unknown symbol "wall"/, 1],
  ["a word in the last row", "S,0,E\n0,0,wall", /unknown symbol "wall"/, 2],
  ["a column of notes", "S,,first note\n,E,second note", /unknown symbol "first note"/, 1],
  ["a lost comma", "S,0,0\n01,0\n0,0,E", /unknown symbol "01"/, 2],
  ["a short row", "S,0,0\n0,0,E\n1,1", /row 3 has 2 squares/, 3],
]);

refusals("damaged Moving AI maps", [
  ["too few rows", `${MAP}...`, /says height 2, but the map has 1 row/, 5],
  ["too many rows", `${MAP}...\n...\n...`, /says height 2, but the map has more/, 7],
  ["a short row", `${MAP}...\n..`, /says width 3, but row 2 has 2 squares/, 6],
  ["a long row", `${MAP}....\n...`, /says width 3, but row 1 is longer/, 5],
  ["a symbol of another form", `${MAP}...\n.E.`, /unknown symbol "E" in row 2, column 2.*Moving AI/, 6],
  ["a bad height", "type octile\nheight -2\nwidth 3\nmap\n", /height is "-2"/, 2],
  ["no width", "type octile\nheight 2\nmap\n", /has no width/, 3],
]);

refusals("damaged arrays", [
  ["a number", 7, /grid is 7, and must be a string or a list/],
  ["one flat list", [0, 1], /grid\[0\] is 0/],
  ["mixed rows", ["01", [0, 1]], /grid\[1\] is a list/],
  ["a short row", [[0, 1], [0]], /row 2 has 1 square,/],
  ...[2, -1, 0.5, NaN, 256, 2 ** 32, null, undefined, 1n, "01"].map((cell) => [
    `the cell ${cell}`,
    [[0, cell]],
    /in row 1, column 2/,
  ]),
]);

test("a position counts characters of the original text", () => {
  assert.throws(() => read("\ufeffMaze 1\r\n\r\n  🌊0\r\n  🌊?", costs({ "🌊": 2 })), {
    position: { line: 4, column: 4 },
    message: /^line 4, column 4: unknown symbol "\?" in row 2, column 2/,
  });
});

test("every form obeys the limits", () => {
  const limits = { ...DEFAULT_BOARD_LIMITS, squares: 5, listEntries: 2 };
  for (const grid of [
    "000\n000",
    "0 0 0\n0 0 0",
    "0,0,0\n0,0,0",
    "[[0,0,0],[0,0,0]]",
    ["000", "000"],
    [[0, 0, 0, 0, 0, 0]],
  ]) {
    refuses(() => read(grid, null, limits), /MAX_SQUARES/, "LIMIT_EXCEEDED");
  }
  refuses(() => read("SEEE", null, limits), /more than 2 targets.*MAX_LIST_ENTRIES/, "LIMIT_EXCEEDED");
  refuses(() => read("type octile\nheight 900000\nwidth 900000\nmap\n"), /810,000,000,000 squares/, "LIMIT_EXCEEDED");
});
