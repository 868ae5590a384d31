import { useMemo } from "react";
import { moveCost, type Board } from "../../../core/board/board.js";
import { useEditor } from "../model/state.js";
import { fetchClosestPath, fetchPathCount, fetchSearchSteps, type Path, type StepCounts } from "../service/answers.js";
import type { Outcome } from "../service/watch.js";
import type { Field } from "./field.js";
import { useAnswer, type Answer } from "./use-answer.js";
import { isSearchable, useField } from "./use-field.js";
import { usePathPages, type PathPages } from "./use-path-pages.js";
import { usePlayback, type Playback } from "./use-playback.js";

const SMALL_BOARD = 10_000;
const PATIENCE_MS = 400;
const NO_PATH: Path = [];

/** All that is known about the open board, beyond the board itself. */
export interface Findings {
  /** The newest outcome, and whether it is about the board on the screen. */
  readonly outcome: Outcome | null;
  readonly isCurrent: boolean;
  readonly hasNoRoute: boolean;
  readonly pathCount: Answer<string>;
  readonly pages: PathPages;
  readonly closestPath: Answer<Path>;
  readonly field: Field | null;
  /** Whether the search is on the screen. */
  readonly isSearching: boolean;
  readonly searchSteps: Answer<StepCounts[]>;
  readonly playback: Playback;
}

/** Asks only for what the current view shows. */
export function useFindings(id: string, board: Board): Findings {
  const outcome = useEditor((state) => state.outcome);
  const version = useEditor((state) => state.version);
  const view = useEditor((state) => state.view);

  const isCurrent = outcome?.version === version;
  const hasNoRoute = outcome?.state === "UNREACHABLE" || outcome?.state === "TOO_FAR";
  const searchable = isSearchable(board);
  const isSearching = view === "search" && searchable && moveCost(board) !== null;
  const patienceMs = board.width * board.height > SMALL_BOARD ? PATIENCE_MS : 0;
  const subject = useMemo(
    () => (version !== null && searchable ? { id, version, patienceMs } : null),
    [id, version, searchable, patienceMs],
  );
  const solved = isCurrent && outcome.state === "SOLVED" ? subject : null;

  const pathCount = useAnswer(solved, fetchPathCount);
  const searchSteps = useAnswer(isSearching ? subject : null, fetchSearchSteps);
  return {
    outcome,
    isCurrent,
    hasNoRoute,
    pathCount,
    pages: usePathPages(solved, outcome?.path ?? NO_PATH, pathCount.value),
    closestPath: useAnswer(isCurrent && hasNoRoute ? subject : null, fetchClosestPath),
    field: useField(board, view === "distance" || isSearching || hasNoRoute),
    isSearching,
    searchSteps,
    playback: usePlayback(searchSteps.value?.length ?? null),
  };
}
