// The line above the panels. It describes the path that is drawn, which need not be the board's stored one.
import { type Board, hasEnds, moveCost } from "../../../core/board/board.js";
import type { SolveState } from "../../../core/board/packed.js";
import { countOf } from "../../../core/board/values.js";
import { hundredths } from "../../../core/graph/cost.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint } from "../../../core/point.js";
import { ALGORITHM_NAMES } from "../model/names.js";
import { describeLength, formatCost, formatHuge } from "../model/words.js";
import type { Path } from "../service/answers.js";
import type { Recording } from "./recording.js";
import type { Answers } from "./use-answers.js";
import { isSearchable } from "./use-task.js";

export interface Headline {
  /** It chooses the icon. */
  readonly state: SolveState | "NEUTRAL";
  readonly text: string;
  /** False while an answer that will replace it is on its way. */
  readonly isFinal: boolean;
  /** Whether it waits for the board to be saved and solved. */
  readonly awaitsSolver?: boolean;
}

export function settled(state: Headline["state"], text: string): Headline {
  return { state, text, isFinal: true };
}

export function pending(text: string): Headline {
  return { state: "PENDING", text, isFinal: false };
}

/** Shortest paths share their cost, but can differ in steps, so the steps are those of the page on show. */
export function describeOutcome(board: Board, { outcome, isCurrent, pathCount, pages }: Answers): Headline {
  if (!isCurrent || outcome === null || outcome.state === "PENDING") {
    return { ...pending("Solving…"), awaitsSolver: true };
  }
  const { state, failure, cost } = outcome;
  if (!hasEnds(board)) return settled("NEUTRAL", "A map without a start or a target");
  if (state === "FAILED") return settled(state, `The solver failed: ${failure}`);
  if (state !== "SOLVED") return settled(state, describeNoRoute(board, state));
  const length = describeLength(pages.path.length - 1, cost ?? 0);
  const count = pathCount.value;
  if (count === null) return { state, text: length, isFinal: pathCount.error !== null || !isSearchable(board) };
  return settled(
    state,
    `${length}, ${count === "1" ? "the only shortest path" : `one of ${formatHuge(count)} shortest paths`}`,
  );
}

function describeNoRoute(board: Board, state: "UNREACHABLE" | "TOO_FAR"): string {
  if (state === "UNREACHABLE") return "No route";
  const { maxSteps, maxCost } = board;
  const stepsRanOut = maxSteps !== null && (maxSteps * hundredths(moveCost(board) ?? 0)) / 100 <= (maxCost ?? Infinity);
  if (stepsRanOut) return `Gave up after ${countOf(maxSteps, "step")}`;
  return maxCost === null ? "Gave up" : `Gave up at a cost of ${formatCost(maxCost)}`;
}

/** A flow field ignores the board's limits, and so does BFS where moves differ in cost. */
function describePath({ maxSteps, maxCost }: Board, path: Path, cost: number): string {
  const steps = path.length - 1;
  const limit = steps > (maxSteps ?? Infinity) ? "step" : cost > (maxCost ?? Infinity) ? "cost" : null;
  return describeLength(steps, cost) + (limit === null ? "" : `, over the ${limit} limit`);
}

/** The path of the square that is pointed at: from the start, or in a flow field to a target. */
export function describeTrace(board: Board, kind: "distance" | "flow", path: Path, cost: number): Headline {
  const square = kind === "flow" ? `From ${formatPoint(path[0])}` : `To ${formatPoint(path[path.length - 1])}`;
  return settled("NEUTRAL", `${square}: ${describePath(board, path, cost)}`);
}

/** `trace` leads to the square that the search is expanding. */
export function describeProgress(algorithm: Recording["algorithm"], step: number, trace: Path): Headline {
  const name = ALGORITHM_NAMES[algorithm];
  if (step === 0) return settled("NEUTRAL", `${name} is at the start`);
  if (trace.length === 0) return settled("NEUTRAL", `${name} has searched ${countOf(step, "step")} from the start`);
  const square = formatPoint(trace[trace.length - 1]);
  return settled("NEUTRAL", `${name} expands ${square}, ${countOf(trace.length - 1, "step")} from the start`);
}

export function describeRecording(board: Board, recording: Recording): Headline {
  const { algorithm, state, path, cost, isComplete, expansions } = recording;
  const name = ALGORITHM_NAMES[algorithm];
  if (!isComplete) return settled(state, `${name} is not recorded beyond step ${formatCount(expansions.length - 1)}`);
  return settled(
    state,
    `${name}: ${state === "SOLVED" ? describePath(board, path, cost ?? 0) : describeNoRoute(board, state)}`,
  );
}
