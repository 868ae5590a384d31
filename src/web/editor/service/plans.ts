import { PathboardError } from "../../../core/errors.js";
import type { PlanState } from "../../../core/plans/packed.js";
import type { Agent } from "../../../core/plans/types.js";
import type { PlanFormat } from "../../../formats/plans/output.js";
import { authorizationHeader, readKey } from "../../shared/key.js";
import type { Path } from "./answers.js";
import { newRequestId, pause, request, RETRY_MS } from "./request.js";
import { listen } from "./watch.js";

/** The part of a plan that changes while the service works on it. */
export interface Progress {
  readonly id: string;
  readonly revision: number;
  readonly state: PlanState;
  readonly failure: string | null;
  readonly sumOfCosts: number | null;
  readonly makespan: number | null;
  readonly lowerBound: number | null;
}

export interface StoredPlan extends Progress {
  readonly boardVersion: number;
  readonly agents: readonly Agent[];
}

/** The paths of one revision of a plan. */
export interface Solution {
  readonly sumOfCosts: number;
  readonly makespan: number;
  /** For each agent, its x and y at each time step. They are not numbered squares, since the board's width can change. */
  readonly coordinates: readonly Int32Array[];
}

const PROGRESS = "id revision state failure sumOfCosts makespan lowerBound";
const PLAN = `${PROGRESS} boardVersion agents { start { x y } target { x y } }`;
/** Half of what a response holds, so a page still fits if a better plan with longer paths has just been stored. */
const POINTS_PER_PAGE = 50_000;

export function isRunning({ state }: Progress): boolean {
  return state === "PENDING" || state === "IMPROVING";
}

export async function fetchLatestPlan(boardId: string, signal: AbortSignal): Promise<StoredPlan | null> {
  const query = `query LatestPlan($boardId: ID!) { board(id: $boardId) { plans(first: 1) { nodes { ${PLAN} } } } }`;
  const { board } = await request<{ board: { plans: { nodes: StoredPlan[] } } }>(query, { boardId }, signal);
  return board.plans.nodes.at(0) ?? null;
}

export async function createPlan(
  plan: { boardId: string; agents: readonly Agent[]; improveMs: number },
  signal: AbortSignal,
): Promise<StoredPlan> {
  const requestId = newRequestId();
  const query = `mutation Plan($plan: NewPlan!, $requestId: String) { createPlan(plan: $plan, requestId: $requestId) { ${PLAN} } }`;
  return (await request<{ createPlan: StoredPlan }>(query, { plan, requestId }, signal)).createPlan;
}

export async function stopPlan(id: string): Promise<Progress> {
  const query = `mutation Stop($id: ID!) { stopPlan(id: $id) { ${PROGRESS} } }`;
  return (await request<{ stopPlan: Progress }>(query, { id })).stopPlan;
}

/** Reports a plan's progress, across lost connections, until it is final. Throws NOT_FOUND when it is deleted. */
export async function watchPlan(id: string, onProgress: (plan: Progress) => void, signal: AbortSignal): Promise<void> {
  const query = `query Progress($id: ID!) { plan(id: $id) { ${PROGRESS} } }`;
  const subscription = `subscription WatchPlan($id: ID!) { plan: planChanged(id: $id) { ${PROGRESS} } }`;
  for (;;) {
    // Where a proxy blocks WebSockets, this polling is how progress arrives.
    const { plan } = await request<{ plan: Progress }>(query, { id }, signal);
    onProgress(plan);
    if (!isRunning(plan)) return;
    await listen<{ plan: Progress }>(subscription, { id }, (data) => onProgress(data.plan), signal);
    await pause(RETRY_MS);
  }
}

/** Reads the paths page by page, and begins again if the plan changes between two pages. It must have paths. */
export async function fetchSolution(plan: StoredPlan, signal: AbortSignal): Promise<Solution> {
  const query = `query Paths($id: ID!, $offset: Int!, $first: Int) {
    plan(id: $id) { revision sumOfCosts makespan paths(offset: $offset, first: $first) { x y } } }`;
  type Page = Record<"revision" | "sumOfCosts" | "makespan", number> & { paths: Path[] };
  let [revision, sumOfCosts, makespan] = [plan.revision, plan.sumOfCosts ?? 0, plan.makespan ?? 0];
  let coordinates: Int32Array[] = [];
  while (coordinates.length < plan.agents.length) {
    const [offset, first] = [coordinates.length, Math.max(1, Math.floor(POINTS_PER_PAGE / (makespan + 1)))];
    const { plan: page } = await request<{ plan: Page }>(query, { id: plan.id, offset, first }, signal);
    const belongs = offset === 0 || page.revision === revision;
    coordinates = belongs ? coordinates.concat(page.paths.map(toCoordinates)) : [];
    ({ revision, sumOfCosts, makespan } = page);
  }
  return { sumOfCosts, makespan, coordinates };
}

function toCoordinates(path: Path): Int32Array {
  const coordinates = new Int32Array(2 * path.length);
  path.forEach(({ x, y }, time) => coordinates.set([x, y], 2 * time));
  return coordinates;
}

/** The service draws it, since only the service has the map that the plan was made for. */
export async function fetchPlanFile(id: string, format: PlanFormat): Promise<Blob> {
  const response = await fetch(`/plans/${id}.${format}`, { headers: authorizationHeader(readKey()) }).catch(() => null);
  if (response?.ok) return response.blob();
  if (response?.status === 404) throw new PathboardError("NOT_FOUND", `plan ${id} has been deleted`);
  const reply = (await response?.json().catch(() => null)) as { errors?: { message: string }[] } | null | undefined;
  throw new Error(reply?.errors?.[0].message ?? "the service cannot be reached, so the plan was not exported");
}
