import { type Board, contains } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { formatCount } from "../../../core/limits.js";
import { type Point, samePoint } from "../../../core/point.js";
import { endRadius } from "../../../formats/marks/ends.js";
import { markBadge } from "../../../formats/marks/shapes.js";
import { type Headline, pending, settled } from "../answers/headline.js";
import { useDelayed } from "../answers/use-delayed.js";
import { samePath } from "../answers/use-path-pages.js";
import type { ViewScene } from "../canvas/scene.js";
import { useEditor } from "../model/state.js";
import { describeLength } from "../model/words.js";
import type { BoardTour, TourAnswer } from "./use-tour.js";

export function useTourScene(board: Board, answer: TourAnswer, pointed: Point | null): ViewScene {
  const { tour, isCurrent, error } = answer;
  const isSaved = useEditor((state) => state.version !== null);
  const isOld = useDelayed(isCurrent ? null : "old", isCurrent) !== null;
  if (error !== null) return { headline: settled("FAILED", "The tour could not be computed") };
  const waiting = { ...pending("Finding the tour…"), awaitsSolver: !isSaved };
  // An out-of-date tour may lie off a board that has shrunk.
  if (tour === null || !(isCurrent || tour.path.every((point) => contains(board, point)))) return { headline: waiting };

  // Until the next tour arrives, a target that has moved has no number, and is drawn as in the other views.
  const { stops, unreachable, path } = tour;
  const hasSameTargets = samePath(tour.targets, board.targets);
  return {
    headline: isCurrent ? describeTour(tour) : waiting,
    path,
    stops: hasSameTargets ? stops : [],
    outOfDate: isOld && path.length > 0 ? "tour" : null,
    aboutPointed: pointed && isCurrent ? describeStop(tour, pointed) : null,
    markOver: (frame) =>
      (hasSameTargets ? unreachable : []).flatMap((target) => {
        const badge = { text: "×", colour: frame.colours.label, isSquare: true };
        return markBadge(frame, frame.pixelOf(target), endRadius(frame.scale), badge);
      }),
  };
}

function describeTour({ stops, unreachable, path, cost, returns }: BoardTour): Headline {
  if (stops.length === 0) return settled("UNREACHABLE", "No tour");
  const all = countOf(stops.length + unreachable.length, "target");
  const visited = unreachable.length === 0 ? all : `${formatCount(stops.length)} of ${all}`;
  const text = `${visited}${returns ? " and back" : ""} in ${describeLength(path.length - 1, cost)}`;
  return settled(unreachable.length === 0 ? "SOLVED" : "TOO_FAR", text);
}

function describeStop({ stops, unreachable }: BoardTour, point: Point): string | null {
  if (unreachable.some((target) => samePoint(target, point))) return "left out of the tour";
  const index = stops.findIndex((stop) => samePoint(stop, point));
  return index < 0 ? null : `stop ${formatCount(index + 1)} of ${formatCount(stops.length)}`;
}
