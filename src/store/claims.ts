// The statements of a worker. docs/reliability.md explains the queue that they implement.
import type { DataSource } from "typeorm";
import type { Outcome } from "../core/board/packed.js";
import { announceChanged, inlineOutcome } from "./changes.js";
import { RESULT_FIELDS, columnList } from "./entity.js";
import { LATEST_FORMAT } from "./format.js";
import { selectWithinBytes, totalSizeOf } from "./parts.js";
import { prepare, type Statement } from "./statement.js";
import { BOARDS, isUnfinished, perTable, type JobTable, type TableName } from "./tables.js";

/** One attempt at one version of a job. */
export interface Claim {
  readonly id: string;
  readonly version: number;
  readonly attempts: number;
}

/** It also has its table's `inputs`. */
export interface ClaimedJob extends Claim {
  readonly owner: string;
  /** Null if an import or an older release queued it. */
  readonly queuedBy: string | null;
  /** The size of its large columns. */
  readonly bytes: number;
}
export type ClaimOutcome = Claim & Outcome;

export interface ClaimRequest {
  readonly lane: string;
  readonly limit: number;
  readonly leaseMs: number;
  /** Whether to take jobs whose lease has expired. */
  readonly takeExpired: boolean;
  /** Owners are served round-robin in the order of their names, starting after this one. */
  readonly afterOwner?: string;
  /** Whether to leave out the jobs of `afterOwner`, which otherwise come last. */
  readonly skipOwner?: boolean;
}

/**
 * A claim ends with the job that takes it to this size. The lanes keep most claims smaller, but an older release may
 * have put a board with long lists in the small lane.
 */
const CLAIM_BYTES = 4_000_000;

function sizeOfInputs({ parts, inputs }: JobTable): string {
  return totalSizeOf(parts.filter((part) => inputs.includes(part)));
}

/** One range of the index `…_to_solve`. NO KEY, or a board would be skipped while a plan for it is being stored. */
function selectWaiting(table: JobTable, ownerCondition: string): string {
  return `SELECT id, bytes FROM (
    SELECT id, ${sizeOfInputs(table)} AS bytes FROM ${table.name}
    WHERE ${isUnfinished(table)} AND ${table.sql.lane} = $1 AND owner COLLATE "C" ${ownerCondition}
      AND format <= ${LATEST_FORMAT} AND ("leasedUntil" IS NULL OR ($4 AND "leasedUntil" < now()))
    ORDER BY owner COLLATE "C", ${table.sql.order} LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
  ) AS waiting`;
}

function selectNext(table: JobTable): string {
  return `${selectWaiting(table, "> $5")} UNION ALL ${selectWaiting(table, "< $6")} LIMIT $2`;
}

// A claim does not wait for the disk: if a crash loses it, the job is claimed again.
const claim = perTable((table) =>
  prepare<ClaimedJob>(
    `claim ${table.name}`,
    `UPDATE ${table.name}
     SET ${["attempts = attempts + 1", ...table.sql.onClaim].join(", ")}, "leasedUntil" = now() + $3 * interval '1 millisecond'
     WHERE id = ANY (ARRAY(${selectWithinBytes(selectNext(table), CLAIM_BYTES)}))
       AND (SELECT set_config('synchronous_commit', 'off', true)) IS NOT NULL
     RETURNING id, ${table.sql.version} AS version, attempts, owner, "queuedBy",
               ${sizeOfInputs(table)} AS bytes, ${columnList(table.inputs)}`,
  ),
);

/** Takes each owner's oldest jobs first. The attempt is counted now, since a worker that dies cannot count it. */
export function claimJobs<Inputs>(
  source: DataSource,
  table: JobTable,
  request: ClaimRequest,
): Promise<(ClaimedJob & Inputs)[]> {
  const { lane, limit, leaseMs, takeExpired, afterOwner = "", skipOwner = false } = request;
  // No name sorts between `afterOwner` and itself followed by \x01.
  const beforeOwner = skipOwner ? afterOwner : `${afterOwner}\x01`;
  const statement = claim[table.name] as Statement<ClaimedJob & Inputs>;
  return statement(source, [lane, limit, leaseMs, takeExpired, afterOwner, beforeOwner]);
}

/** Whether a claim ended at one of its limits, so that more jobs may be waiting. */
export function isFullClaim(jobs: readonly ClaimedJob[], limit: number): boolean {
  return jobs.length >= limit || jobs.reduce((sum, { bytes }) => sum + bytes, 0) >= CLAIM_BYTES;
}

