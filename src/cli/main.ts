#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { PathboardError } from "../core/errors.js";
import { planCommand } from "./plan/command.js";
import { convertCommand, solveCommand } from "./solve/command.js";

const SETTINGS_HELP = `
The service takes its settings from the environment. With none, it keeps its
boards in ./pathboard-data and needs no other program.
  PORT, HOST      where to listen (8080, 127.0.0.1)
  DATA_DIR        the folder for the embedded database
  DATABASE_URL    use this Postgres instead
  REDIS_URL       with DATABASE_URL, keep the queue in this Redis
  API_KEYS        name:secret,… to ask clients for a key

Examples:
  pathboard serve
  pathboard solve --size 8 --start a1 --target h8
  pathboard solve maze.txt
  pathboard plan floor.txt --random 50 --out plan.svg
  pathboard convert level.tmx --wall-layer Walls
  pathboard export boards.jsonl`;

/** Each action is imported when it runs, so that `solve` loads none of the server's libraries. */
function createProgram(): Command {
  // This file runs from dist/src/cli.
  const { version } = createRequire(import.meta.url)("../../../package.json") as { version: string };
  const program = new Command("pathboard")
    .description("Exact shortest paths on mazes, maps and chess boards.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText("after", SETTINGS_HELP);

  program.addCommand(solveCommand().copyInheritedSettings(program));
  // `plan` has its own advice on a second argument.
  program.addCommand(planCommand().copyInheritedSettings(program).allowExcessArguments());
  program.addCommand(convertCommand().copyInheritedSettings(program));
  const roles = { serve: "run the API and a worker", api: "run the API alone", worker: "run a worker alone" };
  for (const role of ["serve", "api", "worker"] as const) {
    program
      .command(role)
      .description(roles[role])
      .addHelpText("after", SETTINGS_HELP)
      .action(async () => (await import("./serve.js")).serve(role));
  }
  program
    .command("migrate")
    .description("bring the database up to date, and exit")
    .action(async () => (await import("./migrate.js")).migrate());
  program
    .command("export")
    .description("write every board and plan to a file")
    .argument("[file]", "standard output if left out or -", "-")
    .action(async (file: string) => (await import("./export.js")).exportBoards(file));
  program
    .command("import")
    .description("add the boards and plans of an export, with their ids")
    .argument("[file]", "standard input if left out or -", "-")
    .option("--encoding <name>", "needed unless the file is in UTF-8, UTF-16 or Windows-1252")
    .action(async (file: string, { encoding }: { encoding?: string }) =>
      (await import("./import.js")).importBoards(file, encoding),
    );
  return program;
}

/** Prints one line and exits. The status is 2 for bad input, and for every failure of `solve`, `plan` or `convert`: 1 means no path. */
function fail(error: unknown): never {
  if (error instanceof CommanderError && (error.exitCode === 0 || error.code === "commander.help")) {
    process.exit(error.exitCode === 0 ? 0 : 2);
  }
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(`pathboard: ${message.replace(/^error: /, "").replace(/\p{Cc}+/gu, " ")}\n`);
  const isInputError =
    error instanceof PathboardError ||
    error instanceof CommanderError ||
    ["solve", "plan", "convert"].includes(process.argv[2]);
  process.exit(isInputError ? 2 : 1);
}

await createProgram().parseAsync().catch(fail);
