import { useEffect, useState } from "react";

const SLOWEST_STEP_MS = 700;
const WHOLE_SEARCH_MS = 12_000;

export interface Playback {
  /** 0 is before the first move. */
  readonly step: number;
  /** Null while it is not known. */
  readonly lastStep: number | null;
  readonly isPlaying: boolean;
  /** These two also pause. */
  goTo(step: number): void;
  move(by: 1 | -1): void;
  toggle(): void;
}

/** It starts again when `search` changes. An edit keeps the step, so the user sees what the edit does to the search. */
export function usePlayback(search: string | null, lastStep: number | null): Playback {
  const [state, setState] = useState({ search, step: 0, playsFrom: null as number | null });
  if (state.search !== search) setState({ search, step: 0, playsFrom: null });
  const { playsFrom } = state;
  // Keys that are pressed before the search is ready still count.
  const limit = (step: number): number => Math.max(0, Math.min(step, lastStep ?? step));

  useEffect(() => {
    if (playsFrom === null || lastStep === null) return undefined;
    // It follows the clock, so a long search skips steps if it has more steps than frames.
    const stepMs = Math.min(SLOWEST_STEP_MS, WHOLE_SEARCH_MS / Math.max(lastStep, 1));
    const began = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const step = Math.min(lastStep, playsFrom + 1 + Math.floor((performance.now() - began) / stepMs));
      setState((old) => (old.playsFrom === null || old.step === step ? old : { ...old, step }));
      if (step < lastStep) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [playsFrom, lastStep]);
  // An edit can change the last step. Playing then goes on from the current step.
  useEffect(() => setState((old) => (old.playsFrom === null ? old : { ...old, playsFrom: old.step })), [lastStep]);
  if (playsFrom !== null && lastStep !== null && state.step >= lastStep) setState({ ...state, playsFrom: null });

  return {
    step: limit(state.step),
    lastStep,
    isPlaying: playsFrom !== null,
    goTo: (step) => setState({ search, step, playsFrom: null }),
    move: (by) => setState(({ step }) => ({ search, step: limit(limit(step) + by), playsFrom: null })),
    toggle: () =>
      setState((old) => {
        const step = old.playsFrom === null && limit(old.step) === lastStep ? 0 : limit(old.step);
        return { search, step, playsFrom: old.playsFrom === null ? step : null };
      }),
  };
}
