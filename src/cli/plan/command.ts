// The flags of `plan`. Every command loads this file, so it imports the rest only when it is needed.
import { Command, Option } from "commander";
import { boardCommand, collect } from "../solve/command.js";
import type { PlanFlags } from "./flags.js";

/** The agents have their own ends, and a plan has no bounds. */
const NOT_FOR_PLANS = ["--start", "--target", "--max-steps", "--max-cost"];

const PLAN_HELP = `
A square is X,Y counted from 0,0 at the upper left, or a name like a1, which is
the lower left. A time has a unit: 500ms, 5s, 2m or 1h. Ctrl+C stops the search
and gives the best plan so far. Exits with 0 when there is a plan, 1 when there
is none, and 2 for bad input or any other failure.

Examples:
  pathboard plan floor.txt --agent '0,0 5,3' --agent '5,3 0,0'
  pathboard plan floor.txt --agents robots.csv --json
  pathboard plan den312d.map --agents den312d.scen --count 400 --improve 30s
  pathboard plan --width 20 --height 12 --random 40 --out plan.svg`;

export function planCommand(): Command {
  const command = new Command("plan")
    .summary("plan paths for many agents, without collisions")
    .description("Plan paths for many agents that move at the same time, without collisions.")
    .argument("[map]", "any file that solve reads; - is standard input")
    .optionsGroup("The agents:")
    .addOption(
      new Option("--agent <squares>", "a start and a target, as in '0,0 5,3'; repeat for several")
        .argParser(collect)
        .conflicts(["agents", "random"]),
    )
    .addOption(
      new Option("--agents <file>", "a Moving AI scenario, or a CSV of start x, start y, target x, target y").conflicts(
        "random",
      ),
    )
    .option("--count <n>", "only the first n agents of that file")
    .option("--random <n>", "n agents with random starts and targets")
    .optionsGroup("The search:")
    .option("--time-limit <time>", "how long to search for a first plan; 10s if left out")
    .option("--improve <time>", "how long to improve it afterwards; 1s if left out")
    .option("--seed <n>", "for --random and the search; 0 if left out")
    .optionsGroup("The answer:")
    .option("--json", "print the agents, their paths and the costs as JSON")
    .option(
      "--out <file>",
      "also save an animation (.svg), a picture (.png) or text for a MAPF visualiser (.txt); may be repeated",
      collect,
    );
  for (const option of boardCommand("plan").options) {
    if (!NOT_FOR_PLANS.includes(option.long ?? "")) command.addOption(option);
  }
  return command
    .addHelpText("after", PLAN_HELP)
    .action(async (_, flags: PlanFlags) => (await import("./run.js")).runPlan(command.args, flags));
}
