// Plans and fleets as the library exports them.
import type { Point } from "../point.js";

export interface Agent {
  readonly start: Point;
  readonly target: Point;
}

export interface PlanInput {
  /** No two may have the same start, or the same target. */
  readonly agents: readonly Agent[];
  /** The paths of other agents, which cannot be changed: a square for each time step from 0. Each stays on its last square. */
  readonly avoid?: readonly (readonly Point[])[] | null;
  /** How long to search for a first plan. The default is 10,000. */
  readonly timeLimitMs?: number | null;
  /** How long to improve it afterwards. The default is 1,000. With 0, the same input and `seed` always give the same plan. */
  readonly improveMs?: number | null;
  readonly seed?: number | null;
  /** Called with the first plan, and then with better ones a few times a second. Returning false stops the search. */
  // eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A callback need not return anything.
  readonly onPlan?: ((plan: Plan) => boolean | void) | null;
}

export interface Plan {
  /** UNREACHABLE is proved. After GAVE_UP, a plan may still exist. */
  readonly state: "SOLVED" | "UNREACHABLE" | "GAVE_UP";
  /** Why there is no plan. Null if it is SOLVED. */
  readonly failure: string | null;
  /** For each agent, its square at each time step from 0 to its last arrival at its target. Empty unless SOLVED. */
  readonly paths: Point[][];
  /** The sum of the agents' last arrival times. */
  readonly sumOfCosts: number | null;
  /** The latest of those times. */
  readonly makespan: number | null;
  /** The sum of the agents' distances when each is alone. No plan can do better. */
  readonly lowerBound: number | null;
}

export interface Fleet {
  /** Several agents may have one target. An agent without a target stays where it is, unless it has to make way. */
  setTarget(agent: number, target: Point | null): void;
  /** Advances by one time step, and returns every agent's square. */
  step(): Point[];
}
