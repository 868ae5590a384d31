// A plan as the service stores it and sends it between threads. compute/plans/packing.ts converts the bytes.
import type { Size } from "../board/board.js";

export type PlanState = "PENDING" | "IMPROVING" | "SOLVED" | "UNREACHABLE" | "GAVE_UP" | "FAILED";

/** A checked question, which never changes. */
export interface PackedPlan extends Size {
  /** The board's map under the plan's profile. */
  readonly map: Uint8Array;
  readonly agentCount: number;
  readonly agents: Uint8Array;
  readonly avoid: Uint8Array;
  readonly timeLimitMs: number;
  readonly improveMs: number;
  readonly seed: number;
}

/** A valid path for every agent. */
export interface PackedSolution {
  readonly paths: Uint8Array;
  readonly sumOfCosts: number;
  readonly makespan: number;
  readonly lowerBound: number | null;
}

/** How the work on a plan ended. */
export interface PlanOutcome {
  readonly state: Exclude<PlanState, "PENDING" | "IMPROVING">;
  readonly failure: string | null;
  readonly lowerBound: number | null;
}

/** A plan with the best paths that have been stored. */
export interface PlanInProgress extends PackedPlan {
  readonly paths: Uint8Array | null;
  /** How much of `improveMs` has been used. */
  readonly improvedMs: number;
}
