// The fields of a plan that are not the plain value of a column, and what a selection on a plan needs and costs.
import type { GraphQLResolveInfo } from "graphql";
import { remaining, spend } from "../../compute/budget.js";
import { checkNotNegative } from "../../compute/fields/arguments.js";
import { endsOf } from "../../compute/plans/packing.js";
import { TASKS, type TaskInput } from "../../compute/tasks.js";
import { INTEGER_BYTES } from "../../core/board/packed.js";
import type { PackedPlan } from "../../core/plans/packed.js";
import { pointsOf } from "../../core/plans/paths.js";
import type { Point } from "../../core/point.js";
import { isTooNew, type Formatted } from "../../store/format.js";
import type { PlanPart } from "../../store/plans/entity.js";
import type { ReadPlan } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { PlanResolvers } from "../generated.js";
import { childrenNamed, countFields, selectionOf, type Selection } from "../graphql/selection.js";
import { logPlanId } from "../log-fields.js";
import { bytesToBuild } from "../memory.js";
import type { Kind } from "../resolvers/kind.js";
import { runTask } from "../run-task.js";

const PART_OF_FIELD: Partial<Record<string, PlanPart>> = { agents: "agents", paths: "paths", positions: "paths" };
/** Paths with this few squares are unpacked on the event loop, which is quicker than sending them to a thread. */
const MOST_SQUARES_INLINE = 4096;
/** Unpacked paths are in memory twice: as inflated bytes, and as squares. */
export const BYTES_PER_SQUARE = 2 * INTEGER_BYTES;

/** The squares of all its paths. */
export function countPathSquares({ sumOfCosts, agentCount }: ReadPlan): number {
  return sumOfCosts === null ? 0 : sumOfCosts + agentCount;
}

/** `agents` is charged with the plan, so a mutation is refused before it writes. */
export function chargePlans(
  { budget }: RequestContext,
  plans: readonly (PackedPlan & Formatted)[],
  selection: Selection,
): void {
  const lists = childrenNamed(selection, "agents");
  const agents = plans.reduce((sum, plan) => sum + (isTooNew(plan) ? 0 : plan.agentCount), 0);
  const fields = plans.length * selection.fields + agents * countFields(lists);
  spend(budget, { points: 2 * agents * lists.length, fields }, "ask for fewer plans, or leave out agents");
}

export const PLAN_KIND: Kind<ReadPlan, PlanPart> = {
  typeName: "Plan",
  rowsOf: (api) => api.plans,
  partsFor: (selections) => [
    ...new Set(selections.flatMap(({ children }) => children.flatMap(({ name }) => PART_OF_FIELD[name] ?? []))),
  ],
  charge: chargePlans,
  resultFields: ["paths", "positions"],
  log: (context, [plan]) => logPlanId(context, plan.id),
  // An import can bring another plan with the same id and revision.
  stampOf: ({ revision, updatedAt }) => `${revision}/${updatedAt.getTime()}`,
  canBeUpdated: false,
};

/** Unpacks the stored paths, and charges for that and for the points that `task` takes from them. */
async function readPoints<N extends "readPaths" | "readPositions">(
  context: RequestContext,
  plan: ReadPlan,
  task: { name: N; input: TaskInput<N>; advice: string },
  info: GraphQLResolveInfo,
): Promise<Point[][]> {
  const { budget, reservation } = context;
  const effort = countPathSquares(plan);
  spend(budget, { squares: effort });
  const lists =
    effort <= MOST_SQUARES_INLINE
      ? TASKS[task.name](task.input as never)
      : await runTask(context, task.name, task.input, { effort, bytes: effort * BYTES_PER_SQUARE });
  const points = lists.reduce((sum, { length }) => sum + length, 0);
  spend(budget, { points, fields: points * selectionOf(info).fields }, task.advice);
  await reservation.reserve(bytesToBuild(budget.spent));
  return lists.map((squares) => pointsOf(squares, plan.width));
}

export const planFields: PlanResolvers = {
  agents(plan, _args, { pace }, info) {
    const ends = endsOf(plan);
    const targets = pointsOf(ends.targets, plan.width);
    const agents = pointsOf(ends.starts, plan.width).map((start, agent) => ({ start, target: targets[agent] }));
    return pace(agents, selectionOf(info).fields);
  },

  async paths(plan, args, context, info) {
    const offset = checkNotNegative("offset", args.offset);
    const first = checkNotNegative("first", args.first ?? Infinity);
    if (plan.paths === null) return [];
    const input = { paths: plan.paths, offset, first, mostPoints: remaining(context.budget, "points") };
    const advice = "page through the agents with first and offset, or ask for positions";
    const paths = await readPoints(context, plan, { name: "readPaths", input, advice }, info);
    return paths.map((path) => context.pace(path, selectionOf(info).fields));
  },

  async positions(plan, { time }, context, info) {
    checkNotNegative("time", time);
    if (plan.paths === null) return [];
    const input = { paths: plan.paths, time };
    const advice = "ask for fewer time steps or plans at once";
    const [points] = await readPoints(context, plan, { name: "readPositions", input, advice }, info);
    return context.pace(points, selectionOf(info).fields);
  },
};