/** The owner at which a claim stopped, and so the `afterOwner` of the next. */
export function lastOwnerServed(jobs: readonly ClaimedJob[], afterOwner: string): string {
  const owners = [...new Set(jobs.map(({ owner }) => owner))].sort();
  return owners.findLast((owner) => owner <= afterOwner) ?? owners[owners.length - 1];
}

/**
 * The current row's place among the ids in $1, by binary search. A join to the arrays would be easier to read, but it is
 * planned as a nested loop that compares every row with every element.
 */
const PLACE = "width_bucket(id, $1::bigint[])";

function sortById<T extends Claim>(claims: readonly T[]): T[] {
  return claims.toSorted(({ id: a }, { id: b }) => a.length - b.length || (a < b ? -1 : 1));
}

/** The current row's element of an array parameter that is parallel to $1. */
function elementOf(parameter: string): string {
  return `(${parameter})[${PLACE}]`;
}

/** A plain test of `state` lets the planner scan the whole backlog in place of the primary key: see planner.test.ts. */
function isClaimedVersion(table: JobTable): string {
  return `id = ANY ($1::bigint[]) AND ${table.sql.version} = ${elementOf("$2::integer[]")} AND ${isUnfinished(table, "state || ''")}`;
}
const IS_CLAIMED_ATTEMPT = `attempts = ${elementOf("$3::integer[]")}`;

/** SQL for the rows whose claim is still valid. With it, a worker that has lost its claim changes nothing. */
export function isClaimed(table: JobTable): string {
  return `${isClaimedVersion(table)} AND ${IS_CLAIMED_ATTEMPT}`;
}

/** The parameters $1 to $3 of the conditions above. */
export function toParameters(claims: readonly Claim[]): unknown[] {
  const sorted = sortById(claims);
  return [sorted.map(({ id }) => id), sorted.map(({ version }) => version), sorted.map(({ attempts }) => attempts)];
}

function prepareChange(name: string, change: string): Record<TableName, Statement<object>> {
  return perTable((table) =>
    prepare(`${name} ${table.name}`, `UPDATE ${table.name} SET ${change} WHERE ${isClaimed(table)} RETURNING id`),
  );
}

const renew = prepareChange("renew", `"leasedUntil" = now() + $4 * interval '1 millisecond'`);
const release = prepareChange("release", `attempts = attempts - 1, "leasedUntil" = NULL`);

/** Makes the leases end `ms` from now. Returns how many of the claims are still valid. */
export async function renewLeases(
  source: DataSource,
  table: JobTable,
  claims: readonly Claim[],
  ms: number,
): Promise<number> {
  return (await renew[table.name](source, [...toParameters(claims), ms])).length;
}

/** Undoes the claims and their attempts, for a worker that hands its jobs back. */
export async function releaseClaims(source: DataSource, table: JobTable, claims: readonly Claim[]): Promise<void> {
  await release[table.name](source, toParameters(claims));
}

// Any attempt may write an answer, but only the latest attempt may write FAILED.
const write = prepare<{ id: string }>(
  "write outcomes",
  `WITH changed AS (
     UPDATE boards
     SET "leasedUntil" = NULL, "queuedBy" = NULL, (${RESULT_FIELDS.join(", ")}) =
       (${["$4::text[]", "$5::text[]", "$6::integer[]", "$7::float8[]", "$8::bytea[]"].map(elementOf).join(", ")})
     WHERE ${isClaimedVersion(BOARDS)} AND (${IS_CLAIMED_ATTEMPT} OR ${elementOf("$4::text[]")} <> 'FAILED')
     RETURNING id
   )
   SELECT id, ${announceChanged(BOARDS, "$9::text")} FROM changed`,
);

/** A result belongs to a version, so a late or repeated solve changes nothing. Returns the ids that were written. */
export async function writeOutcomes(source: DataSource, outcomes: readonly ClaimOutcome[]): Promise<Set<string>> {
  const sorted = sortById(outcomes);
  const columns = RESULT_FIELDS.map((field) => sorted.map((outcome) => outcome[field]));
  const rows = await write(source, [...toParameters(sorted), ...columns, inlineOutcome(outcomes)]);
  return new Set(rows.map(({ id }) => id));
}
