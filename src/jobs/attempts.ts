// When a job has failed for good. Each function returns its `failure`, or null if it may be tried.
import { PathboardError } from "../core/errors.js";
import type { Claim } from "../store/claims.js";
import type { WorkerSettings } from "./context.js";

function gaveUp(attempts: number, reason: string): string {
  return `gave up after ${attempts} ${attempts === 1 ? "attempt" : "attempts"}: ${reason}`;
}

/** For a job that has just been claimed. */
export function failureBefore({ attempts }: Claim, { maxAttempts }: WorkerSettings): string | null {
  return attempts > maxAttempts ? gaveUp(maxAttempts, "the worker stopped during the solve") : null;
}

/** A solve that passed its deadline or a limit would do the same again. Only a crash is worth a retry. */
export function failureAfter({ attempts }: Claim, error: unknown, { maxAttempts }: WorkerSettings): string | null {
  if (error instanceof PathboardError) return gaveUp(attempts, error.message);
  return attempts >= maxAttempts ? gaveUp(attempts, "the solve ended its thread") : null;
}
