import { useEffect, useState } from "react";

const SLOWEST_STEP_MS = 700;
const WHOLE_SEARCH_MS = 10_000;

export interface Playback {
  /** 0 is before the first move. */
  readonly step: number;
  readonly playing: boolean;
  /** Also pauses. */
  goTo(step: number): void;
  toggle(): void;
}

/** `last` is the search's last step, or null while that is not known. */
export function usePlayback(last: number | null): Playback {
  const [wanted, setWanted] = useState(0);
  const [started, setStarted] = useState<{ step: number } | null>(null);
  const step = Math.min(wanted, last ?? wanted);

  useEffect(() => {
    if (started === null || last === null) return undefined;
    // By the clock, so that a long search skips steps where there are more of them than frames.
    const stepMs = Math.min(SLOWEST_STEP_MS, WHOLE_SEARCH_MS / Math.max(last, 1));
    const began = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const reached = Math.min(last, started.step + 1 + Math.floor((performance.now() - began) / stepMs));
      setWanted(reached);
      if (reached < last) frame = requestAnimationFrame(advance);
      else setStarted(null);
    });
    return () => {
      cancelAnimationFrame(frame);
      setStarted((current) => (current === started ? null : current));
    };
  }, [started, last]);

  return {
    step,
    playing: started !== null,
    goTo(to) {
      setStarted(null);
      setWanted(Math.max(0, Math.min(to, last ?? 0)));
    },
    toggle: () => setStarted(started === null ? { step: step === last ? 0 : step } : null),
  };
}
