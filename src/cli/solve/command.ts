// The flags of `solve` and `convert`. Every command loads this file, so it imports the rest only when it is needed.
import { Command, Option } from "commander";
import type { Flags } from "./flags.js";

const FILE_HELP =
  "a grid as text, a Tiled, LDtk or ROS map, an image, an .xlsx or .npy table, or a board's JSON; - is standard input";

const SOLVE_HELP = `
A square is X,Y counted from 0,0 at the upper left, or a name like a1, which is
the lower left. Exits with 0 when solved, 1 when there is no path, and 2 for bad
input or any other failure.

Examples:
  pathboard solve maze.txt
  printf 'S000\\n1100\\n0000\\nE000' | pathboard solve - --all
  pathboard solve --size 8 --start a1 --target h8
  pathboard solve swamp.csv --movement octile --legend '~=2.5,T=wall'
  pathboard solve city.map --start 20,30 --target 900,800 --out route.png
  pathboard solve picks.txt --tour --return --out tour.png
  pathboard solve level.tmx --wall-layer Walls --start 1,1 --target 20,9
  pathboard solve maze.png --maze --out solved.png
  pathboard solve depot.yaml --metres --start=-1.5,2 --target=12,3.25 --json
  pathboard solve maze.txt --json --server http://127.0.0.1:8080`;

const CONVERT_HELP = `
The start and the targets may be left out, but createBoard needs them, or
mapOnly: true.

Examples:
  pathboard convert level.tmx --wall-layer Walls --start 1,1 --target 20,9
  pathboard convert plan.png --threshold 200 > plan.json`;

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function tourOption(flag: string, description: string): Option {
  const conflicts = ["all", "trace", "smooth", "distances", "maxSteps", "maxCost", "server"];
  return new Option(flag, description).implies({ tour: true }).conflicts(conflicts);
}

/** A command with the flags that describe a board. */
export function boardCommand(name: string): Command {
  return new Command(name)
    .argument("[file]", FILE_HELP)
    .optionsGroup("The board:")
    .option("--size <n>", "an open n×n board for a knight, in place of a file")
    .option("--width <n>", "with --height, an open board in place of a file")
    .option("--height <n>", "see --width")
    .option("--start <square>", "in place of the file's S")
    .option("--target <square>", "in place of the file's E; repeat for several", collect)
    .optionsGroup("Reading the file:")
    .option("--legend <symbols>", "what symbols mean: '~=2.5,T=wall,A=start,10..20=open'", collect)
    .option("--unlisted <meaning>", "wall or open: every symbol that the legend does not list")
    .option("--numbers-are-costs", "a number is its square's cost, and 0 is a wall")
    .option("--format <name>", "auto, rows, csv, list, moving-ai or thin-walls")
    .option("--encoding <name>", "needed unless it is UTF-8, UTF-16 or Windows-1252")
    .optionsGroup("Map files:")
    .option("--wall-layer <name>", "Tiled: any tile or object on this layer is a wall; may be repeated", collect)
    .option("--wall-property <name>", "Tiled: a tile with this property true is a wall")
    .option("--cost-property <name>", "Tiled: this property of a tile is its cost")
    .option("--layer <name>", "Tiled, LDtk: the layer whose numbers the legend describes")
    .option("--level <name>", "LDtk: the level to read")
    .option("--threshold <grey>", "images: grey below this (0 to 255) is a wall; 128 if left out")
    .option("--maze", "images: close the margin, and take two gaps in the outer wall as the ends")
    .option("--unknown <meaning>", "ROS: unknown space is wall (the default) or open")
    .option("--metres", "ROS: points and distances are in metres")
    .addOption(new Option("--meters").implies({ metres: true }).hideHelp())
    .optionsGroup("Moving:")
    .option(
      "--movement <name>",
      "orthogonal, knight, king, octile, custom, hex-odd-r, hex-even-r, hex-odd-q or hex-even-q",
    )
    .option("--corners <rule>", "for king and octile: both-open, one-open or ignore")
    .option("--offsets <moves>", "the moves of a custom movement: '1,0 0,1 -1,-1'", collect)
    .option("--exits <symbols>", "the only ways to leave a symbol's squares: '>=right,up,down'", collect)
    .option("--entries <symbols>", "the only ways to enter them: 'v=down'", collect)
    .option("--link <link>", "a portal: from, to and its cost, as in '2,1 4,0 3'", collect)
    .option("--one-way-link <link>", "a portal that works in one direction", collect)
    .option("--wrap <edges>", "join opposite edges: horizontal, vertical or both")
    .option("--agent-size <n>", "the agent covers n×n squares")
    .option("--agent-radius <r>", "the agent is a disc with this radius")
    .option("--turn-cost <cost>", "the cost of the smallest turn")
    .option("--heading <direction>", "where the agent faces at the start: up, down-left, …")
    .option("--max-steps <n>", "give up beyond this many moves")
    .option("--max-cost <cost>", "give up beyond this cost");
}

export function solveCommand(): Command {
  return boardCommand("solve")
    .summary("find a shortest path, with no server")
    .description("Find a shortest path on a board, and draw it.")
    .optionsGroup("Tours:")
    .addOption(tourOption("--tour", "visit every target, in the best order"))
    .addOption(tourOption("--keep-order", "visit them in the order of the --target flags"))
    .addOption(tourOption("--return", "end the tour at the start"))
    .optionsGroup("The answer:")
    .option("--within <distance>", "stop this near a target; 1 is beside it")
    .option("--in-sight", "with --within, stop only where no wall hides the target")
    .option("--smooth", "add the path with straight short cuts at any angle")
    .addOption(new Option("--all", "print every shortest path, one a line").conflicts(["trace", "smooth"]))
    .option("--trace", "add a table of the breadth-first search's steps")
    .option("--json", "print state, steps, cost and path as JSON")
    .option("--out <file>", "also save a picture, as .svg or .png")
    .option("--distances <file>", "also save every square's cost to a target, as .csv, .svg or .png")
    .option("--server <url>", "store the board on a service and print its answer")
    .option("--key <secret>", "the service's API key (or set PATHBOARD_KEY)")
    .addHelpText("after", SOLVE_HELP)
    .action(async (file: string | undefined, flags: Flags) => (await import("./run.js")).runSolve(file, flags));
}

export function convertCommand(): Command {
  return boardCommand("convert")
    .summary("print a map as JSON for createBoard")
    .description("Read a board, and print it as the JSON of a NewBoard.")
    .addHelpText("after", CONVERT_HELP)
    .action(async (file: string | undefined, flags: Flags) => (await import("./convert.js")).runConvert(file, flags));
}
