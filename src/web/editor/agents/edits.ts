// Changes to the list of agents, and their undo.
import type { Board } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { PathboardError } from "../../../core/errors.js";
import { formatMessage } from "../../../core/message.js";
import { randomAgents } from "../../../core/plans/random-agents.js";
import { graphOf } from "../answers/field.js";
import { notify, useEditor } from "../model/state.js";
import { type Agents, sameAgents } from "./placement.js";
import { agentsOf, type AgentsState, keep, type UndoStep, useAgents } from "./state.js";

const MAX_UNDO_STEPS = 200;

function currentStep(): UndoStep {
  return { agents: agentsOf(useAgents.getState()), depth: useEditor.getState().past.length };
}

/** If these are the plan's own agents, the plan is shown again. */
function place(agents: Agents, history: Partial<Pick<AgentsState, "past" | "future">>): void {
  const placed = sameAgents(agents, useAgents.getState().plan?.agents ?? []) ? null : agents;
  keep({ ...history, placed, chosen: null, problem: null, wasDeleted: false });
}

export function changeAgents(change: (agents: Agents) => Agents): void {
  const step = currentStep();
  place(change(step.agents), { past: [...useAgents.getState().past, step].slice(-MAX_UNDO_STEPS), future: [] });
}

export function removeAgent(index: number): void {
  changeAgents((agents) => agents.toSpliced(index, 1));
}

export function replaceAgents(agents: Agents): void {
  const lost = useAgents.getState().placed?.length ?? 0;
  changeAgents(() => agents);
  if (lost > 0) notify(`Undo brings back the ${countOf(lost, "agent")} that you had placed.`);
}

export function scatterAgents(board: Board, count: number, seed = Math.floor(Math.random() * 2 ** 31)): void {
  try {
    replaceAgents(randomAgents(graphOf(board), count, seed));
  } catch (error) {
    if (!(error instanceof PathboardError)) throw error;
    // The one field that it mentions is the count.
    notify(`${formatMessage(error.parts, () => "Scatter")}.`);
  }
}

export function revertAgents(from: "past" | "future", to: "past" | "future"): void {
  const stacks = useAgents.getState();
  const step = stacks[from].at(-1);
  if (step) place(step.agents, { [from]: stacks[from].slice(0, -1), [to]: [...stacks[to], currentStep()] });
}
