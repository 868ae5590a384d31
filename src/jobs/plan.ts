import { batched } from "../core/batch.js";
import type { PackedSolution, PlanInProgress, PlanOutcome } from "../core/plans/packed.js";
import type { ClaimedJob } from "../store/claims.js";
import { finishPlan, isOwnerStarved, writeImprovedMs, writeSolution } from "../store/plans/statements.js";
import { PLANS } from "../store/tables.js";
import { failureAfter, failureBefore } from "./attempts.js";
import type { WorkerContext } from "./context.js";
import { retryDuringOutage, underLease } from "./lease.js";
import { requestOf } from "./log-fields.js";

type ClaimedPlan = ClaimedJob & PlanInProgress;

/** A heartbeat is how the worker learns of `stopPlan` and of a deletion. */
const HEARTBEAT_MS = 500;

/** Brings a claimed plan to a final state, or leaves it with its best paths for another attempt. */
export function settlePlan(context: WorkerContext, plan: ClaimedPlan): Promise<void> {
  const { source, planPool, log, metrics, settings, onStoreError } = context;
  /** The best paths, until they have been stored. */
  let unsaved: PackedSolution | null = null;
  let improvingSince = plan.paths === null ? undefined : performance.now();
  let turnEndsAt = performance.now() + settings.planTurnMs;

  // Calls that arrive during a write share the next, so a slow database gets only the latest paths.
  const save = batched<undefined, undefined>(async (calls) => {
    const solution = unsaved;
    if (solution !== null) await writeSolution(source, plan, solution);
    if (unsaved === solution) unsaved = null;
    if (improvingSince !== undefined) {
      const improvedMs = plan.improvedMs + Math.round(performance.now() - improvingSince);
      await writeImprovedMs(source, plan, Math.min(improvedMs, plan.improveMs));
    }
    return calls;
  }).bind(null, undefined);

  function onProgress(solution: PackedSolution): void {
    // A report can arrive after the result, which is better.
    if (solution.sumOfCosts < (unsaved?.sumOfCosts ?? Infinity)) unsaved = solution;
    if (improvingSince !== undefined) return;
    improvingSince = performance.now();
    // The first paths do not wait for a heartbeat.
    save().catch(onStoreError);
  }

  /** Null if it needs another attempt. */
  async function solve(signal: AbortSignal): Promise<PlanOutcome | null> {
    const endTimer = metrics.planSolves.startTimer();
    const task = { plan, megabytes: settings.planMegabytes };
    const options = { owner: plan.owner, extraMs: plan.timeLimitMs + plan.improveMs, onProgress };
    try {
      const { solution, ...outcome } = await planPool.run("large", "runPlan", task, signal, options);
      unsaved = solution;
      return outcome;
    } catch (error) {
      await save().catch(onStoreError);
      signal.throwIfAborted();
      log.warn({ planId: plan.id, attempt: plan.attempts, ...requestOf(plan), error }, "a solve failed");
      return failed(failureAfter(plan, error, settings));
    } finally {
      endTimer();
      turnEndsAt = Infinity;
    }
  }

  async function finish(outcome: PlanOutcome): Promise<void> {
    await save();
    const settled = await finishPlan(source, plan, outcome);
    if (settled === undefined) return;
    const { state, sumOfCosts, lowerBound } = settled;
    metrics.plans.outcomes.inc({ state });
    log.info({ planId: plan.id, state, sumOfCosts, lowerBound, ...requestOf(plan) }, "plan settled");
  }

  return underLease(context, PLANS, [plan], {
    heartbeatMs: HEARTBEAT_MS,
    async onHeartbeat() {
      await save();
      // A search for the first paths cannot be continued, so it is never interrupted.
      if (improvingSince === undefined || performance.now() < turnEndsAt) return false;
      turnEndsAt = performance.now() + settings.planTurnMs;
      // An idle worker would have claimed a plan that has waited for two sweeps.
      return isOwnerStarved(source, 2 * settings.sweepMs);
    },
    async run(signal) {
      const outcome = failed(failureBefore(plan, settings)) ?? (await solve(signal));
      if (outcome === null) return [plan];
      await retryDuringOutage(context, () => finish(outcome));
      return [];
    },
  });
}

function failed(failure: string | null): PlanOutcome | null {
  return failure === null ? null : { state: "FAILED", failure, lowerBound: null };
}
