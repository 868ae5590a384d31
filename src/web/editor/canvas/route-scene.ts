// The scenes of the views about one route: Paths, Distance, Flow and Search.
import { useMemo } from "react";
import { type Board, contains, moveCost, squareAt, WALL } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import type { Point } from "../../../core/point.js";
import { smoothPath } from "../../../core/queries/index.js";
import { graphOf, pathToRoot } from "../answers/field.js";
import { describeOutcome, describeProgress, describeRecording, describeTrace, pending } from "../answers/headline.js";
import { closes, eventAt, eventsOf, pathToEvent } from "../answers/recording.js";
import type { Answers } from "../answers/use-answers.js";
import { useDelayed } from "../answers/use-delayed.js";
import { useEditor } from "../model/state.js";
import { formatCost } from "../model/words.js";
import type { Path } from "../service/answers.js";
import type { Overlay, ViewScene } from "./scene.js";

/** A larger board takes long enough to solve that its path is marked as out of date with no delay. */
const QUICK_BOARD = 250_000;
const NO_PATH: Path = [];

export function useRouteScene(board: Board, answers: Answers, pointed: Point | null): ViewScene {
  const overlay = useOverlay(answers);
  const stored = useStoredPath(board, answers);
  const own = answers.view === "search" ? showSearch(answers, overlay) : showTrace(overlay, pointed);
  // The page computes these paths itself, so they can be behind the board, or ahead of the service.
  const isFinal = answers.isCurrent && (overlay === null || overlay.board === board);
  return {
    overlay,
    aboutPointed: overlay && pointed && describeInOverlay(overlay, pointed),
    ...(own === null ? stored : { ...own, headline: { ...own.headline, isFinal: own.headline.isFinal && isFinal } }),
  };
}

function useOverlay({ view, field, recording, showsLevels, playback: { step } }: Answers): Overlay | null {
  return useMemo((): Overlay | null => {
    if (recording !== null) return { kind: "recording", board: recording.board, recording: recording.value, step };
    if (field === null) return null;
    const computed = { board: field.board, field: field.value };
    if (showsLevels) return { kind: "levels", ...computed, step, stepCost: moveCost(field.board) ?? 1 };
    return { kind: view === "distance" || view === "flow" ? view : "reach", ...computed };
  }, [field, recording, view, showsLevels, step]);
}

/** The service's path, or with no route the closest one. */
function useStoredPath(board: Board, answers: Answers): ViewScene {
  const { view, outcome, isCurrent, hasNoRoute } = answers;
  const isSmoothed = useEditor((state) => state.isSmoothed) && view === "path" && !hasNoRoute;
  const newest = hasNoRoute ? (answers.closestPath.value ?? NO_PATH) : answers.pages.path;
  // An out-of-date path may lie off a board that has shrunk.
  const path = useMemo(() => (newest.every((point) => contains(board, point)) ? newest : NO_PATH), [newest, board]);
  const smoothed = useMemo(() => (isSmoothed ? smoothPath(graphOf(board), path) : null), [isSmoothed, board, path]);
  const oldVersion = isCurrent ? null : (outcome?.version ?? null);
  const isOld =
    useDelayed(oldVersion, oldVersion === null || board.width * board.height > QUICK_BOARD) === outcome?.version;
  const outOfDate = isOld && path.length > 0 ? "path" : null;
  return { headline: describeOutcome(board, answers), path, smoothed, fallsShort: hasNoRoute, outOfDate };
}

/** Null at the end of a search by levels, which shows the stored path. */
function showSearch({ showsLevels, playback: { step, lastStep } }: Answers, overlay: Overlay | null): ViewScene | null {
  if (showsLevels) return step === lastStep ? null : { headline: describeProgress("BFS", step, NO_PATH) };
  if (overlay?.kind !== "recording") return { headline: pending("Searching…") };
  const { board, recording } = overlay;
  if (step === lastStep) return { headline: describeRecording(board, recording), path: recording.path };
  const trace = pathToEvent(board, recording, eventsOf(recording, step)[0]);
  return { headline: describeProgress(recording.algorithm, step, trace), trace };
}

/** Null unless a square with a path is pointed at in Distance or Flow. */
function showTrace(overlay: Overlay | null, pointed: Point | null): ViewScene | null {
  if (pointed === null || (overlay?.kind !== "distance" && overlay?.kind !== "flow")) return null;
  const { board, field, kind } = overlay;
  const trace = pathToRoot(board, field, pointed);
  if (trace.length < 2) return null;
  if (kind === "distance") trace.reverse();
  return { headline: describeTrace(board, kind, trace, field.costs[graphOf(board).squareAt(pointed)]), trace };
}

function describeInOverlay(overlay: Overlay, point: Point): string {
  const { board } = overlay;
  const square = graphOf(board).squareAt(point);
  if (squareAt(board, point) !== WALL && !graphOf(board).isOpen(square)) return "the agent does not fit";
  if (overlay.kind === "recording") {
    const { recording, step } = overlay;
    const event = eventAt(recording, square, step);
    if (event < 0) return "not reached";
    const [g, h] = [recording.g[event], recording.h[event]];
    return `in the ${closes(recording, event) ? "closed" : "open"} set, g ${formatCost(g)}, h ${formatCost(h)}, f ${formatCost(g + h)}`;
  }
  const cost = overlay.field.costs[square];
  if (cost === Infinity) return overlay.kind === "flow" ? "no path to a target" : "not reached";
  const steps = pathToRoot(board, overlay.field, point).length - 1;
  return `${countOf(steps, "step")} ${overlay.kind === "flow" ? "to a target" : "from the start"}${cost === steps ? "" : `, cost ${formatCost(cost)}`}`;
}
