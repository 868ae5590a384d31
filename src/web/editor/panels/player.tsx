import { Pause, Play, SkipBack, SkipForward, StepBack, StepForward } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount } from "../../../core/limits.js";
import type { Playback } from "../answers/use-playback.js";
import { IconButton } from "../controls.js";
import { useShortcuts } from "../shortcuts.js";

export function Player({ playback }: { playback: Playback }): ReactNode {
  const { step, lastStep, isPlaying } = playback;
  const [back, forward, toggle] = [() => playback.move(-1), () => playback.move(1), () => playback.toggle()];
  useShortcuts({ "[": back, "]": forward, p: toggle });
  return (
    <div className="player">
      <IconButton icon={SkipBack} label="Back to the start" onClick={() => playback.goTo(0)} />
      <IconButton icon={StepBack} label="Step back" keys="[" onClick={back} />
      <IconButton
        className="primary"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        keys="P"
        onClick={toggle}
      />
      <IconButton icon={StepForward} label="Step forward" keys="]" onClick={forward} />
      <IconButton icon={SkipForward} label="Go to the end" onClick={() => playback.goTo(lastStep ?? step)} />
      <span aria-live={isPlaying ? "off" : "polite"}>
        Step {formatCount(step)} of {lastStep === null ? "…" : formatCount(lastStep)}
      </span>
      <input
        type="range"
        aria-label="Step"
        max={lastStep ?? step}
        value={step}
        onChange={(event) => playback.goTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
