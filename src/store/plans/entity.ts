import { EntitySchema } from "typeorm";
import type { PackedPlan, PlanInProgress, PlanState } from "../../core/plans/packed.js";
import { IDENTITY_COLUMNS, JOB_COLUMNS, type Columns, type Identity, type JobColumns } from "../entity.js";

/** A plan with its identity and its result: what the API shows. */
export interface StoredPlan extends Identity, PlanInProgress {
  readonly boardId: string;
  readonly boardVersion: number;
  readonly revision: number;
  /** The newest format of the release that made it. */
  readonly format: number;
  readonly state: PlanState;
  readonly failure: string | null;
  readonly sumOfCosts: number | null;
  readonly makespan: number | null;
  readonly lowerBound: number | null;
}

export type PlanRow = StoredPlan & JobColumns;

/** The columns that grow with a plan. */
export const PLAN_PARTS = ["map", "agents", "avoid", "paths"] as const;
export type PlanPart = (typeof PLAN_PARTS)[number];

const QUESTION_COLUMNS: Columns<PackedPlan> = {
  width: { type: "integer" },
  height: { type: "integer" },
  map: { type: "bytea" },
  agentCount: { type: "integer" },
  agents: { type: "bytea" },
  avoid: { type: "bytea" },
  timeLimitMs: { type: "integer" },
  improveMs: { type: "integer" },
  seed: { type: "integer" },
};

const STORED_COLUMNS: Columns<StoredPlan> = {
  ...IDENTITY_COLUMNS,
  boardId: { type: "bigint" },
  boardVersion: { type: "integer" },
  revision: { type: "integer", default: 1 },
  format: { type: "integer" },
  ...QUESTION_COLUMNS,
  state: { type: "text", default: "PENDING" },
  failure: { type: "text", nullable: true },
  paths: { type: "bytea", nullable: true },
  sumOfCosts: { type: "integer", nullable: true },
  makespan: { type: "integer", nullable: true },
  lowerBound: { type: "integer", nullable: true },
  improvedMs: { type: "integer", default: 0 },
};

export const PlanEntity = new EntitySchema<PlanRow>({
  name: "Plan",
  tableName: "plans",
  columns: { ...STORED_COLUMNS, ...JOB_COLUMNS },
});

export const QUESTION_FIELDS = Object.keys(QUESTION_COLUMNS) as (keyof PackedPlan)[];
export const STORED_PLAN_FIELDS = Object.keys(STORED_COLUMNS) as (keyof StoredPlan)[];
