import type { ReactNode } from "react";
import { type Board, moveCost } from "../../../core/board/board.js";
import { formatCount } from "../../../core/limits.js";
import { formatPoint } from "../../../core/point.js";
import type { TracedSearch } from "../../../core/queries/index.js";
import { type Comparison, eventsOf, MAX_EXPANSIONS, pointOfEvent, type Recording } from "../answers/recording.js";
import type { Answers } from "../answers/use-answers.js";
import type { Computed } from "../answers/use-task.js";
import { schemeColour } from "../canvas/theme.js";
import { Checkbox, PointingHint } from "../controls.js";
import { ALGORITHM_NAMES } from "../model/names.js";
import { useEditor } from "../model/state.js";
import { formatCost } from "../model/words.js";
import type { StepCounts } from "../service/answers.js";
import { Player } from "./player.js";

const ALGORITHMS = Object.keys(ALGORITHM_NAMES) as TracedSearch[];
const EXPLANATIONS: Record<TracedSearch, string> = {
  BFS: "BFS expands the oldest open square. It ignores costs, so g counts steps.",
  DIJKSTRA: "Dijkstra expands the open square with the lowest g, its cost from the start.",
  A_STAR:
    "A* expands the open square with the lowest f: its cost from the start, g, plus an estimate of the rest, h. Large squares show g and h under f.",
};
/** Each with the head that such a move has on the board, as an SVG path. */
const MOVE_RESULTS: readonly [result: keyof StepCounts, label: string, head: string][] = [
  ["frontier", "New frontier", "H22m-6-4 6 4-6 4"],
  ["offBoard", "Off the board", "H20m0-5v10"],
  ["blocked", "Blocked", "H18m-4-4 8 8m0-8-8 8"],
  ["visited", "Already visited", "H15a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0"],
];
const AT_THE_START: StepCounts = { frontier: 1, offBoard: 0, blocked: 0, visited: 0 };
const MOST_ROWS = 9;

export function SearchPanel({ board, answers }: { board: Board; answers: Answers }): ReactNode {
  const { showsLevels, levels, recording, playback } = answers;
  const algorithm = useEditor((state) => state.algorithm);
  const byLevels = useEditor((state) => state.byLevels);
  return (
    <>
      <SearchChoice summaries={answers.comparison} chosen={algorithm} />
      {algorithm === "BFS" && moveCost(board) !== null && (
        <Checkbox
          label="A whole level in each step"
          checked={byLevels}
          onChange={(byLevels) => useEditor.setState({ byLevels })}
        />
      )}
      <Player playback={playback} />
      {showsLevels && levels.error !== null && <p className="hint">{levels.error}</p>}
      {showsLevels && <LevelCounts counts={playback.step === 0 ? AT_THE_START : levels.value?.[playback.step - 1]} />}
      {recording && <Expansion {...recording} step={playback.step} />}
    </>
  );
}

/** Chooses a search, and compares the work of all three. */
function SearchChoice({ summaries, chosen }: { summaries: Comparison | null; chosen: TracedSearch }): ReactNode {
  const most = Math.max(1, ...ALGORITHMS.map((algorithm) => summaries?.[algorithm].expanded ?? 0));
  return (
    <table className="comparison" aria-label="Searches">
      <thead>
        <tr>
          <td />
          <th scope="col">Squares expanded</th>
          <th scope="col">Cost</th>
        </tr>
      </thead>
      <tbody>
        {ALGORITHMS.map((algorithm) => {
          const summary = summaries?.[algorithm];
          return (
            <tr key={algorithm}>
              <th scope="row">
                <label className="checkbox">
                  <input
                    type="radio"
                    name="algorithm"
                    checked={algorithm === chosen}
                    onChange={() => useEditor.setState({ algorithm })}
                  />
                  {ALGORITHM_NAMES[algorithm]}
                </label>
              </th>
              <td className="bar" style={{ backgroundSize: `${(100 * (summary?.expanded ?? 0)) / most}% 70%` }}>
                {summary ? `${summary.isComplete ? "" : "over "}${formatCount(summary.expanded)}` : "…"}
              </td>
              <td>{summary && (summary.cost === null ? "–" : formatCost(summary.cost))}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function LevelCounts({ counts }: { counts: StepCounts | undefined }): ReactNode {
  return (
    <table className="move-results" aria-label="Moves at this step">
      <tbody>
        {MOVE_RESULTS.map(([result, label, head]) => (
          <tr key={result}>
            <th scope="row">
              <svg
                viewBox="0 0 24 14"
                width={24}
                height={14}
                aria-hidden
                style={{ stroke: schemeColour(({ moves }) => moves[result]) }}
              >
                <path d={`M2 7${head}`} />
              </svg>
              {label}
            </th>
            <td>{counts ? formatCount(counts[result]) : "…"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The sizes of the two sets, and what this step did. */
function Expansion({ board, value: recording, step }: Computed<Recording> & { step: number }): ReactNode {
  const { algorithm, g, h, openCounts, closedCounts } = recording;
  return (
    <>
      <p className="sets">
        <span>
          <i style={{ background: schemeColour(({ frontier }) => frontier) }} />
          Open set: {formatCount(openCounts[step])}
        </span>{" "}
        <span>
          <i style={{ background: schemeColour(({ closed }) => `${closed}55`) }} />
          Closed set: {formatCount(closedCounts[step])}
        </span>
      </p>
      <p className="hint">
        {EXPLANATIONS[algorithm]}{" "}
        {algorithm !== "BFS" && Boolean(board.turnCost) && "A square can be expanded once for each heading. "}
        {!recording.isComplete && `Only the first ${formatCount(MAX_EXPANSIONS)} steps are recorded. `}
        <PointingHint>to see its values</PointingHint>
      </p>
      <table className="events" aria-label="This step">
        <thead>
          <tr>
            <td />
            {["g", "h", "f"].map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {eventsOf(recording, step)
            .slice(0, MOST_ROWS)
            .map((event, index) => (
              <tr key={index}>
                <th scope="row">
                  {index === 0 && step > 0 ? "Expands" : "Opens"} {formatPoint(pointOfEvent(board, recording, event))}
                </th>
                {[g[event], h[event], g[event] + h[event]].map((value, column) => (
                  <td key={column}>{formatCost(value)}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </>
  );
}
