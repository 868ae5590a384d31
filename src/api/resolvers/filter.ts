import { spend } from "../../compute/budget.js";
import { checkListLength } from "../../core/limits.js";
import type { BoardFilter } from "../../store/filter.js";
import type { RequestContext } from "../context.js";
import type { BoardFilter as Where } from "../generated.js";
import { parseId } from "../load.js";
import { checkLabels } from "./metadata.js";

/** Leaves out the ids that no board can have. */
export function parseIds({ api }: RequestContext, ids: readonly string[], name: string): string[] {
  checkListLength(name, ids.length, api.limits.board.listEntries);
  return ids.flatMap((id) => parseId(id) ?? []);
}

/** The conditions of the argument `where`. One that is null or an empty list of labels is undefined. */
export function readWhere(context: RequestContext, where?: Where | null): Omit<BoardFilter, "owner"> {
  const ids = where?.ids ? parseIds(context, where.ids, "where.ids") : undefined;
  // Each alias sends its list to the database again.
  spend(context.budget, { fields: where?.ids?.length ?? 0 }, "give fewer ids");
  return {
    ids,
    labels: where?.labels?.length ? checkLabels(where.labels, "where.labels") : undefined,
    updatedAfter: where?.updatedAfter ?? undefined,
    updatedBefore: where?.updatedBefore ?? undefined,
  };
}
