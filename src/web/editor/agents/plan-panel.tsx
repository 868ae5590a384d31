// The parts of the Agents view that are about the plan.
import { Download } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { formatCount } from "../../../core/limits.js";
import { PLAN_FORMATS, type PlanFormat } from "../../../formats/plans/output.js";
import { NumberInput } from "../controls.js";
import { useEditor } from "../model/state.js";
import { Player } from "../panels/player.js";
import { isRunning, type StoredPlan } from "../service/plans.js";
import { useShortcuts } from "../shortcuts.js";
import { jumpTo, stepOf, useClock, useClockPlayback } from "./clock.js";
import { exportPlan, startPlanning, stopPlanning } from "./planning.js";
import { isOutOfDate } from "./scene.js";
import { useAgents } from "./state.js";
import { explainPlan } from "./words.js";

const SECONDS_RANGE = { least: 0, most: 3000, decimals: 0 };
const CHART = { width: 100, height: 20 };

export function PlanPlayer({ lastStep }: { lastStep: number }): ReactNode {
  useEffect(() => () => jumpTo(stepOf(useClock.getState())), []);
  const playback = useClockPlayback(lastStep);
  // A phone moves a view's own player to the top. This one appears late, and must not push Stop from under a finger.
  return (
    <div>
      <Player playback={playback} />
    </div>
  );
}

export function PlanControls({ canPlan }: { canPlan: boolean }): ReactNode {
  const seconds = useEditor((state) => state.improveSeconds);
  const isBusy = useAgents(({ asking, plan }) => asking !== null || (plan !== null && isRunning(plan)));
  const toggle = (): void => {
    if (isBusy) stopPlanning();
    else if (canPlan) void startPlanning();
  };
  // A held key, or a double click, would stop the plan that it has just asked for.
  useShortcuts({ g: ({ repeat }) => repeat || toggle() });
  return (
    <div className="agent-row">
      <button
        type="button"
        className="primary"
        title={`${isBusy ? "Stop" : "Plan"} (G)`}
        aria-disabled={!isBusy && !canPlan}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
        onClick={({ detail }) => detail > 1 || toggle()}
      >
        {isBusy ? "Stop" : "Plan"}
      </button>
      <NumberInput
        label="Seconds to improve"
        value={seconds}
        range={SECONDS_RANGE}
        onCommit={(improveSeconds) => useEditor.setState({ improveSeconds })}
      />
      <span className="hint" aria-hidden>
        s to improve
      </span>
    </div>
  );
}

export function PlanReport({ plan }: { plan: StoredPlan }): ReactNode {
  const state = useAgents();
  const version = useEditor((editor) => editor.version);
  const { costs } = state;
  return (
    <>
      {isOutOfDate(state, version) && (
        <p className="hint caution">The board has changed since this plan. An export shows the board as it was.</p>
      )}
      {costs.length > 0 && (
        <p className="plan-cost" title="The sum of the agents’ arrival times">
          <span>
            Cost {costs.length > 1 && `${formatCount(costs[0])} → `}
            <strong>{formatCount(costs[costs.length - 1])}</strong>
          </span>
          {costs.length > 1 && <CostChart costs={costs} least={plan.lowerBound ?? 0} />}
        </p>
      )}
      <p className="hint">{explainPlan(plan, state)}</p>
    </>
  );
}

/** Each better cost in turn. The foot of the chart is the lower bound. */
function CostChart({ costs, least }: { costs: readonly number[]; least: number }): ReactNode {
  const { width, height } = CHART;
  const points = costs.map((cost, index) => [
    (width * index) / (costs.length - 1),
    (height * (costs[0] - cost)) / (costs[0] - least),
  ]);
  return (
    <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden>
      <polyline points={points.join(" ")} />
    </svg>
  );
}

export function PlanExport({ planId }: { planId: string }): ReactNode {
  return (
    <details>
      <summary>Export the plan</summary>
      <div>
        {(Object.keys(PLAN_FORMATS) as PlanFormat[]).map((format) => (
          <button key={format} type="button" onClick={() => void exportPlan(planId, format)}>
            <Download size={15} />
            {PLAN_FORMATS[format].label}
          </button>
        ))}
      </div>
    </details>
  );
}
