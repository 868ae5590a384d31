let statesReached = 0;

/** Every search reports how many states it reached. */
export function countWork(states: number): void {
  statesReached += states;
}

/** The states that all searches in this thread have reached so far: a measure of work that needs no clock. */
export function workSoFar(): number {
  return statesReached;
}
