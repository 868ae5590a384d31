import { type ReactNode, useEffect } from "react";
import type { Board } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { DEFAULT_PLAN_LIMITS } from "../../../core/plans/limits.js";
import { whyUnsuitable } from "../../../core/plans/objection.js";
import { isTouchScreen, NumberInput } from "../controls.js";
import { useEditor } from "../model/state.js";
import { describeMessage } from "../model/words.js";
import { useShortcuts } from "../shortcuts.js";
import { changeAgents, removeAgent, replaceAgents, scatterAgents } from "./edits.js";
import { findMisplaced } from "./placement.js";
import { PlanControls, PlanExport, PlanPlayer, PlanReport } from "./plan-panel.js";
import { useLatestPlan } from "./planning.js";
import { agentsOf, pathsOf, useAgents } from "./state.js";
import { followPointer } from "./tools.js";

const COUNT_RANGE = { least: 1, most: DEFAULT_PLAN_LIMITS.agents, decimals: 0 };

export function AgentsPanel({ board }: { board: Board }): ReactNode {
  useLatestPlan();
  useEffect(followPointer, []);
  useShortcuts({ delete: removeChosen, backspace: removeChosen });
  const state = useAgents();
  const { placed, plan, solution, problem } = state;
  const agents = agentsOf(state);
  const objection = whyUnsuitable(board);
  const misplaced = findMisplaced(board, agents);
  const removeMisplaced = (): void => {
    const removed = new Set(misplaced.map(({ agent }) => agent));
    changeAgents((all) => all.filter((agent) => !removed.has(agent)));
  };
  return (
    <>
      <Scatter board={board} canScatter={objection === null} canClear={agents.length > 0} />
      <PlanControls canPlan={agents.length > 0 && objection === null && misplaced.length === 0} />
      {solution !== null && pathsOf(state, board) !== null && <PlanPlayer lastStep={solution.makespan} />}
      <div className="notes" aria-live="polite">
        {problem !== null && <p className="hint caution">{problem}</p>}
        {objection !== null && <p className="hint caution">{describeMessage(objection)}.</p>}
        {misplaced.length > 0 && (
          <p className="hint caution">
            {misplaced[0].problem} {misplaced.length > 1 && `${countOf(misplaced.length, "agent")} do not fit.`}
          </p>
        )}
      </div>
      {misplaced.length > 0 && (
        <button type="button" onClick={removeMisplaced}>
          Remove {countOf(misplaced.length, "misplaced agent")}
        </button>
      )}
      {plan !== null && placed === null && <PlanReport plan={plan} />}
      {plan !== null && placed !== null && (
        <button type="button" onClick={() => replaceAgents(plan.agents)}>
          Back to the last plan
        </button>
      )}
      <Hint hasPaths={placed === null && solution !== null} />
      {plan !== null && placed === null && plan.sumOfCosts !== null && <PlanExport planId={plan.id} />}
    </>
  );
}

function removeChosen(): void {
  const { chosen } = useAgents.getState();
  if (chosen !== null) removeAgent(chosen);
}

function Scatter({ board, canScatter, canClear }: { board: Board; canScatter: boolean; canClear: boolean }): ReactNode {
  const count = useEditor((state) => state.scatterCount);
  return (
    <div className="agent-row">
      <button
        type="button"
        title="Replace the agents with random ones"
        disabled={!canScatter}
        onClick={() => scatterAgents(board, useEditor.getState().scatterCount)}
      >
        Scatter
      </button>
      <NumberInput
        label="Agents to scatter"
        value={count}
        range={COUNT_RANGE}
        onCommit={(scatterCount) => useEditor.setState({ scatterCount })}
      />
      <button type="button" className="quiet" aria-disabled={!canClear} onClick={() => canClear && replaceAgents([])}>
        Remove all
      </button>
    </div>
  );
}

function Hint({ hasPaths }: { hasPaths: boolean }): ReactNode {
  const tool = useEditor((state) => state.tool);
  const hasStart = useEditor((state) => state.linkStart !== null);
  const isTouch = isTouchScreen();
  const click = isTouch ? "tap" : "click";
  let text = "Choose the Agent tool to add agents.";
  if (tool === "agent")
    text = `To add an agent, drag from its start to its target, or ${click} one and then the other.`;
  if (tool === "agent" && hasStart) text = `Now ${click} the agent’s target, or its start again to cancel.`;
  else if (tool === "removeAgent") text = `To remove an agent, ${click} it or its target.`;
  else if (hasPaths) text = `${isTouch ? "Tap" : "Point at"} an agent to see its path. ${text}`;
  return <p className="hint">{text}</p>;
}
