import { describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { unpackPlan } from "../../core/plans/find-plan.js";
import { ignoreClosedPipe, print } from "../solve/terminal.js";
import type { PlanFlags } from "./flags.js";
import { checkOutput, saveOutput } from "./outputs.js";
import { readPlanProblem } from "./problem.js";
import { describePlan, writeJson } from "./report.js";
import { search } from "./search.js";

export async function runPlan(files: readonly string[], flags: PlanFlags): Promise<void> {
  if (files.length > 1) {
    const advice = "an agent's two squares need quotes, as in --agent '0,0 5,3', and a file of agents needs --agents";
    throw badInput(`plan takes one map, and ${describe(files[1])} is given too; ${advice}`);
  }
  const file = files.at(0);
  const outputs = await Promise.all((flags.out ?? []).map((out) => checkOutput(out, [file, flags.agents])));
  const problem = await readPlanProblem(file, flags);
  const { map, question } = problem;

  const interruption = new AbortController();
  // The listener stays until the plan is saved, because under npx one Ctrl+C can arrive twice.
  process.on("SIGINT", () => interruption.abort());
  const result = await search(problem, interruption.signal);

  process.exitCode = result.state === "SOLVED" ? 0 : 1;
  const plan = unpackPlan(result, map.width);
  // The plan may not be found again, so one output that fails does not stop the others.
  const outcomes = await Promise.allSettled([
    print(flags.json ? [writeJson(problem, plan)] : describePlan(problem, plan)).catch(ignoreClosedPipe),
    ...outputs.map((output) => saveOutput(output, { ...question, map, paths: result.paths })),
  ]);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}
