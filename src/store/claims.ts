import type { DataSource } from "typeorm";
import type { Lane } from "../core/effort.js";
import type { PackedBoard } from "../core/board/packed.js";
import { BOARD_FIELDS, columnList, type BoardRow } from "./entity.js";
import { prepare, type Statement } from "./statement.js";

/** One attempt at one version of a board. */
export type Claim = Pick<BoardRow, "id" | "version" | "attempts">;
export type ClaimedBoard = Claim & PackedBoard;

export interface ClaimRequest {
  readonly lane: Lane;
  readonly limit: number;
  readonly leaseMs: number;
  /** Whether to take boards whose lease has run out. */
  readonly takeLapsed: boolean;
}

// A claim does not wait for the disk: if a crash loses it, the board is merely free to be claimed again.
// A board on its second attempt moves to the large lane, where boards are claimed singly. So one that kills its worker
// uses up its own attempts, and not those of the boards that were claimed with it.
const claim = prepare<ClaimedBoard>(
  "claim",
  `
  UPDATE boards
  SET attempts = attempts + 1,
      "leasedUntil" = now() + $3 * interval '1 millisecond',
      lane = CASE WHEN attempts > 0 THEN 'large' ELSE lane END
  WHERE id = ANY (ARRAY(
    SELECT id FROM boards
    WHERE state = 'PENDING' AND lane = $1 AND ("leasedUntil" IS NULL OR ($4 AND "leasedUntil" < now()))
    ORDER BY "updatedAt" LIMIT $2 FOR UPDATE SKIP LOCKED
  )) AND (SELECT set_config('synchronous_commit', 'off', true)) IS NOT NULL
  RETURNING id, version, attempts, ${columnList(BOARD_FIELDS)}`,
);

/** Takes the boards that have waited longest. The attempt is counted now, since a worker that dies cannot count it. */
export function claimBoards(source: DataSource, request: ClaimRequest): Promise<ClaimedBoard[]> {
  return claim(source, [request.lane, request.limit, request.leaseMs, request.takeLapsed]);
}

/**
 * The current row's entry in an array parameter that runs beside the ids in $1. A join to the arrays would read better,
 * but its plan, made for a few rows, compares each with each.
 */
export function entryOf(parameter: string): string {
  return `(${parameter})[array_position($1::bigint[], id)]`;
}

/** For the values of `columnsOf`. A plain test of `state` would tempt the planner to walk the whole backlog. */
export const IS_CLAIMED_VERSION = `id = ANY ($1::bigint[]) AND version = ${entryOf("$2::integer[]")} AND state || '' = 'PENDING'`;
export const IS_CLAIMED_ATTEMPT = `attempts = ${entryOf("$3::integer[]")}`;

export function columnsOf(claims: readonly Claim[]): unknown[] {
  return [claims.map(({ id }) => id), claims.map(({ version }) => version), claims.map(({ attempts }) => attempts)];
}

/** Makes a change where the claim still stands. A worker that thaws too late changes nothing. */
function prepareChange(name: string, change: string): Statement<object> {
  return prepare(
    name,
    `UPDATE boards SET ${change} WHERE ${IS_CLAIMED_VERSION} AND ${IS_CLAIMED_ATTEMPT} RETURNING id`,
  );
}

const lease = prepareChange("lease", `"leasedUntil" = now() + $4 * interval '1 millisecond'`);
const handBack = prepareChange("hand back", `attempts = attempts - 1, "leasedUntil" = NULL`);

/** Keeps other workers off for `ms` from now. Returns how many of the claims still stand. */
export async function leaseClaims(source: DataSource, claims: readonly Claim[], ms: number): Promise<number> {
  return (await lease(source, [...columnsOf(claims), ms])).length;
}

/** Undoes the claims, attempt and all, for a worker that is shutting down. */
export async function handBackClaims(source: DataSource, claims: readonly Claim[]): Promise<void> {
  await handBack(source, columnsOf(claims));
}
