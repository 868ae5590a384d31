// A filter of boards, as the parameters and the condition that every statement about it shares.
import { SOLVE_STATES, type SolveState } from "../core/board/packed.js";
import { patternFor } from "./name-pattern.js";
import { BOARDS, isLive } from "./tables.js";

/** A board must meet every condition that is given. */
export interface BoardFilter {
  readonly owner: string;
  readonly state?: SolveState;
  /** Plain text that the name must contain, in any letter case. */
  readonly search?: string;
  readonly ids?: readonly string[];
  /** At least one. */
  readonly labels?: readonly string[];
  readonly updatedAfter?: Date;
  readonly updatedBefore?: Date;
}

/** An empty search keeps every board, including those without a name. */
export function parametersOf(filter: BoardFilter, afterId?: string, limit?: number): unknown[] {
  const { owner, state, search, ids, labels, updatedAfter = "-infinity", updatedBefore = "infinity" } = filter;
  const states = state === undefined ? SOLVE_STATES : [state];
  return [owner, states, search ? patternFor(search) : null, ids, labels, updatedAfter, updatedBefore, afterId, limit];
}

/** Postgres needs the type of every parameter, also of one that a statement does not use. */
export const PARAMETERS = `parameters AS (
  SELECT $1::text, $2::text[], $3::text, $4::bigint[], $5::text[], $6::timestamptz, $7::timestamptz, $8::bigint, $9::integer
)`;

/** Every condition but `ids`, for one row of boards. It is written so that no index applies. */
export const MATCHES = `owner || '' = $1 AND state || '' = ANY ($2) AND ($3 IS NULL OR name ~ $3)
  AND ($5 IS NULL OR labels @> $5) AND ("updatedAt" > $6 AND "updatedAt" < $7) IS TRUE AND ${isLive(BOARDS)}`;
