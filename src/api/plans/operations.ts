import { spend } from "../../compute/budget.js";
import { countSquaresToRecode, underProfile } from "../../compute/fields/profile.js";
import { measureWork } from "../../core/effort.js";
import { checkListLength, checkSquareCount } from "../../core/limits.js";
import { checkAgentCount } from "../../core/plans/question.js";
import { checkFormat } from "../../store/format.js";
import { WHOLE_BOARD } from "../../store/parts.js";
import { deletePlan, insertPlan, stopPlan, type NewPlanRow } from "../../store/plans/statements.js";
import type { ReadPlan } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import { notFound } from "../errors.js";
import type { MutationResolvers, NewPlan, QueryResolvers } from "../generated.js";
import { selectionOf } from "../graphql/selection.js";
import { getRow, parseId } from "../load.js";
import { logBoardIds, logPlanId } from "../log-fields.js";
import { createOnce } from "../resolvers/create.js";
import { identifyPlanRequest, type Request } from "../resolvers/request-id.js";
import { checkWaitMs, readAfterWait, tryResultFields, waitAfterWrite } from "../resolvers/wait.js";
import { runTask } from "../run-task.js";
import { chargePlans, PLAN_KIND } from "./fields.js";

/** Checks the input against the board as it is now, and copies that board's map. */
async function definePlan(context: RequestContext, { boardId, profile, ...input }: NewPlan): Promise<NewPlanRow> {
  const { api, owner } = context;
  const { board: boardLimits, plan: limits } = api.limits;
  checkAgentCount(input.agents.length, "agents", limits.agents);
  const board = await getRow(context, api.boards, boardId, WHOLE_BOARD);
  logBoardIds(context, [board]);
  checkFormat(board);
  checkSquareCount(board.width, board.height, boardLimits.squares);
  const lists = { "profile.legend": profile?.legend, "profile.offsets": profile?.offsets, avoid: input.avoid };
  for (const [name, list] of Object.entries(lists)) checkListLength(name, list?.length ?? 0, boardLimits.listEntries);

  const work = measureWork(profile ? underProfile(board, profile) : board, {
    square: board.width * board.height,
    copiedSquare: countSquaresToRecode(board, profile ?? undefined),
    entry: (input.avoid ?? []).reduce((sum, path) => sum + path.length, 2 * input.agents.length),
  });
  spend(context.budget, { squares: work.effort });
  const task = { board, profile: profile ?? undefined, input, limits, squareLimit: boardLimits.squares };
  const plan = await runTask(context, "definePlan", task, work);
  return { ...plan, owner, boardId: board.id, boardVersion: board.version, queuedBy: context.logFields.requestId };
}

/** Null if the request has been stored already. */
async function storePlan({ api }: RequestContext, plan: NewPlanRow, request?: Request): Promise<ReadPlan[] | null> {
  const stored = await api.plans.backlog(1, () => insertPlan(api.source, plan, request));
  if (stored === "no board") throw notFound("board", plan.boardId);
  if (stored === null) return null;
  api.queue.enqueuePlan();
  return [stored];
}

export const planQueries = {
  plan: (_root, args, context, info) => readAfterWait(context, PLAN_KIND, args, info),
} satisfies QueryResolvers;

export const planMutations = {
  async createPlan(_root, { plan: input, requestId, waitMs }, context, info) {
    checkWaitMs(waitMs);
    // A bad argument of `paths` or `positions` would otherwise remove the new id from the response.
    await tryResultFields(context, PLAN_KIND, { paths: null }, info);
    const selection = selectionOf(info);
    const request = typeof requestId === "string" ? identifyPlanRequest(requestId, input) : undefined;
    const stored = await createOnce(context, PLAN_KIND, {
      selection,
      request,
      count: 1,
      async define() {
        const plan = await definePlan(context, input);
        chargePlans(context, [plan], selection);
        return plan;
      },
      store: (plan) => storePlan(context, plan, request),
    });
    return (await waitAfterWrite(context, PLAN_KIND, stored, waitMs, info))[0];
  },

  async stopPlan(_root, { id }, context, info) {
    const { api, owner, logFields } = context;
    await tryResultFields(context, PLAN_KIND, { paths: null }, info);
    const plan = await getRow(context, api.plans, id, []);
    checkFormat(plan, "plan");
    const stopped = await stopPlan(api.source, owner, plan.id);
    if (stopped !== undefined) {
      const { state, sumOfCosts, lowerBound } = stopped;
      api.metrics.plans.outcomes.inc({ state });
      api.log.info({ planId: plan.id, state, sumOfCosts, lowerBound, requestId: logFields.requestId }, "plan settled");
    }
    return readAfterWait(context, PLAN_KIND, { id }, info);
  },

  async deletePlan(_root, { id }, context) {
    const storedId = parseId(id);
    const wasDeleted = storedId !== undefined && (await deletePlan(context.api.source, context.owner, storedId));
    if (wasDeleted) logPlanId(context, storedId);
    return wasDeleted;
  },
} satisfies MutationResolvers;
