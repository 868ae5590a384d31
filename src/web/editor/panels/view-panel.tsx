import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { type Board, hasEnds } from "../../../core/board/board.js";
import { countOf } from "../../../core/board/values.js";
import { formatPoint } from "../../../core/point.js";
import { canSmooth, smoothPath } from "../../../core/queries/index.js";
import { AgentsPanel } from "../agents/agents-panel.js";
import { graphOf } from "../answers/field.js";
import { type Answers, canShow } from "../answers/use-answers.js";
import { isSearchable } from "../answers/use-task.js";
import { distance } from "../canvas/camera.js";
import { rampGradient } from "../canvas/theme.js";
import { Checkbox, IconButton, PointingHint } from "../controls.js";
import { chooseView, useEditor, type View, VIEWS } from "../model/state.js";
import { formatCost, formatHuge } from "../model/words.js";
import type { Path } from "../service/answers.js";
import { useShortcuts } from "../shortcuts.js";
import { TourPanel } from "../tour/tour-panel.js";
import { SearchPanel } from "./search-panel.js";

interface Props {
  readonly board: Board;
  readonly answers: Answers;
}

const PANELS: Record<View, readonly [name: string, Panel: (props: Props) => ReactNode]> = {
  path: ["Paths", PathsPanel],
  distance: ["Distance", Distance],
  flow: ["Flow", Flow],
  search: ["Search", SearchPanel],
  tour: ["Tour", TourPanel],
  agents: ["Agents", AgentsPanel],
};

export function ViewPanel({ board, answers }: Props): ReactNode {
  const possible = VIEWS.filter((view) => canShow(board, view));
  useShortcuts({ v: () => chooseView(possible[(possible.indexOf(useEditor.getState().view) + 1) % possible.length]) });
  const [, Panel] = PANELS[answers.view];
  return (
    <section className="view" aria-label="View">
      <div className="segments">
        {VIEWS.map((view) => (
          <button
            key={view}
            type="button"
            className="quiet"
            aria-pressed={view === answers.view}
            disabled={!possible.includes(view)}
            onClick={() => chooseView(view)}
          >
            {PANELS[view][0]}
          </button>
        ))}
      </div>
      <Panel board={board} answers={answers} />
    </section>
  );
}

function PathsPanel(props: Props): ReactNode {
  if (isSearchable(props.board)) return props.answers.hasNoRoute ? <NoRoute {...props} /> : <Paths {...props} />;
  return (
    <p className="hint">
      {hasEnds(props.board)
        ? "This board has too many squares to search them all, so only its path is shown."
        : "These views need a start and a target. Agents bring their own."}
    </p>
  );
}

function Paths({ board, answers: { pages, pathCount, isCurrent } }: Props): ReactNode {
  const drawsWalls = useEditor((state) => state.tool === "wall");
  const [back, forward] = [() => pages.turn(-1), () => pages.turn(1)];
  useShortcuts({ "[": back, "]": forward });
  return (
    <>
      <div className="pager">
        <IconButton
          icon={ChevronLeft}
          label="Previous path"
          keys="["
          aria-disabled={pages.index === 0}
          onClick={back}
        />
        <span aria-live="polite">
          Path {pages.index + 1}
          {pathCount.value !== null && ` of ${formatHuge(pathCount.value)}`}
        </span>
        <IconButton icon={ChevronRight} label="Next path" keys="]" aria-disabled={!pages.hasNext} onClick={forward} />
      </div>
      <Smoothing board={board} path={isCurrent ? pages.path : null} />
      <p className="hint">{pathCount.error ?? (drawsWalls && "Drag to draw walls, or to move S and E.")}</p>
    </>
  );
}

function Smoothing({ board, path }: { board: Board; path: Path | null }): ReactNode {
  const isSmoothed = useEditor((state) => state.isSmoothed);
  const summary = useMemo(() => {
    if (!isSmoothed) return null;
    if (!canSmooth(graphOf(board))) {
      return "Smoothing needs four-way or eight-way steps, with no terrain, one-way squares, links, wrap or turn cost.";
    }
    const points = path && smoothPath(graphOf(board), path);
    if (points === null || points.length === 0) return "…";
    const length = points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);
    return `${countOf(points.length - 1, "straight line")}, ${formatCost(length)} squares long.`;
  }, [isSmoothed, board, path]);
  return (
    <>
      <Checkbox
        label="Smooth the path"
        checked={isSmoothed}
        onChange={(isSmoothed) => useEditor.setState({ isSmoothed })}
      />
      {summary && <p className="hint">{summary}</p>}
    </>
  );
}

function NoRoute({ answers: { field, closestPath, outcome } }: Props): ReactNode {
  const end = closestPath.value?.at(-1);
  const steps = (closestPath.value?.length ?? 1) - 1;
  return (
    <p className="hint">
      {field && `The start can reach ${countOf(field.value.reached, "square")}`}
      {field && (outcome?.state === "TOO_FAR" ? " within the limit. " : ". ")}
      {end &&
        steps > 0 &&
        `The dashed path comes closest: ${countOf(steps, "step")}, to ${formatPoint(end).replace(" ", "\u00a0")}.`}
      {end && steps === 0 && "None is closer to a target than the start itself."}
      {closestPath.error}
    </p>
  );
}

function Ramp({ field }: Pick<Answers, "field">): ReactNode {
  return (
    <div className="ramp">
      0<span style={{ background: rampGradient() }} />
      {field ? formatCost(field.value.highestCost) : "…"}
    </div>
  );
}

function Distance({ answers: { field } }: Props): ReactNode {
  return (
    <>
      <Ramp field={field} />
      <p className="hint">
        {field && `The start can reach ${countOf(field.value.reached, "square")}. `}
        <PointingHint>to see its cost and its path</PointingHint>
      </p>
    </>
  );
}

function Flow({ board, answers: { field } }: Props): ReactNode {
  if (board.turnCost) {
    return (
      <p className="hint">
        There is no flow field under a turn cost, because the best move from a square then depends on the heading.
      </p>
    );
  }
  return (
    <>
      <Ramp field={field} />
      <p className="hint">
        Each arrow is the next move towards the cheapest target. <PointingHint>to follow the arrows</PointingHint>
      </p>
    </>
  );
}
