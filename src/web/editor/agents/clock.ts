// The time of the plan on show. The canvas follows every frame of it, and React only its whole steps.
import { create } from "zustand";
import { clamp } from "../../../formats/marks/shapes.js";
import type { Playback } from "../answers/use-playback.js";

const LEAST_STEPS_A_SECOND = 4;
const LONGEST_PLAY_SECONDS = 40;
/** However many steps are asked for by key, the agents get there in about this time. */
const STEP_SECONDS = 0.15;
/** A hidden tab gets no frames, and its plan should not jump ahead when it is shown again. */
const LONGEST_FRAME_MS = 100;

interface Clock {
  /** In time steps, with a fraction while the agents move. */
  readonly time: number;
  /** The whole step towards which `time` runs. */
  readonly goal: number;
  readonly isPlaying: boolean;
}

export const useClock = create<Clock>(() => ({ time: 0, goal: 0, isPlaying: false }));

let frame = 0;

function runTo(goal: number, stepsASecond: number, isPlaying: boolean): void {
  cancelAnimationFrame(frame);
  useClock.setState({ goal, isPlaying });
  let before: number | undefined;
  frame = requestAnimationFrame(function advance(now) {
    const most = (stepsASecond * Math.min(now - (before ?? now), LONGEST_FRAME_MS)) / 1000;
    const old = useClock.getState().time;
    const time = clamp(goal, old - most, old + most);
    before = now;
    if (time !== goal) frame = requestAnimationFrame(advance);
    useClock.setState({ time, isPlaying: isPlaying && time !== goal });
  });
}

function stepTo(goal: number): void {
  runTo(goal, Math.max(1, Math.abs(goal - useClock.getState().time)) / STEP_SECONDS, false);
}

export function jumpTo(time: number): void {
  cancelAnimationFrame(frame);
  useClock.setState({ time, goal: time, isPlaying: false });
}

export function stepOf({ time, goal, isPlaying }: Clock): number {
  return isPlaying ? Math.floor(time) : goal;
}

export function useClockPlayback(lastStep: number): Playback {
  const step = useClock(stepOf);
  const isPlaying = useClock((clock) => clock.isPlaying);
  return {
    step,
    lastStep,
    isPlaying,
    goTo: jumpTo,
    move: (by) => stepTo(clamp(stepOf(useClock.getState()) + by, 0, lastStep)),
    toggle() {
      const clock = useClock.getState();
      // A pause lets the agents finish their moves, so that each is on a square.
      if (clock.isPlaying) return stepTo(Math.ceil(clock.time));
      if (clock.goal >= lastStep) jumpTo(0);
      runTo(lastStep, Math.max(LEAST_STEPS_A_SECOND, lastStep / LONGEST_PLAY_SECONDS), true);
    },
  };
}
