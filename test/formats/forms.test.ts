import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { costs, read } from "./support.js";

const MAZE = "S000/1100/0000/E000";
const ROWS = "S000\n1100\n0000\nE000";
const CSV = "S,0,0,0\n1,1,0,0\n0,0,0,0\nE,0,0,0";
const LIST = '[["S",0,0,0],[1,1,0,0],[0,0,0,0],["E",0,0,0]]';
const BITS = "010/001";
const ROOM = "11111/1S001/11101/1E001/11111";
const DRAWN_ROOM = "#####\n#S  #\n### #\n#E  #\n#####";
const DIGITS = costs({ 2: 2, 3: 3, 4: 4 });

/** Each case is a name, a grid, what it holds, and a legend if it needs one. */
function reads(subject, cases) {
  describe(subject, () => {
    for (const [name, grid, expected, legend] of cases) test(name, () => assert.equal(read(grid, legend), expected));
  });
}

reads("rows of characters", [
  ["dots and hashes in either case", "s...\n##..\n....\ng...\n", MAZE],
  ["spaced", "S 0 0 0\n1 1 0 0\n0 0 0 0\nE 0 0 0", MAZE],
  ["aligned with several spaces", "  S  .  .  .\n  #  #  .  .\n  .  .  .  .\n  E  .  .  .", MAZE],
  ["unevenly indented", "S000\n    1100\n\t0000  \n    E000", MAZE],
  ["dots, indented but for the first line", "S...\n    ##..\n    ....\n    E...", MAZE],
  ["a BOM and old Mac line ends", `\ufeff${ROWS.replaceAll("\n", "\r")}`, MAZE],
  ["doubled carriage returns", "010\r\r\n001\r\r\n", BITS],
  ["Unicode line separators", "010\u2028001", BITS],
  ["double spacing", ROWS.replaceAll("\n", "\n\n"), MAZE],
  ["a fence with prose round it", `Can you solve it?\n\n\`\`\`text\n${ROWS}\n\`\`\`\nThanks!`, MAZE],
  ["only the closing fence", `${ROWS}\n\`\`\`\n`, MAZE],
  ["a Python string", `import sys\nmaze = """\\\n${ROWS}\n"""\nprint(maze)`, MAZE],
  ["a template string", `const maze = \`${ROWS}\`;`, MAZE],
  ["numpy's savetxt", "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 1.000e+00", BITS],
  ["a printed data frame", "   0  1  2\n0  0  1  0\n1  0  0  1", BITS],
  ["row and column labels", "  a b c\n3 S 0 0\n2 1 1 0\n1 E 0 0", "S00/110/E00"],
  ["a legend that turns 0 and 1 round", "101\n110", BITS, costs({ 0: "wall", 1: 1 })],
  ["a legend that takes S, E and G", "SEG\nseg", "101/SEE", costs({ S: "wall", E: 1, G: "wall" })],
  ["digits for terrain", "0123\n4321", "0123/4321", DIGITS],
  ["emoji", "Forest 1\n🌲 S 🌊\n0 E 🌲", "1S🌊/0E1", costs({ "🌲": "wall", "🌊": 5 })],
  ["quoted rows", '"S000",\n"1100",\n"0000",\n"E000"', MAZE],
  ...[
    "Maze",
    "MAZE",
    "Map",
    "Maze 1",
    "Maze 100",
    "Set 1",
    "Level1",
    "# Maze",
    "Level 2: the cellar",
    "Level 2, the cellar",
    "Test (easy) [2]",
  ]
    .concat("Größe 4x4", "迷路", "Maze\n====", "maze_1.txt", "Exported 2026-12-25 10:00", "Stage 1\nby the sea")
    .map((title) => [`the title ${JSON.stringify(title)}`, `${title}\n${ROWS}`, MAZE]),
  ["a caption", `${ROWS}\n\nS is the start, E the exit`, MAZE],
]);

reads("mazes with spaces for open squares", [
  ["walled", DRAWN_ROOM, ROOM],
  ["indented, with a title", `# The room\n${DRAWN_ROOM.replace(/^/gm, "   ")}\n  `, ROOM],
  ["indented but for the first line", DRAWN_ROOM.replaceAll("\n", "\n    "), ROOM],
  ["with spaces after every row", DRAWN_ROOM.replace(/$/gm, "  "), ROOM],
  ["no-break spaces", DRAWN_ROOM.replaceAll(" ", "\xa0"), ROOM],
  ["doors at the sides, trimmed", "  #####\n    S #\n  # #\n  #E  #\n  #####", "11111/00S01/10100/1E001/11111"],
  ["corridors that look spaced", "#####\n#S# #\n# # #\n# #E#\n#####", "11111/1S101/10101/101E1/11111"],
  ["spaced as well", "# # # #\n# S   #\n#   E #\n# # # #", "1111/1S01/10E1/1111"],
  ["no wall round it", "S   \n##  \n    \nE   ", MAZE],
  ["an open first row", "   \nS#E", "000/S1E"],
  ["no wall round it, trimmed", "S  #\n##\nE  #", "S001/1100/E001"],
  ["dots as well", "#####\n#S. #\n#.#E#", "11111/1S001/101E1"],
  [
    "walls from the legend",
    "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+",
    ROOM,
    costs({ "+": "wall", "-": "wall", "|": "wall" }),
  ],
  ["a space in the legend", "  S\n ##\n\n  E\n", "00S/011/000/00E", costs({ " ": 1 })],
]);

