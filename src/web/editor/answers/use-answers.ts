import { useEffect, useMemo } from "react";
import { type Board, moveCost } from "../../../core/board/board.js";
import { chooseView, useEditor, type View } from "../model/state.js";
import { fetchClosestPath, fetchPathCount, fetchSearchSteps, type Path, type StepCounts } from "../service/answers.js";
import type { Outcome } from "../service/watch.js";
import { type TourAnswer, useTour } from "../tour/use-tour.js";
import type { Field } from "./field.js";
import type { Comparison, Recording } from "./recording.js";
import { type Answer, useAnswer } from "./use-answer.js";
import { type PathPages, usePathPages } from "./use-path-pages.js";
import { type Playback, usePlayback } from "./use-playback.js";
import { type Computed, isSearchable, isTooLarge, useTask } from "./use-task.js";

const SMALL_BOARD = 10_000;
const DELAY_MS = 400;
const NO_PATH: Path = [];

/** All that is known about the open board, beyond the board itself. */
export interface Answers {
  /** The chosen view, or the path if the board cannot have it. */
  readonly view: View;
  /** The newest outcome, and whether it is about the board on the screen. */
  readonly outcome: Outcome | null;
  readonly isCurrent: boolean;
  readonly hasNoRoute: boolean;
  readonly pathCount: Answer<string>;
  readonly pages: PathPages;
  readonly closestPath: Answer<Path>;
  /** In the Flow view it leads to the targets. Otherwise it is from the start. */
  readonly field: Computed<Field> | null;
  /** The Search view shows either the levels of the breadth-first search, which are in `field`, or a recording. */
  readonly showsLevels: boolean;
  readonly levels: Answer<StepCounts[]>;
  readonly recording: Computed<Recording> | null;
  readonly comparison: Comparison | null;
  readonly playback: Playback;
  readonly tour: TourAnswer;
}

/** Agents bring their own starts and targets. */
export function canShow(board: Board, view: View): boolean {
  return view === "path" || (view === "agents" ? !isTooLarge(board) : isSearchable(board));
}

/** Asks only for what the current view shows. */
export function useAnswers(id: string, board: Board): Answers {
  const outcome = useEditor((state) => state.outcome);
  const version = useEditor((state) => state.version);
  const algorithm = useEditor((state) => state.algorithm);
  const byLevels = useEditor((state) => state.byLevels);
  const searchable = isSearchable(board);
  const chosen = useEditor((state) => state.view);
  const view = canShow(board, chosen) ? chosen : "path";
  // The tools follow the chosen view.
  useEffect(() => {
    if (view !== chosen) chooseView(view);
  }, [view, chosen]);

  const isCurrent = outcome?.version === version;
  const hasNoRoute = outcome?.state === "UNREACHABLE" || outcome?.state === "TOO_FAR";
  const showsLevels = view === "search" && algorithm === "BFS" && byLevels && moveCost(board) !== null;
  const delayMs = board.width * board.height > SMALL_BOARD ? DELAY_MS : 0;
  const subject = useMemo(
    () => (version !== null && searchable ? { id, version, delayMs } : null),
    [id, version, searchable, delayMs],
  );
  const solved = isCurrent && outcome.state === "SOLVED" ? subject : null;

  const needsDistances = view === "distance" || showsLevels || (view === "path" && hasNoRoute && searchable);
  const flowTask = view === "flow" && !board.turnCost ? "flow" : null;
  const pathCount = useAnswer(view === "tour" || view === "agents" ? null : solved, fetchPathCount);
  const levels = useAnswer(showsLevels ? subject : null, fetchSearchSteps);
  const field = useTask(needsDistances ? "distances" : flowTask, board);
  const recording = useTask(view === "search" && !showsLevels ? algorithm : null, board);
  // Tasks run in this order, and the comparison takes longest.
  const comparison = useTask(view === "search" ? "comparison" : null, board)?.value ?? null;
  const lastStep = recording === null ? (levels.value?.length ?? null) : recording.value.expansions.length - 1;
  return {
    view,
    outcome,
    isCurrent,
    hasNoRoute,
    pathCount,
    pages: usePathPages(solved, outcome?.path ?? NO_PATH, pathCount.value),
    closestPath: useAnswer(isCurrent && hasNoRoute ? subject : null, fetchClosestPath),
    field,
    showsLevels,
    levels,
    recording,
    comparison,
    playback: usePlayback(view === "search" ? (showsLevels ? "levels" : algorithm) : null, lastStep),
    tour: useTour(view === "tour" ? subject : null, board),
  };
}
