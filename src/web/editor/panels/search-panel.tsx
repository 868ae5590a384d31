import { Pause, Play, SkipBack, StepBack, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../../../core/limits.js";
import type { Findings } from "../answers/use-findings.js";
import { moveColour } from "../canvas/theme.js";
import { IconButton } from "../controls.js";
import type { StepCounts } from "../service/answers.js";
import { useShortcuts } from "../shortcuts.js";

/** Each with the head that such a move has on the board, as an SVG path. */
const FATES: readonly [fate: keyof StepCounts, label: string, head: string][] = [
  ["frontier", "New frontier", "H22m-6-4 6 4-6 4"],
  ["offBoard", "Off the board", "H20m0-5v10"],
  ["blocked", "Blocked", "H18m-4-4 8 8m0-8-8 8"],
  ["visited", "Already visited", "H15a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0"],
];
const AT_THE_START: StepCounts = { frontier: 1, offBoard: 0, blocked: 0, visited: 0 };

export function SearchPanel({ findings: { isSearching, searchSteps, playback } }: { findings: Findings }): ReactNode {
  const { step, playing } = playback;
  const [back, forward] = [() => playback.goTo(step - 1), () => playback.goTo(step + 1)];
  const toggle = (): void => playback.toggle();
  useShortcuts({ "[": back, "]": forward, p: toggle });
  if (!isSearching) {
    return (
      <p className="hint">
        Moves on this board differ in cost, so it has no breadth-first search. Distance shows what each square costs to
        reach.
      </p>
    );
  }
  if (searchSteps.error !== null) return <p className="hint">{searchSteps.error}</p>;

  const last = searchSteps.value?.length;
  const counts = step === 0 ? AT_THE_START : searchSteps.value?.[step - 1];
  return (
    <>
      <div className="player">
        <IconButton icon={SkipBack} label="Back to the start" onClick={() => playback.goTo(0)} />
        <IconButton icon={StepBack} label="Step back" keys="[" onClick={back} />
        <IconButton
          className="primary"
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          keys="P"
          onClick={toggle}
        />
        <IconButton icon={StepForward} label="Step forward" keys="]" onClick={forward} />
        <span aria-live={playing ? "off" : "polite"}>
          Step {formatCount(step)} of {last === undefined ? "…" : formatCount(last)}
        </span>
      </div>
      <input
        type="range"
        aria-label="Step"
        max={last ?? step}
        value={step}
        onChange={(event) => playback.goTo(event.currentTarget.valueAsNumber)}
      />
      <table className="fates" aria-label="Moves at this step">
        <tbody>
          {FATES.map(([fate, label, head]) => (
            <tr key={fate}>
              <th scope="row">
                <svg viewBox="0 0 24 14" width={24} height={14} aria-hidden style={{ stroke: moveColour(fate) }}>
                  <path d={`M2 7${head}`} />
                </svg>
                {label}
              </th>
              <td>{counts ? formatCount(counts[fate]) : "…"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