reads("lists", [
  ["JSON", LIST, MAZE],
  ["pretty JSON in an object", JSON.stringify({ name: "a", grid: JSON.parse(LIST) }, null, 2), MAZE],
  ["Python", "# my [[maze]]\nmaze = [\n  [0, 1, 0],  # top\n  [0, 0, 1,],\n]\nstart = (0, 0)\nprint(maze[0])", BITS],
  ["tuples of booleans", "maze = ((False, True, False), (False, False, True))", BITS],
  ["TypeScript", "/* a\n[[1]] */\nexport const maze: number[][] = [[0, 1, 0], /* b */ [0, 0, 1]] as const; // c", BITS],
  ["Java", "int[][] maze = {{0, 1, 0}, {0, 0, 1}};", BITS],
  ["numpy, printed", "[[0. 1. 0.]\n [0. 0.\n  1.]]", BITS],
  ["numpy's repr", "array([[0, 1, 0],\n       [0, 0, 1]], dtype=uint8)", BITS],
  ["numpy's strings", "array([['S', ' '],\n       ['#', 'E']], dtype='<U1')", "S0/1E"],
  ["a call in a program", "import numpy as np\n\nmaze = np.array([[0, 1, 0], [0, 0, 1]], dtype=np.int8)\n", BITS],
  ["rows printed by a loop", "['S', '0']\n['1', 'E']\n", "S0/1E"],
  ["one row", "[0, 1, 0]", "010"],
  ["bare letters", "[[S, 0], [1, E]]", "S0/1E"],
  ["curled quotes", "[[‘S’, 0], [1, “E”]]", "S0/1E"],
  ["strings", "maze = [\n  'S000',\n  \"1100\",\n  '0000', 'E000',\n]", MAZE],
  ["strings that start with spaces", '["  S", " ##", "  E"]', "00S/011/00E"],
  ["spaced strings", '["0 1 0", "0 0 1"]', BITS],
  ["escapes", String.raw`["\u2588\"", "\\\ud83c\udf0a"]`, '1"/\\🌊', costs({ "█": "wall", '"': 2, "\\": 3, "🌊": 4 })],
  ["a title and a fence", `Maze 1\n\`\`\`json\n${LIST}\n\`\`\``, MAZE],
]);

reads("CSV", [
  ["commas", `${CSV}\r\n`, MAZE],
  ["semicolons and decimal commas", "0,0;1,0;0,0\n0,0;0,0;1,0", BITS],
  ["tabs", CSV.replaceAll(",", "\t"), MAZE],
  ["tabs and empty cells", "S\t\n\tE", "S0/0E"],
  ["quoted cells", CSV.replace(/\w/g, '"$&"'), MAZE],
  ["spaces after the commas", CSV.replaceAll(",", ", "), MAZE],
  ["a sep= line", `sep=|\n${CSV.replaceAll(",", "|")}`, MAZE],
  ["a title and empty rows", `"Level 2, the cellar",,,\n,,,\n${CSV}\n,,,\n,,,\n`, MAZE],
  ["a title with a comma", `Level 2, the cellar\n${CSV}`, MAZE],
  ["margins", `,,,,,\n${CSV.replace(/^.*$/gm, ",$&,")}`, MAZE],
  ["empty cells for open squares", "S,,,\n1,1,,\n,,,\nE,,,", MAZE],
  ["empty cells in a wall, with margins", ",,,,\n,#,#,#,\n,#,,#,\n,#,#,#,", "111/101/111"],
  ["scientific notation", "0E+00,1.00E+00,0\n0,0,1E+00", BITS],
  ["quoted booleans", '"False","True"', "01"],
  ["booleans", "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE", BITS],
  ["pandas", ",0,1,2\n0,0.0,1.0,0.0\n1,0.0,0.0,1.0\n", BITS],
  ["pandas with digits for terrain", ",0,1,2\n0,2,1,0\n1,0,3,1\n2,0,0,0", "210/031/000", DIGITS],
  ["pandas with no index", `0,1,2,3\n${CSV}`, MAZE],
  ["pandas with no index, two columns wide", "0,1\n1.0,0.0\n0.0,0.0", "10/00"],
  ["pandas with no header", "0,S,0\n1,1,0\n2,0,0\n3,E,0", "S0/10/00/E0"],
  ["pandas with named columns", ",left,middle,right\n0,0,1,0\n1,0,0,1", BITS],
  ["R", '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1', BITS],
  ["a first row and column of 0 and 1", "0,1\n1,0", "01/10"],
  ["an empty corner", ",0,1\n1,0,0\n1,1,0", "001/100/110"],
  ["one column of decimals", "0.0\n1.0\n0.0\n", "0/1/0"],
]);

reads("Moving AI maps", [
  ["their own symbols", "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n", "0001/1110"],
  ["the width first", "type octile\nwidth 3\nheight 2\nmap\n.@.\n..T", BITS],
  ["water from the legend", "type octile\nheight 1\nwidth 2\nmap\n.W", "0W", costs({ W: 4 })],
]);

reads("arrays", [
  ["numbers", JSON.parse("[[0,1,0],[0,0,1]]"), BITS],
  ["typed rows", [Uint8Array.of(0, 1, 0), Float64Array.of(0, 0, 1)], BITS],
  ["digits for terrain", JSON.parse("[[0,1],[2,3]]"), "10/23", costs({ 0: "wall", 1: 1, 2: 2, 3: 3 })],
  ["characters and booleans", JSON.parse('[["S"," "],[true,"E"]]'), "S0/1E"],
  ["strings", ROWS.split("\n"), MAZE],
  ["strings with open spaces at their ends", [" S ", " # ", " E "], "0S0/010/0E0"],
  ["the lines of a file", `${CSV}\n`.split("\n"), MAZE],
]);
