import { spend } from "../../compute/budget.js";
import { countPlans, listPlans } from "../../store/plans/statements.js";
import type { ReadPlan } from "../../store/read.js";
import type { BoardResolvers, PageInfo, PlanConnectionResolvers } from "../generated.js";
import { childrenNamed, selectionOf } from "../graphql/selection.js";
import { withParts } from "../load.js";
import { countOnce, readPage } from "../resolvers/page.js";
import { chargePlans, PLAN_KIND } from "./fields.js";

export interface PlanPage {
  readonly boardId: string;
  readonly nodes: readonly ReadPlan[];
  readonly pageInfo: PageInfo;
}

/** A statement costs the event loop about as much as returning this many fields. */
const FIELDS_PER_STATEMENT = 100;

export const plans: NonNullable<BoardResolvers["plans"]> = async ({ id }, args, context, info) => {
  const { api } = context;
  context.readsPlans = true;
  // The board's stored fields are charged first, since they cannot be null and so must not be the ones refused.
  await Promise.resolve();
  spend(context.budget, { fields: FIELDS_PER_STATEMENT });
  const scope = { field: `list of board ${id}'s plans` };
  const { page, pageInfo } = await readPage(context, scope, args, "list", (afterId, limit) =>
    listPlans(api.source, id, afterId, limit),
  );
  const selections = childrenNamed(selectionOf(info), "nodes");
  return { boardId: id, pageInfo, nodes: await withParts(context, api.plans, page, PLAN_KIND.partsFor(selections)) };
};

export const planConnectionFields: PlanConnectionResolvers = {
  totalCount: ({ boardId }, _args, context) =>
    countOnce(context, `plans ${boardId}`, () => countPlans(context.api.source, boardId)),
  nodes({ nodes }, _args, context, info) {
    const selection = selectionOf(info);
    chargePlans(context, nodes, selection);
    return context.pace(nodes, selection.fields);
  },
};
