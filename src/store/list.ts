import type { DataSource } from "typeorm";
import { SOLVE_STATES, type SolveState } from "../core/board/packed.js";
import { selectBoards, type ReadBoard } from "./read.js";
import { prepare } from "./statement.js";

export interface BoardFilter {
  readonly owner: string;
  readonly state?: SolveState;
}

// "version > 0" and "id + 0" choose the index boards_to_list, which holds each state's boards in order.
const list = prepare<ReadBoard>(
  "list",
  `${selectBoards([])} WHERE id = ANY (ARRAY(
     SELECT next.id FROM unnest($2::text[]) AS wanted (state), LATERAL (
       SELECT id FROM boards WHERE owner = $1 AND state = wanted.state AND version > 0 AND id + 0 > $3
       ORDER BY id + 0 LIMIT $4
     ) AS next
     ORDER BY next.id LIMIT $4
   ))
   ORDER BY id`,
);

const count = prepare<{ count: number }>(
  "count",
  `SELECT count(*)::integer FROM (SELECT FROM boards WHERE owner = $1 AND state = ANY ($2) AND version > 0 LIMIT $3) AS listed`,
);

function statesOf({ state }: BoardFilter): readonly SolveState[] {
  return state === undefined ? SOLVE_STATES : [state];
}

/** Oldest first. */
export function listBoards(
  source: DataSource,
  filter: BoardFilter,
  afterId: string,
  limit: number,
): Promise<ReadBoard[]> {
  return list(source, [filter.owner, statesOf(filter), afterId, limit]);
}

/** Stops counting at `most`, if that is given. */
export async function countBoards(source: DataSource, filter: BoardFilter, most?: number): Promise<number> {
  const [row] = await count(source, [filter.owner, statesOf(filter), most]);
  return row.count;
}
