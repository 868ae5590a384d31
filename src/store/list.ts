import type { DataSource } from "typeorm";
import { SOLVE_STATES, type SolveState } from "../core/board/packed.js";
import { patternFor } from "./name-pattern.js";
import { columnsWith, type ReadBoard } from "./read.js";
import { prepare, type Statement } from "./statement.js";
import { BOARDS } from "./tables.js";

export interface BoardFilter {
  readonly owner: string;
  readonly state?: SolveState;
  /** Plain text that the name must contain, in any letter case. */
  readonly search?: string;
}

export type BoardOrder = "OLDEST" | "NEWEST";

export const MAX_ID = "9223372036854775807";

// The index boards_to_list holds each state's boards in order. "version > 0" and "id + 0" match its definition, and keep
// the planner from choosing the primary key or a sort while the table is small: see planner.test.ts.
function prepareList(order: BoardOrder): Statement<ReadBoard> {
  const [after, direction] =
    order === "OLDEST" ? ["> coalesce($4::bigint, 0)", "ASC"] : [`< coalesce($4, ${MAX_ID})`, "DESC"];
  return prepare(
    `list ${order}`,
    `SELECT ${columnsWith(BOARDS, [])} FROM boards WHERE id = ANY (ARRAY(
       SELECT next.id FROM unnest($2::text[]) AS wanted (state), LATERAL (
         SELECT id FROM boards
         WHERE owner = $1 AND state = wanted.state AND version > 0 AND id + 0 ${after}
           AND ($3::text IS NULL OR name ~ $3)
         ORDER BY id + 0 ${direction} LIMIT $5
       ) AS next
       ORDER BY next.id ${direction} LIMIT $5
     ))
     ORDER BY id ${direction}`,
  );
}

const LISTS = { OLDEST: prepareList("OLDEST"), NEWEST: prepareList("NEWEST") };

function prepareCount(name: string, condition: string): Statement<{ count: number }> {
  return prepare(
    name,
    `SELECT count(*)::integer FROM (
       SELECT FROM boards WHERE owner = $1 AND state = ANY ($2) AND version > 0 AND ${condition} LIMIT $4
     ) AS listed`,
  );
}

// Without a search, the count reads only the index.
const countAll = prepareCount("count", "$3::text IS NULL");
const countMatches = prepareCount("count matches", "name ~ $3");

/** An empty search keeps every board, including those without a name. */
function parametersOf({ owner, state, search }: BoardFilter): unknown[] {
  return [owner, state === undefined ? SOLVE_STATES : [state], search ? patternFor(search) : null];
}

/** The boards that follow `afterId` in `order`, or the first ones. */
export function listBoards(
  source: DataSource,
  filter: BoardFilter,
  afterId: string | undefined,
  limit: number,
  order: BoardOrder = "OLDEST",
): Promise<ReadBoard[]> {
  return LISTS[order](source, [...parametersOf(filter), afterId, limit]);
}

/** Stops counting at `limit`, if that is given. */
export async function countBoards(source: DataSource, filter: BoardFilter, limit?: number): Promise<number> {
  const [row] = await (filter.search ? countMatches : countAll)(source, [...parametersOf(filter), limit]);
  return row.count;
}
