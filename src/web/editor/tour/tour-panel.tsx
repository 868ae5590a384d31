import type { ReactNode } from "react";
import type { Board } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint, type Point } from "../../../core/point.js";
import type { Answers } from "../answers/use-answers.js";
import { Checkbox } from "../controls.js";
import { useEditor } from "../model/state.js";
import type { BoardTour } from "./use-tour.js";

const MOST_NAMED = 8;

export function TourPanel({ board, answers }: { board: Board; answers: Answers }): ReactNode {
  const { tour, error } = answers.tour;
  const returns = useEditor((state) => state.tourReturns);
  return (
    <>
      <Checkbox
        label="Return to the start"
        checked={returns}
        onChange={(tourReturns) => useEditor.setState({ tourReturns })}
      />
      {error !== null && <p className="hint caution">{error}</p>}
      {tour !== null && tour.unreachable.length > 0 && <p className="hint caution">{describeUnreachable(tour)}</p>}
      {board.targets.length === 1 ? (
        <p className="hint">A tour visits every target. Add more with the Target tool.</p>
      ) : (
        tour !== null && <Order tour={tour} />
      )}
      {(board.maxSteps ?? board.maxCost) !== null && (
        <p className="hint">The board’s limit does not apply to a tour.</p>
      )}
    </>
  );
}

function Order({ tour: { targets, stops, unreachable, isOptimal } }: { tour: BoardTour }): ReactNode {
  if (unreachable.length === targets.length) return null;
  if (stops.length === 0) return <p className="hint caution">One-way moves rule out every order of the targets.</p>;
  return (
    <>
      <p className="hint">
        {isOptimal
          ? "This order is proved to be the best."
          : "This is the best order found. There are too many targets to prove that none is better."}
      </p>
      <details>
        <summary>The order</summary>
        <ol className="stops">
          {stops.map((stop, index) => (
            <li key={index}>{nameOf(stop)}</li>
          ))}
        </ol>
      </details>
    </>
  );
}

function nameOf(square: Point): string {
  return formatPoint(square).replace(" ", "\u00a0");
}

function describeUnreachable({ unreachable, returns }: BoardTour): string {
  const more = unreachable.length - MOST_NAMED;
  const names =
    unreachable.slice(0, MOST_NAMED).map(nameOf).join(", ") + (more > 0 ? ` and ${formatCount(more)} more` : "");
  return `There is no route ${returns ? "to and back from" : "to"} ${countOf(unreachable.length, "target")}, marked ×: ${names}.`;
}
