import type { Board } from "./board.js";
import type { Point } from "../point.js";

/** A board as it is stored and sent between threads: whatever grows with the board is in bytes. */
export interface PackedBoard extends Omit<Board, "squares" | "targets" | "offsets" | "wrap" | "links"> {
  /** Null when every square is open. */
  readonly squares: Uint8Array | null;
  /** Null unless the movement is CUSTOM. */
  readonly customOffsets: readonly Point[] | null;
  /** Null for NONE. */
  readonly wrap: Board["wrap"] | null;
  /** Null when there are none. */
  readonly links: Uint8Array | null;
  readonly target: Point;
  /** The targets after the first, or null. */
  readonly otherTargets: Uint8Array | null;
}

export const SOLVE_STATES = ["PENDING", "SOLVED", "UNREACHABLE", "TOO_FAR", "FAILED"] as const;
export type SolveState = (typeof SOLVE_STATES)[number];

/** What a worker writes back. */
export interface Outcome {
  readonly state: Exclude<SolveState, "PENDING">;
  readonly failure: string | null;
  readonly steps: number | null;
  readonly cost: number | null;
  /** As `packMoves` writes them. */
  readonly moves: Uint8Array | null;
}

export function failedOutcome(failure: string): Outcome {
  return { state: "FAILED", failure, steps: null, cost: null, moves: null };
}
