import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Board } from "../../../core/board/board.js";
import { formatPoint } from "../../../core/point.js";
import { countOf } from "../../../core/board/values.js";
import { isSearchable } from "../answers/use-field.js";
import type { Findings } from "../answers/use-findings.js";
import { rampGradient } from "../canvas/theme.js";
import { IconButton } from "../controls.js";
import { useEditor, type View } from "../model/state.js";
import { formatCost, formatHuge } from "../model/words.js";
import { useShortcuts } from "../shortcuts.js";
import { SearchPanel } from "./search-panel.js";

const VIEWS: readonly [view: View, label: string][] = [
  ["path", "Paths"],
  ["distance", "Distance"],
  ["search", "Search"],
];

export function ViewPanel({ board, findings }: { board: Board; findings: Findings }): ReactNode {
  const chosen = useEditor((state) => state.view);
  useShortcuts({
    v: () => useEditor.setState({ view: VIEWS[(VIEWS.findIndex(([view]) => view === chosen) + 1) % VIEWS.length][0] }),
  });
  const Panel = {
    path: findings.hasNoRoute ? NoRoute : Paths,
    distance: Distance,
    flow: Distance,
    search: SearchPanel,
  }[chosen];
  return (
    <section className="view" aria-label="View">
      <div className="segments">
        {VIEWS.map(([view, label]) => (
          <button
            key={view}
            type="button"
            className="quiet"
            aria-pressed={view === chosen}
            onClick={() => useEditor.setState({ view })}
          >
            {label}
          </button>
        ))}
      </div>
      {isSearchable(board) ? (
        <Panel findings={findings} />
      ) : (
        <p className="hint">This board has too many squares to search them all, so only its path is shown.</p>
      )}
    </section>
  );
}

function Paths({ findings: { pages, pathCount } }: { findings: Findings }): ReactNode {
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
      <p className="hint">{pathCount.error ?? "Drag to draw walls, or to move S and E."}</p>
    </>
  );
}

function NoRoute({ findings: { field, closestPath, outcome } }: { findings: Findings }): ReactNode {
  const end = closestPath.value?.at(-1);
  const steps = (closestPath.value?.length ?? 1) - 1;
  return (
    <p className="hint">
      {field && `The start can reach ${countOf(field.reached, "square")}`}
      {field && (outcome?.state === "TOO_FAR" ? " within the limit. " : ". ")}
      {end &&
        steps > 0 &&
        `The dashed path comes closest: ${countOf(steps, "step")}, to ${formatPoint(end).replace(" ", "\u00a0")}.`}
      {end && steps === 0 && "None is closer to a target than the start itself."}
      {closestPath.error}
    </p>
  );
}

function Distance({ findings: { field } }: { findings: Findings }): ReactNode {
  return (
    <>
      <div className="ramp">
        0
        <span style={{ background: rampGradient() }} />
        {field ? formatCost(field.highestCost) : "…"}
      </div>
      <p className="hint">
        {field && `${countOf(field.reached, "square")} in reach. `}Point at one to trace it back to the start.
      </p>
    </>
  );
}
