// The statements of a worker. docs/reliability.md explains the queue that they implement.
import type { DataSource } from "typeorm";
import { BOARD_FIELDS, type Outcome, type PackedBoard } from "../core/board/packed.js";
import type { Lane } from "../core/effort.js";
import { announceChanged, inlineOutcome } from "./changes.js";
import { RESULT_FIELDS, columnList, type BoardRow } from "./entity.js";
import { LATEST_FORMAT } from "./format.js";
import { WHOLE_BOARD, totalSizeOf } from "./parts.js";
import { prepare, type Statement } from "./statement.js";

/** One attempt at one version of a board. */
export type Claim = Pick<BoardRow, "id" | "version" | "attempts">;
export interface ClaimedBoard extends Claim, Pick<BoardRow, "owner">, PackedBoard {
  /** The size of its large columns. */
  readonly bytes: number;
}
export type ClaimOutcome = Claim & Outcome;

export interface ClaimRequest {
  readonly lane: Lane;
  readonly limit: number;
  readonly leaseMs: number;
  /** Whether to take boards whose lease has expired. */
  readonly takeExpired: boolean;
  /** Owners are served round-robin in the order of their names, starting after this one. */
  readonly afterOwner?: string;
  /** Whether to leave out the boards of `afterOwner`, which otherwise come last. */
  readonly skipOwner?: boolean;
}

/**
 * A claim ends with the board that takes it to this size. The lanes keep most claims smaller, but an older release may
 * have put a board with long lists in the small lane.
 */
const CLAIM_BYTES = 4_000_000;
const BYTES = totalSizeOf(WHOLE_BOARD);

/** One range of the index boards_to_solve. */
function selectWaiting(ownerCondition: string): string {
  return `SELECT id, bytes FROM (
    SELECT id, ${BYTES} AS bytes FROM boards
    WHERE state = 'PENDING' AND split_part(lane, ':', 1) COLLATE "C" = $1 AND owner COLLATE "C" ${ownerCondition}
      AND format <= ${LATEST_FORMAT} AND ("leasedUntil" IS NULL OR ($4 AND "leasedUntil" < now()))
    ORDER BY owner COLLATE "C", "updatedAt" LIMIT $2 FOR UPDATE SKIP LOCKED
  ) AS waiting`;
}

// A claim does not wait for the disk: if a crash loses it, the board is claimed again.
// A second attempt moves the board to the large lane, where boards are claimed one at a time. So a board that kills its
// worker uses up its own attempts, and not those of the other boards in its batch.
const claim = prepare<ClaimedBoard>(
  "claim",
  `UPDATE boards
   SET attempts = attempts + 1,
       "leasedUntil" = now() + $3 * interval '1 millisecond',
       lane = CASE WHEN attempts > 0 THEN replace(lane, $1, 'large') ELSE lane END
   WHERE id = ANY (ARRAY(
       SELECT id FROM (
         SELECT id, sum(bytes) OVER (ROWS UNBOUNDED PRECEDING) - bytes AS "bytesBefore"
         FROM (${selectWaiting("> $5")} UNION ALL ${selectWaiting("< $6")} LIMIT $2) AS next
       ) AS summed
       WHERE "bytesBefore" < ${CLAIM_BYTES}
     ))
     AND (SELECT set_config('synchronous_commit', 'off', true)) IS NOT NULL
   RETURNING id, version, attempts, owner, ${BYTES} AS bytes, ${columnList(BOARD_FIELDS)}`,
);

/** Takes each owner's oldest boards first. The attempt is counted now, since a worker that dies cannot count it. */
export function claimBoards(source: DataSource, request: ClaimRequest): Promise<ClaimedBoard[]> {
  const { lane, limit, leaseMs, takeExpired, afterOwner = "", skipOwner = false } = request;
  // No name sorts between `afterOwner` and itself followed by \x01.
  const beforeOwner = skipOwner ? afterOwner : `${afterOwner}\x01`;
  return claim(source, [lane, limit, leaseMs, takeExpired, afterOwner, beforeOwner]);
}

