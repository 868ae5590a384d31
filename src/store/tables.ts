// The two kinds of job. The statements that claim, lease, announce, read and count jobs are made from these.
import { BOARD_FIELDS } from "../core/board/packed.js";
import { STORED_COLUMN_NAMES, type Identity } from "./entity.js";
import { PARTS } from "./parts.js";
import { PLAN_PARTS, QUESTION_FIELDS, STORED_PLAN_FIELDS } from "./plans/entity.js";

export type TableName = "boards" | "plans";

/** What the API needs of a board or a plan to wait for it. */
export interface Job extends Identity {
  readonly state: string;
  /** Only a board has versions. */
  readonly version?: number;
  /** Only a plan has one. */
  readonly boardId?: string;
  /** A plan expires with its board. */
  readonly expiresAt: Date | null;
}

export interface JobTable {
  readonly name: TableName;
  readonly noun: "board" | "plan";
  /** In a notification, it comes before each id. */
  readonly idPrefix: string;
  /** The states in which a row needs a worker. */
  readonly unfinished: readonly string[];
  /** The columns that the API reads beside `expiresAt`, and those of them that are large. */
  readonly fields: readonly string[];
  readonly parts: readonly string[];
  /** The columns that a worker reads. */
  readonly inputs: readonly string[];
  /** The columns that can hold the id of the request that made a row. Each has a unique index. */
  readonly requestIds: readonly string[];
  /** SQL about one row. */
  readonly sql: {
    readonly lane: string;
    readonly expiresAt: string;
    /** The version of the input, to which a result belongs. */
    readonly version: string;
    /** It changes whenever a client would see a change. */
    readonly stamp: string;
    /** An owner's rows are claimed in this order. */
    readonly order: string;
    /** Since when it has waited, or null if it does not. */
    readonly waitingSince: string;
    /** What else a claim sets. $1 is the lane. */
    readonly onClaim: readonly string[];
  };
}

export const BOARDS: JobTable = {
  name: "boards",
  noun: "board",
  idPrefix: "",
  unfinished: ["PENDING"],
  fields: [...STORED_COLUMN_NAMES.filter((name) => name !== "expiresAt"), "format"],
  parts: PARTS,
  inputs: BOARD_FIELDS,
  requestIds: ["requestId", "batchId"],
  sql: {
    lane: `split_part(lane, ':', 1) COLLATE "C"`,
    expiresAt: `"expiresAt"`,
    version: "version",
    stamp: "version || state",
    order: `"updatedAt"`,
    waitingSince: `"updatedAt"`,
    // A second attempt moves the board to the large lane, where boards are claimed one at a time. So a board that kills
    // its worker uses up its own attempts, and not those of the other boards in its batch.
    onClaim: ["lane = CASE WHEN attempts > 0 THEN replace(lane, $1, 'large') ELSE lane END"],
  },
};

export const PLANS: JobTable = {
  name: "plans",
  noun: "plan",
  // Older releases read "p12" as the id of a board that nobody watches. A trigger writes it too.
  idPrefix: "p",
  unfinished: ["PENDING", "IMPROVING"],
  fields: STORED_PLAN_FIELDS,
  parts: PLAN_PARTS,
  inputs: [...QUESTION_FIELDS, "paths", "improvedMs"],
  requestIds: ["requestId"],
  sql: {
    lane: "'plans'",
    expiresAt: `(SELECT "expiresAt" FROM boards WHERE boards.id = "boardId")`,
    version: `"boardVersion"`,
    stamp: "revision",
    order: `"createdAt"`,
    // A plan may run for an hour, which is no sign of a backlog.
    waitingSince: `CASE WHEN "leasedUntil" > now() THEN NULL ELSE coalesce("leasedUntil", "updatedAt") END`,
    onClaim: [],
  },
};

/** Boards come first, since plans refer to them. */
export const TABLES = { boards: BOARDS, plans: PLANS };

export function perTable<T>(make: (table: JobTable) => T): Record<TableName, T> {
  return { boards: make(BOARDS), plans: make(PLANS) };
}

export function isFinal({ unfinished }: JobTable, { state }: Pick<Job, "state">): boolean {
  return !unfinished.includes(state);
}

/** As SQL. An expired row counts as deleted, so every statement on a client's behalf has this condition. */
export function isLive({ sql }: JobTable): string {
  return `(${sql.expiresAt} <= now()) IS NOT TRUE`;
}

/** As SQL. For the plain column, it is the condition of the table's index `…_to_solve`. */
export function isUnfinished({ unfinished }: JobTable, state = "state"): string {
  return `${state} IN (${unfinished.map((name) => `'${name}'`).join(", ")})`;
}
