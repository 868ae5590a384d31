// Asks the service for plans, and follows the latest one.
import { useEffect } from "react";
import type { PlanFormat } from "../../../formats/plans/output.js";
import { saveFile } from "../../shared/files.js";
import { fileNameOf } from "../dialogs/file-names.js";
import { hasCode } from "../model/replica.js";
import { useEditor, whenEditor } from "../model/state.js";
import { describeError } from "../model/words.js";
import {
  createPlan,
  fetchLatestPlan,
  fetchPlanFile,
  fetchSolution,
  type Progress,
  stopPlan,
  type StoredPlan,
  watchPlan,
} from "../service/plans.js";
import { jumpTo, stepOf, useClock } from "./clock.js";
import { sameAgents } from "./placement.js";
import { agentsOf, type AgentsState, keep, useAgents } from "./state.js";

/** Shows a plan, unless a newer one is known. */
function adopt(plan: StoredPlan): void {
  const { plan: known, placed } = useAgents.getState();
  if (known !== null && BigInt(known.id) >= BigInt(plan.id)) return;
  jumpTo(0);
  keep({
    plan,
    placed: placed?.length && !sameAgents(placed, plan.agents) ? placed : null,
    solution: null,
    costs: plan.sumOfCosts === null ? [] : [plan.sumOfCosts],
    wasDeleted: false,
    chosen: null,
  });
}

function noteProgress(progress: Progress): void {
  const { plan, costs } = useAgents.getState();
  if (plan?.id !== progress.id || progress.revision <= plan.revision) return;
  const { sumOfCosts } = progress;
  const isBetter = sumOfCosts !== null && sumOfCosts !== plan.sumOfCosts;
  useAgents.setState({ plan: { ...plan, ...progress }, costs: isBetter ? [...costs, sumOfCosts] : costs });
}

/** The agents of a deleted plan stay, so that they can be planned again. */
function reportFailure(planId: string, error: unknown): void {
  const state = useAgents.getState();
  if (state.plan?.id !== planId) return;
  if (!hasCode(error, "NOT_FOUND")) return useAgents.setState({ problem: describeError(error) });
  keep({ plan: null, solution: null, placed: agentsOf(state), wasDeleted: true });
}

export async function startPlanning(): Promise<void> {
  const { id: boardId, improveSeconds } = useEditor.getState();
  if (boardId === null) return;
  const asking = new AbortController();
  const { signal } = asking;
  useAgents.setState({ asking, problem: null });
  try {
    // The service plans on the stored board, which must be the one on the screen.
    await whenEditor(({ version }) => version !== null || signal.aborted);
    const agents = agentsOf(useAgents.getState());
    adopt(await createPlan({ boardId, agents, improveMs: 1000 * improveSeconds }, signal));
  } catch (error) {
    if (!signal.aborted) useAgents.setState({ problem: describeError(error) });
  }
  if (!signal.aborted) useAgents.setState({ asking: null });
}

export function stopPlanning(): void {
  const { asking, plan } = useAgents.getState();
  asking?.abort();
  useAgents.setState({ asking: null });
  if (asking === null && plan !== null) {
    keep({ stoppedId: plan.id });
    stopPlan(plan.id).then(noteProgress, (error: unknown) => reportFailure(plan.id, error));
  }
}

export async function exportPlan(planId: string, format: PlanFormat): Promise<void> {
  const { id, board } = useEditor.getState();
  if (id === null || board === null) return;
  useAgents.setState({ problem: null });
  try {
    saveFile(await fetchPlanFile(planId, format), fileNameOf({ id, name: board.name }, ` plan.${format}`));
  } catch (error) {
    reportFailure(planId, error);
  }
}

/** Whether the service has better paths than those on show. */
export function isBehind({ plan, solution }: AgentsState): boolean {
  return (plan?.sumOfCosts ?? Infinity) < (solution?.sumOfCosts ?? Infinity);
}

/** Starts a task for an effect, and gives the function that cancels it. */
function launch(task: (signal: AbortSignal) => Promise<void>, onError: (error: unknown) => void): () => void {
  const running = new AbortController();
  task(running.signal).catch((error: unknown) => running.signal.aborted || onError(error));
  return () => running.abort();
}

/** Keeps the plan and its paths up to date, for as long as the component that calls it is shown. */
export function useLatestPlan(): void {
  const boardId = useEditor((state) => state.id);
  const planId = useAgents((state) => state.plan?.id);
  const isAsking = useAgents((state) => state.asking !== null);
  const solution = useAgents((state) => state.solution);
  // Other paths would make the agents jump, so they wait for a pause.
  const isPlaying = useClock((clock) => clock.isPlaying);
  const needsPaths = useAgents(isBehind) && !isPlaying;

  // A request that was stopped on its way may still have stored a plan, so this runs again after each.
  useEffect(() => {
    if (boardId === null || isAsking) return undefined;
    const load = async (signal: AbortSignal): Promise<void> => {
      const plan = await fetchLatestPlan(boardId, signal);
      if (useEditor.getState().id !== boardId) return;
      if (plan !== null) adopt(plan);
      useAgents.setState({ isLoaded: true });
    };
    return launch(load, (error) => useAgents.setState({ isLoaded: true, problem: describeError(error) }));
  }, [boardId, isAsking]);

  useEffect(() => {
    if (planId === undefined) return undefined;
    return launch(
      (signal) => watchPlan(planId, noteProgress, signal),
      (error) => reportFailure(planId, error),
    );
  }, [planId]);

  useEffect(() => {
    const { plan } = useAgents.getState();
    if (plan === null || !needsPaths) return undefined;
    const load = async (signal: AbortSignal): Promise<void> => {
      const better = await fetchSolution(plan, signal);
      if (useAgents.getState().plan?.id !== plan.id) return;
      if (stepOf(useClock.getState()) > better.makespan) jumpTo(better.makespan);
      useAgents.setState({ solution: better });
    };
    return launch(load, (error) => reportFailure(plan.id, error));
  }, [planId, needsPaths, solution]);
}
