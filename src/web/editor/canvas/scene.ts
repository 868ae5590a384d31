// What the canvas shows, worked out from the board and its answers.
import { useMemo } from "react";
import { type Board, contains, moveCost } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { smoothPath } from "../../../core/queries/index.js";
import { type Field, graphOf, pathToRoot } from "../answers/field.js";
import { eventsOf, pathToEvent, type Recording } from "../answers/recording.js";
import type { Answers } from "../answers/use-answers.js";
import { useDelayed } from "../answers/use-delayed.js";
import { useEditor } from "../model/state.js";
import type { Path } from "../service/answers.js";

/** A larger board takes long enough to solve that its path is marked as out of date with no delay. */
const QUICK_BOARD = 250_000;
const NO_PATH: Path = [];

/** What colours the squares. `board` is the version that it was computed for. */
export type Overlay = { readonly board: Board } & (
  | { readonly kind: "distance" | "flow" | "reach"; readonly field: Field }
  | { readonly kind: "levels"; readonly field: Field; readonly step: number; readonly stepCost: number }
  | { readonly kind: "recording"; readonly recording: Recording; readonly step: number }
);

export interface Scene {
  readonly board: Board;
  readonly overlay: Overlay | null;
  readonly path: Path;
  /** Whether `path` only comes as near to a target as it can. */
  readonly fallsShort: boolean;
  /** Whether `path` belongs to an earlier version of the board. */
  readonly isOutOfDate: boolean;
  readonly smoothed: Path | null;
  readonly pointed: Point | null;
  /** The path of the square that is pointed at, or that the search is expanding. */
  readonly trace: Path;
  readonly linkStart: Point | null;
}

export function useScene(board: Board, answers: Answers, pointed: Point | null): Scene {
  const { view, outcome, isCurrent, hasNoRoute, field, recording, showsLevels, playback } = answers;
  const { step } = playback;
  const linkStart = useEditor((state) => state.linkStart);
  const isSmoothed = useEditor((state) => state.isSmoothed) && view === "path" && !hasNoRoute;
  const overlay = useMemo((): Overlay | null => {
    if (recording !== null) return { kind: "recording", board: recording.board, recording: recording.value, step };
    if (field === null) return null;
    const computed = { board: field.board, field: field.value };
    if (showsLevels) return { kind: "levels", ...computed, step, stepCost: moveCost(field.board) ?? 1 };
    return { kind: view === "distance" || view === "flow" ? view : "reach", ...computed };
  }, [field, recording, view, showsLevels, step]);

  const newest = hasNoRoute ? (answers.closestPath.value ?? NO_PATH) : answers.pages.path;
  // An out-of-date path may lie off a board that has shrunk.
  const stored = useMemo(() => (newest.every((point) => contains(board, point)) ? newest : NO_PATH), [newest, board]);
  const smoothed = useMemo(() => (isSmoothed ? smoothPath(graphOf(board), stored) : null), [isSmoothed, board, stored]);
  const oldVersion = isCurrent ? null : (outcome?.version ?? null);
  const isOld =
    useDelayed(oldVersion, oldVersion === null || board.width * board.height > QUICK_BOARD) === outcome?.version;

  const isUnderWay = view === "search" && step !== playback.lastStep;
  const trace = overlay === null || (view === "search" && !isUnderWay) ? NO_PATH : traceOf(overlay, pointed);
  const path = isUnderWay || trace.length > 1 ? NO_PATH : (recording?.value.path ?? stored);
  const isOutOfDate = isOld && path === stored && path.length > 0;
  return {
    board,
    overlay,
    path,
    fallsShort: hasNoRoute && path === stored,
    isOutOfDate,
    smoothed,
    pointed,
    trace,
    linkStart,
  };
}

function traceOf(overlay: Overlay, pointed: Point | null): Path {
  const { board, kind } = overlay;
  if (kind === "recording") return pathToEvent(board, overlay.recording, eventsOf(overlay.recording, overlay.step)[0]);
  if (pointed === null || kind === "reach" || kind === "levels") return NO_PATH;
  const path = pathToRoot(board, overlay.field, pointed);
  return kind === "flow" ? path : path.reverse();
}