/** Whether a claim ended at one of its limits, so that more boards may be waiting. */
export function isFullClaim(boards: readonly ClaimedBoard[], limit: number): boolean {
  return boards.length >= limit || boards.reduce((sum, { bytes }) => sum + bytes, 0) >= CLAIM_BYTES;
}

/** The owner at which a claim stopped, and so the `afterOwner` of the next. */
export function lastOwnerServed(boards: readonly ClaimedBoard[], afterOwner: string): string {
  const owners = [...new Set(boards.map(({ owner }) => owner))].sort();
  return owners.findLast((owner) => owner <= afterOwner) ?? owners[owners.length - 1];
}

/**
 * The current row's element of an array parameter that is parallel to the ids in $1. A join to the arrays would be
 * easier to read, but it is planned as a nested loop that compares every row with every element.
 */
function elementOf(parameter: string): string {
  return `(${parameter})[array_position($1::bigint[], id)]`;
}

/** A plain test of `state` lets the planner scan the whole backlog in place of the primary key: see plans.test.ts. */
const IS_CLAIMED_VERSION = `id = ANY ($1::bigint[]) AND version = ${elementOf("$2::integer[]")} AND state || '' = 'PENDING'`;
const IS_CLAIMED_ATTEMPT = `attempts = ${elementOf("$3::integer[]")}`;

/** The parameters $1 to $3 of the two conditions above. */
function toParameters(claims: readonly Claim[]): unknown[] {
  return [claims.map(({ id }) => id), claims.map(({ version }) => version), claims.map(({ attempts }) => attempts)];
}

/** Changes only the boards whose claim is still valid, so a worker that has lost its claim changes nothing. */
function prepareChange(name: string, change: string): Statement<object> {
  return prepare(
    name,
    `UPDATE boards SET ${change} WHERE ${IS_CLAIMED_VERSION} AND ${IS_CLAIMED_ATTEMPT} RETURNING id`,
  );
}

const renew = prepareChange("renew", `"leasedUntil" = now() + $4 * interval '1 millisecond'`);
const release = prepareChange("release", `attempts = attempts - 1, "leasedUntil" = NULL`);

/** Makes the leases end `ms` from now. Returns how many of the claims are still valid. */
export async function renewLeases(source: DataSource, claims: readonly Claim[], ms: number): Promise<number> {
  return (await renew(source, [...toParameters(claims), ms])).length;
}

/** Undoes the claims and their attempts, for a worker that is shutting down. */
export async function releaseClaims(source: DataSource, claims: readonly Claim[]): Promise<void> {
  await release(source, toParameters(claims));
}

// Any attempt may write an answer, but only the latest attempt may write FAILED.
const write = prepare<{ id: string }>(
  "write outcomes",
  `WITH changed AS (
     UPDATE boards
     SET "leasedUntil" = NULL, (${RESULT_FIELDS.join(", ")}) = (
       SELECT ($4::text[])[i], ($5::text[])[i], ($6::integer[])[i], ($7::float8[])[i], ($8::bytea[])[i]
       FROM array_position($1::bigint[], id) AS i
     )
     WHERE ${IS_CLAIMED_VERSION} AND (${IS_CLAIMED_ATTEMPT} OR ${elementOf("$4::text[]")} <> 'FAILED')
     RETURNING id
   )
   SELECT id, ${announceChanged("$9::text")} FROM changed`,
);

/** A result belongs to a version, so a late or repeated solve changes nothing. Returns the ids that were written. */
export async function writeOutcomes(source: DataSource, outcomes: readonly ClaimOutcome[]): Promise<Set<string>> {
  const columns = RESULT_FIELDS.map((field) => outcomes.map((outcome) => outcome[field]));
  const rows = await write(source, [...toParameters(outcomes), ...columns, inlineOutcome(outcomes)]);
  return new Set(rows.map(({ id }) => id));
}
