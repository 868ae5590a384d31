// The statements that only plans need. Claims, leases and reads by id are shared with boards.
import type { DataSource } from "typeorm";
import type { PackedPlan, PackedSolution, PlanOutcome } from "../../core/plans/packed.js";
import { MAX_ID } from "../access-paths.js";
import { announceChanged } from "../changes.js";
import { isClaimed, toParameters, type Claim } from "../claims.js";
import { columnList, type Request } from "../entity.js";
import { LATEST_FORMAT } from "../format.js";
import { FOREIGN_KEY_VIOLATION, codeOf } from "../outage.js";
import { columnsWith, type ReadPlan } from "../read.js";
import { prepare, type Statement } from "../statement.js";
import { PLANS, isLive, isUnfinished } from "../tables.js";
import { QUESTION_FIELDS, type StoredPlan } from "./entity.js";

export type NewPlanRow = PackedPlan &
  Pick<StoredPlan, "owner" | "boardId" | "boardVersion"> & { readonly queuedBy?: string };
/** What a statement that makes a plan final returns. */
export type SettledPlan = Pick<StoredPlan, "state" | "sumOfCosts" | "lowerBound">;

const NEW_FIELDS = [
  "owner",
  "boardId",
  "boardVersion",
  "requestId",
  "requestHash",
  "queuedBy",
  ...QUESTION_FIELDS,
] as const;

const insert = prepare<ReadPlan>(
  "insert plan",
  `INSERT INTO plans (format, ${columnList(NEW_FIELDS)})
   VALUES (${LATEST_FORMAT}, ${NEW_FIELDS.map((_, index) => `$${index + 1}`).join(", ")})
   ON CONFLICT ("owner", "requestId") WHERE "requestId" IS NOT NULL DO NOTHING
   RETURNING ${columnsWith(PLANS, ["agents"])}`,
);

/** Null when the owner has a plan with this request id, and "no board" when the board has been deleted since it was read. */
export async function insertPlan(
  source: DataSource,
  plan: NewPlanRow,
  request?: Request,
): Promise<ReadPlan | null | "no board"> {
  const row = { ...plan, ...request };
  const values = NEW_FIELDS.map((field) => row[field]);
  try {
    return (await insert(source, values)).at(0) ?? null;
  } catch (error) {
    if (codeOf(error) === FOREIGN_KEY_VIOLATION) return "no board";
    throw error;
  }
}

/** Every change that a client can see raises the revision, and is announced. */
function prepareChange(name: string, change: string, condition: string): Statement<SettledPlan> {
  return prepare(
    name,
    `WITH changed AS (
       UPDATE plans SET revision = revision + 1, "updatedAt" = now(), ${change} WHERE ${condition}
       RETURNING id, state, "sumOfCosts", "lowerBound"
     )
     SELECT state, "sumOfCosts", "lowerBound", ${announceChanged(PLANS)} FROM changed`,
  );
}

// The comparison keeps the sum from rising, even if a worker resumes after another has improved the plan.
const improve = prepareChange(
  "improve plan",
  `state = 'IMPROVING', paths = $4, "sumOfCosts" = $5, makespan = $6, "lowerBound" = coalesce($7, "lowerBound")`,
  `${isClaimed(PLANS)} AND ("sumOfCosts" IS NULL OR "sumOfCosts" > $5)`,
);

/** Changes nothing unless the claim is valid, and the paths are better than the stored ones. */
export async function writeSolution(source: DataSource, claim: Claim, solution: PackedSolution): Promise<void> {
  const { paths, sumOfCosts, makespan, lowerBound } = solution;
  await improve(source, [...toParameters([claim]), paths, sumOfCosts, makespan, lowerBound]);
}

const recordTime = prepare("record time", `UPDATE plans SET "improvedMs" = $4 WHERE ${isClaimed(PLANS)}`);

/** The next attempt improves the plan only for the time that is left. */
export async function writeImprovedMs(source: DataSource, claim: Claim, ms: number): Promise<void> {
  await recordTime(source, [...toParameters([claim]), ms]);
}

/** Stored paths are valid, so a plan that has them is SOLVED however its work ended. */
function endWith(state: string, failure: string): string {
  return `"leasedUntil" = NULL,
          state = CASE WHEN paths IS NULL THEN ${state} ELSE 'SOLVED' END,
          failure = CASE WHEN paths IS NULL THEN ${failure} END`;
}

const finish = prepareChange(
  "finish plan",
  `${endWith("$4", "$5")}, "lowerBound" = coalesce($6, "lowerBound")`,
  isClaimed(PLANS),
);

/** Undefined if the claim is no longer valid. */
export async function finishPlan(
  source: DataSource,
  claim: Claim,
  { state, failure, lowerBound }: PlanOutcome,
): Promise<SettledPlan | undefined> {
  return (await finish(source, [...toParameters([claim]), state, failure, lowerBound])).at(0);
}

const stop = prepareChange(
  "stop plan",
  endWith("'GAVE_UP'", "'stopPlan was called before a plan was found'"),
  `id = $1 AND owner || '' = $2 AND ${isUnfinished(PLANS, "state || ''")}`,
);

/** Undefined unless the owner has such a plan, and it was not final. Its worker then finds that its claim has ended. */
export async function stopPlan(source: DataSource, owner: string, id: string): Promise<SettledPlan | undefined> {
  return (await stop(source, [id, owner])).at(0);
}

const remove = prepare(
  "delete plan",
  `DELETE FROM plans WHERE id = $1 AND owner = $2 AND ${isLive(PLANS)} RETURNING id`,
);

/** Whether the owner had such a plan. A trigger announces it. */
export async function deletePlan(source: DataSource, owner: string, id: string): Promise<boolean> {
  return (await remove(source, [id, owner])).length > 0;
}

const list = prepare<ReadPlan>(
  "list plans",
  `SELECT ${columnsWith(PLANS, [])} FROM plans
   WHERE "boardId" = $1 AND id + 0 < coalesce($2, ${MAX_ID}) ORDER BY id + 0 DESC LIMIT $3`,
);

/** A board's plans that are older than `afterId`, newest first. */
export function listPlans(
  source: DataSource,
  boardId: string,
  afterId: string | undefined,
  limit: number,
): Promise<ReadPlan[]> {
  return list(source, [boardId, afterId, limit]);
}

const count = prepare<{ count: number }>("count plans", `SELECT count(*)::integer FROM plans WHERE "boardId" = $1`);

export async function countPlans(source: DataSource, boardId: string): Promise<number> {
  return (await count(source, [boardId]))[0].count;
}

const findStarved = prepare(
  "find a starved owner",
  `SELECT FROM plans WHERE ${isUnfinished(PLANS)} AND format <= ${LATEST_FORMAT} GROUP BY owner COLLATE "C"
   HAVING every("leasedUntil" IS NULL OR "leasedUntil" < now()) AND min("updatedAt") < now() - $1 * interval '1 millisecond'
   LIMIT 1`,
);

/** Whether some owner has a plan that has waited for `ms`, and none that a worker holds. */
export async function isOwnerStarved(source: DataSource, ms: number): Promise<boolean> {
  return (await findStarved(source, [ms])).length > 0;
}
