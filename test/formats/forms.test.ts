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

reads("flat lists", [
  ["one row a line", "const level = [\n  0, 1, 0,\n  0, 0, 1,\n];", BITS],
  ["in C", "int level[2][3] = {0, 1, 0,\n                   0, 0, 1};", BITS],
  ["in a call", "np.array([0, 1, 0,\n 0, 0, 1])", BITS],
  ["of characters", "['S', '.',\n '#', 'E']", "S0/1E"],
  ["of characters and numbers", "['S', 0,\n 1, 'E']", "S0/1E"],
  ["of words", '["tree", "grass",\n "grass", "tree"]', "10/01", "tree=wall,grass=open"],
  ["one cell a line", JSON.stringify([0, 1, 0], null, 2), "010"],
]);

reads("array literals", [
  ["MATLAB", "map = [0 1 0; 0 0 1];", BITS],
  ["MATLAB on several lines", "% a map\nmap = logical([0, 1, ...\n 0; % top\n 0, 0, 1;\n]); % done", BITS],
  ["Java", "class A {\n  int[][] m = new int[][] {\n    {0, 1, 0},\n    {0, 0, 1}\n  };\n}", BITS],
  ["Java strings", 'String[] m = {\n  "#S#",\n  "#E#"\n};', "1S1/1E1"],
  ["C characters", "char m[2][2] = {{'#', 'S'}, {' ', 'E'}};", "1S/0E"],
  ["C floats and hexadecimals", "float m[2][3] = {{0.0f, 1.0f, 0x00}, {0, 0, 0x01}};", BITS],
  ["C++", "vector<vector<int>> m{{0, 1, 0}, {0, 0, 1}};", BITS],
  ["C#", "int[,] m = new int[2, 3]\n{\n  {0, 1, 0},\n  {0, 0, 1}\n};", BITS],
  ["jagged C#", "var m = new int[][] { new int[] {0, 1, 0}, new[] {0, 0, 1} };", BITS],
  ["Go", "m := [][]int{\n  {0, 1, 0},\n  {0, 0, 1},\n}", BITS],
  ["Rust", "let m = vec![vec![0, 1, 0], vec![0, 0, 1]];", BITS],
  ["Kotlin", "val m = arrayOf(intArrayOf(0, 1, 0), intArrayOf(0, 0, 1))", BITS],
]);

reads("a first line that gives the size", [
  ...["2 3", "3 2", "3,2", "3x2", "3\n2", "Maze 1\n2 3"].map((size) => [
    JSON.stringify(size),
    `${size}\n010\n001`,
    BITS,
  ]),
  ["one number", `4\n${ROWS}`, MAZE],
  ["above CSV, filled up with commas", `4,4,,\n${CSV}`, MAZE],
  ["as wide as the table", "2 2\n0 1\n1 0", "01/10"],
  ["as long as a row of characters", `5   5\n${DRAWN_ROOM}`, ROOM],
  ["made of digits that are symbols", `10 1\n${"1".repeat(10)}`, "1".repeat(10)],
  ["above coordinates", "4 4\n0 0\n3 0\nS...\n##..\n....\nE...", MAZE],
  ["in a list of lines", ["2 3", "010", "001"], BITS],
  ["but not a row that the legend allows", "2 2\n0 1\n1 0", "22/01/10", DIGITS],
]);

reads("cells of several characters", [
  ["in CSV", "-1,17,−1\n-1,-1,255", BITS, "-1=open,17=wall,255=wall"],
  ["between spaces", "10 5 10\n10 10 5", BITS, "10=open,5=wall"],
  ["matched by value", "2.0,02,+2\n2e0,0x2,2", "222/222", "2.00=3"],
  ["infinity", "[[0, inf, 0], [0, 0, float('inf')]]", BITS, "Infinity=wall"],
  ["words", "grass tree grass\ngrass grass tree", BITS, "grass=open,tree=wall"],
  ["ranges, with an exception", "10,15,20\n-3,11,21", BITS, "10..20=open,15=wall,-5..-1=open,21..99=wall"],
  ["in arrays", JSON.parse('[[-1, 1000, -1], [-1, "grass", 1000]]'), BITS, "-1=open,grass=open,1000=wall"],
  ["but not rows that look like numbers", '"0E0",\n"1E0"', "0E0/1E0"],
]);

const SOKOBAN = "@=start,.=target,$=wall";
reads("rows of unequal length", [
  ["a Sokoban level", "; 1\n\n####\n# .###\n#@ $ #\n######\nTitle: One", "111100/10E111/1S0101/111111", SOKOBAN],
  ["with no space inside", "###\n#.###\n#@$$#\n#####", "11100/1E111/1S111/11111", SOKOBAN],
  ["as a list of strings", '["####", "#@.##", "#####"]', "11110/1SE11/11111", SOKOBAN],
  ["as strings", ["####", "#@.##", "#####"], "11110/1SE11/11111", SOKOBAN],
  ["with S and E", "  ###\n###S#\n#E  #\n####", "00111/111S1/1E001/11110"],
]);

reads("emoji", [
  ["with or without a variation selector", "⬜️⬛⬜\n⬜⬜️⬛️", BITS, "⬜=open,⬛️=wall"],
  ["skin tones, flags, keycaps and families", "🧑🏽‍🚀🇫🇷🇩🇪\n1️⃣👩‍👩‍👧0", "S01/0E0", "🧑🏽‍🚀=start,🇫🇷=open,🇩🇪=wall,1️⃣=open,👩‍👩‍👧=target"],
  ["between spaces", "⬜️ ⬛️ ⬜️\n⬜️ ⬜️ ⬛️", BITS, "⬜️=open,⬛️=wall"],
  ["as the walls of a maze", DRAWN_ROOM.replaceAll("#", "⬛️"), ROOM, "⬛️=wall"],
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
