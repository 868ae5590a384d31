import { Command, Option } from "commander";
import type { Flags } from "./flags.js";

const AFTER_HELP = `
A square is X,Y counted from 0,0 at the upper left, or a name like a1, which is
the lower left. Exits with 0 when solved, 1 when there is no path, and 2 for bad
input or any other failure.

Examples:
  pathboard solve maze.txt
  printf 'S000\\n1100\\n0000\\nE000' | pathboard solve - --all
  pathboard solve --size 8 --start a1 --target h8
  pathboard solve swamp.csv --movement octile --legend '~=2.5,T=wall'
  pathboard solve city.map --start 20,30 --target 900,800 --out route.png
  pathboard solve maze.txt --json --server http://127.0.0.1:8080`;

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function solveCommand(): Command {
  return new Command("solve")
    .summary("find a shortest path, with no server")
    .description("Find a shortest path on a board, and draw it.")
    .argument("[file]", "rows of characters, CSV, a nested list or a Moving AI map; - is standard input")
    .optionsGroup("The board:")
    .option("--size <n>", "an open n×n board for a knight, in place of a file")
    .option("--width <n>", "with --height, an open board in place of a file")
    .option("--height <n>", "see --width")
    .option("--start <square>", "in place of the file's S")
    .option("--target <square>", "in place of the file's E; repeat for several", collect)
    .option("--legend <symbols>", "what symbols mean: '~=2.5,T=wall,1=open'", collect)
    .optionsGroup("Moving:")
    .option("--movement <name>", "orthogonal, knight, king, octile or custom")
    .option("--corners <rule>", "for king and octile: both_open, one_open or ignore")
    .option("--offsets <moves>", "the moves of a custom movement: '1,0 0,1 -1,-1'", collect)
    .option("--max-steps <n>", "give up beyond this many moves")
    .option("--max-cost <cost>", "give up beyond this cost")
    .optionsGroup("The answer:")
    .addOption(new Option("--all", "print every shortest path, one a line").conflicts("trace"))
    .option("--trace", "add a table of the breadth-first search's steps")
    .option("--json", "print state, steps, cost and path as JSON")
    .option("--out <file>", "also save a picture, as .svg or .png")
    .option("--server <url>", "store the board on a service and print its answer")
    .option("--key <secret>", "the service's API key (or set PATHBOARD_KEY)")
    .addHelpText("after", AFTER_HELP)
    .action(async (file: string | undefined, flags: Flags) => {
      const { runSolve } = await import("./run.js");
      await runSolve(file, flags);
    });
}
