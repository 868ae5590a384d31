import type { Board } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { formatCount } from "../../../core/limits.js";
import { whyUnsuitable } from "../../../core/plans/objection.js";
import type { Agent } from "../../../core/plans/types.js";
import { formatPoint } from "../../../core/point.js";
import { type Headline, pending, settled } from "../answers/headline.js";
import { describeMessage } from "../model/words.js";
import { isRunning, type StoredPlan } from "../service/plans.js";
import { isBehind } from "./planning.js";
import { agentsOf, type AgentsState, pathsOf } from "./state.js";

export function describeAgents(board: Board, state: AgentsState): Headline {
  const { placed, plan, solution, asking, problem } = state;
  const agents = countOf(agentsOf(state).length, "agent");
  if (asking !== null) return pending(`Planning ${agents}…`);
  if (placed === null && !state.isLoaded) return pending("Loading…");
  if (placed !== null || plan === null) {
    if (state.wasDeleted) return settled("TOO_FAR", "The plan has been deleted");
    if (whyUnsuitable(board) !== null) return settled("UNREACHABLE", "This board’s rules allow no plan");
    return settled("NEUTRAL", placed?.length ? `${agents}, not planned yet` : "No agents yet");
  }
  if (solution !== null) {
    if (pathsOf(state, board) === null) return settled("TOO_FAR", "The board is now too small for the plan");
    const text = `${agents} in ${countOf(solution.makespan, "step")}, cost ${formatCount(solution.sumOfCosts)}`;
    return isRunning(plan) || isBehind(state) ? pending(text) : settled("SOLVED", text);
  }
  switch (plan.state) {
    case "PENDING":
      return pending(`Planning ${agents}…`);
    case "IMPROVING":
    case "SOLVED":
      return problem === null ? pending("Loading the paths…") : settled("FAILED", "The paths could not be loaded");
    case "UNREACHABLE":
      return settled("UNREACHABLE", "No plan exists");
    case "GAVE_UP":
      return settled("TOO_FAR", wasStopped(state) ? "Stopped before a plan was found" : "Gave up without a plan");
    case "FAILED":
      return settled("FAILED", "The planner failed");
  }
}

function wasStopped({ plan, stoppedId }: AgentsState): boolean {
  return plan?.id === stoppedId;
}

/** How the work on a plan stands, or how it ended. */
export function explainPlan(plan: StoredPlan, state: AgentsState): string {
  const { failure, sumOfCosts, lowerBound } = plan;
  if (plan.state === "PENDING") return "The plan is stored, and has no paths yet.";
  if (sumOfCosts === null) {
    const reason = plan.state === "GAVE_UP" && wasStopped(state) ? "You stopped it" : describeMessage(failure ?? "");
    return `${reason}.${plan.state === "GAVE_UP" ? " A plan may still exist." : ""}`;
  }
  if (sumOfCosts === lowerBound) return "No plan can cost less.";
  const bound = lowerBound === null ? "" : ` No plan can cost less than ${formatCount(lowerBound)}.`;
  return (isRunning(plan) ? "Improving…" : wasStopped(state) ? "Stopped." : "This is the best plan found.") + bound;
}

export function describeAgent(index: number, { start, target }: Agent, path: Int32Array | undefined): string {
  const arrival = path === undefined ? "" : ` in ${countOf(path.length - 1, "step")}`;
  return `agent ${index}, from ${formatPoint(start)} to ${formatPoint(target)}${arrival}`;
}
