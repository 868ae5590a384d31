import { useCallback, useEffect, useState } from "react";
import type { Board } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { type Subject, useAnswer } from "../answers/use-answer.js";
import { useEditor } from "../model/state.js";
import { fetchTour, type Path } from "../service/answers.js";

/** A tour of the targets that can be visited. */
export interface BoardTour {
  /** The board's targets when the tour was asked for. */
  readonly targets: readonly Point[];
  readonly returns: boolean;
  /** In the order of their visits. Empty if there is no tour. */
  readonly stops: readonly Point[];
  readonly unreachable: readonly Point[];
  readonly path: Path;
  readonly cost: number;
  readonly isOptimal: boolean;
}

export interface TourAnswer {
  /** After an edit it is the earlier tour, until the next one arrives. */
  readonly tour: BoardTour | null;
  readonly isCurrent: boolean;
  readonly error: string | null;
}

let shown: BoardTour | null = null;

/** The tour on the screen, if it is of the board as it is now. */
export function currentTour(): BoardTour | null {
  return shown;
}

/** Asks nothing while `subject` is null. */
export function useTour(subject: Subject | null, { start, targets }: Board): TourAnswer {
  const returns = useEditor((state) => state.tourReturns);
  const ask = useCallback(
    async (id: string, version: number, signal: AbortSignal): Promise<BoardTour | null> => {
      const end = returns ? start : null;
      const whole = await fetchTour(id, version, { end }, signal);
      if (whole === null) return null;
      const skipped = new Set(whole.unreachable);
      const stops = targets.filter((_, index) => !skipped.has(index));
      const isPart = skipped.size > 0 && stops.length > 0;
      const tour = isPart ? await fetchTour(id, version, { end, stops }, signal) : whole;
      if (tour === null) return null;
      return {
        targets,
        returns,
        stops: tour.order.map((index) => stops[index]),
        unreachable: whole.unreachable.map((index) => targets[index]),
        path: tour.path,
        cost: tour.cost ?? 0,
        isOptimal: tour.optimal,
      };
    },
    [start, targets, returns],
  );
  const { value, error } = useAnswer(subject, ask);
  useEffect(() => {
    shown = value;
    return () => void (shown = null);
  }, [value]);
  const [last, setLast] = useState(value);
  if ((value !== null || error !== null) && last !== value) setLast(value);
  return { tour: last, isCurrent: value !== null, error };
}
