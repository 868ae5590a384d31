// The open board's agents and its latest plan.
import { create } from "zustand";
import type { Size } from "../../../core/board/board.js";
import type { Paths } from "../../../core/plans/paths.js";
import { notify, useEditor } from "../model/state.js";
import type { Solution, StoredPlan } from "../service/plans.js";
import { type Agents, toPaths } from "./placement.js";

/** The agents before a change, and how many of the board's own changes could be undone then. */
export interface UndoStep {
  readonly agents: Agents;
  readonly depth: number;
}

export interface AgentsState {
  /** The agents, if they differ from the plan's. They are then shown in place of the plan. */
  readonly placed: Agents | null;
  readonly past: readonly UndoStep[];
  readonly future: readonly UndoStep[];
  /** Whether the service has said which plan is the latest. */
  readonly isLoaded: boolean;
  readonly plan: StoredPlan | null;
  /** The paths on show. They can be behind the plan while it improves. */
  readonly solution: Solution | null;
  /** Each sum of costs that the plan has had while this page watched it. */
  readonly costs: readonly number[];
  /** A plan that has been asked for, and is not stored yet. */
  readonly asking: AbortController | null;
  /** The id of the last plan that was stopped here. The service's state does not tell a stop from a limit. */
  readonly stoppedId: string | null;
  readonly wasDeleted: boolean;
  /** Why the last request about a plan failed. */
  readonly problem: string | null;
  /** The index of the agent that is pointed at. It stays the same while the agent moves away. */
  readonly chosen: number | null;
}

/** This is stored in the browser, so a later release must still read this form. */
type Kept = Pick<AgentsState, "placed" | "past" | "stoppedId">;

const NO_AGENTS: Agents = [];

export const useAgents = create<AgentsState>(() => ({
  placed: null,
  past: [],
  future: [],
  isLoaded: false,
  plan: null,
  solution: null,
  costs: [],
  asking: null,
  stoppedId: null,
  wasDeleted: false,
  problem: null,
  chosen: null,
}));

export function agentsOf({ placed, plan }: AgentsState): Agents {
  return placed ?? plan?.agents ?? NO_AGENTS;
}

const numbered = new WeakMap<Solution, Size & { paths: Paths | null }>();

/** The paths on show. Null if there are none, or the board has become too small for them. */
export function pathsOf({ placed, solution }: AgentsState, { width, height }: Size): Paths | null {
  if (placed !== null || solution === null) return null;
  let known = numbered.get(solution);
  if (known?.width !== width || known.height !== height) {
    known = { width, height, paths: toPaths({ width, height }, solution.coordinates) };
    numbered.set(solution, known);
  }
  return known.paths;
}

function itemName(): string {
  const { id, createdAt } = useEditor.getState();
  return `pathboard:agents:${id}:${createdAt}`;
}

/** Changes the state, and keeps for a reload what the service does not have. That includes one step to undo. */
export function keep(change: Partial<AgentsState>): void {
  useAgents.setState(change);
  const { placed, past, plan, stoppedId } = useAgents.getState();
  const last = placed === null && plan !== null ? [] : past.slice(-1).map(({ agents }) => ({ agents, depth: 0 }));
  try {
    if (placed === null && last.length === 0 && stoppedId === null) localStorage.removeItem(itemName());
    else localStorage.setItem(itemName(), JSON.stringify({ placed, past: last, stoppedId } satisfies Kept));
  } catch {
    notify("This browser cannot store the agents. Plan them before you leave this page.");
  }
}

function readKept(): Kept {
  const text = localStorage.getItem(itemName());
  return text === null ? { placed: null, past: [], stoppedId: null } : (JSON.parse(text) as Kept);
}

useEditor.subscribe(({ id }, old) => {
  if (id === old.id) return;
  useAgents.getState().asking?.abort();
  useAgents.setState({ ...useAgents.getInitialState(), ...readKept() });
});

// Two tabs share the agents, so that neither overwrites the other's. If the other has planned them, this one keeps its own.
addEventListener("storage", ({ key }) => {
  const kept = key === itemName() ? readKept() : null;
  if (kept?.placed) useAgents.setState({ ...kept, future: [], chosen: null });
});
