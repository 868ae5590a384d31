// The SQL that finds the boards of a filter, in order of id. Each statement made from it takes `parametersOf`.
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

export type BoardOrder = "OLDEST" | "NEWEST";

export const MAX_ID = "9223372036854775807";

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

const DIRECTIONS = {
  OLDEST: { sort: "ASC", beyond: ">", cursor: "coalesce($8, 0)", step: 1, from: "$6", to: "$7" },
  NEWEST: { sort: "DESC", beyond: "<", cursor: `coalesce($8, ${MAX_ID})`, step: -1, from: "$7", to: "$6" },
};
type Direction = (typeof DIRECTIONS)[BoardOrder];

/** As in the index boards_by_update. */
const BLOCK_BITS = 12;
/** A label's boards are counted up to this, to find the rarest label. */
const MOST_COUNTED = 1000;

/** A lateral join with a LIMIT is always a nested loop, which keeps the order and reads no candidate that it does not need. */
function keepMatches(candidates: string): string {
  return `SELECT candidate.id FROM (${candidates}) AS candidate,
            LATERAL (SELECT FROM boards WHERE id = candidate.id AND ${MATCHES} LIMIT 1) AS board
          LIMIT $9`;
}

function byIds({ sort, beyond, cursor }: Direction): string {
  return keepMatches(`SELECT DISTINCT id FROM unnest($4) AS id WHERE id ${beyond} ${cursor} ORDER BY id ${sort}`);
}

function byLabel({ sort, beyond, cursor }: Direction): string {
  const boardsWith = (label: string): string =>
    `SELECT "boardId" AS id FROM board_labels WHERE owner = $1 AND label = ${label} AND "boardId" ${beyond} ${cursor}`;
  const count = `SELECT count(*) FROM (${boardsWith("wanted")} LIMIT ${MOST_COUNTED}) AS counted`;
  const rarest = `SELECT wanted FROM unnest($5) AS wanted ORDER BY (${count} WHERE cardinality($5) > 1) LIMIT 1`;
  return keepMatches(`${boardsWith(`(${rarest})`)} ORDER BY "boardId" ${sort}`);
}

/**
 * An index by time would have to sort every match, and one by id would pass every board that does not match. So the index
 * is by block of 4,096 ids and then by time. A skip scan tests each block with one look-up, and only a block with a match
 * is sorted.
 */
function byUpdate({ sort, beyond, cursor, step, from, to }: Direction): string {
  const block = `id >> ${BLOCK_BITS}`;
  return keepMatches(`
    WITH RECURSIVE blocks (next, "hasMatch") AS (
      SELECT ${cursor} >> ${BLOCK_BITS}, false
      UNION ALL
      SELECT CASE WHEN entry.block = next THEN next + ${step} ELSE entry.block END,
             entry.block = next AND ${to} ${beyond} entry."updatedAt"
      FROM blocks, LATERAL (
        SELECT ${block} AS block, "updatedAt" FROM boards
        WHERE owner = $1 AND format > 0 AND (${block}, "updatedAt") ${beyond} (next, ${from})
        ORDER BY ${block} ${sort}, "updatedAt" ${sort} LIMIT 1
      ) AS entry
    )
    SELECT id FROM blocks, LATERAL (
      SELECT id FROM boards
      WHERE owner = $1 AND format > 0 AND ${block} = next - ${step} AND "updatedAt" > $6 AND "updatedAt" < $7
        AND id + 0 ${beyond} ${cursor}
      ORDER BY id + 0 ${sort} OFFSET 0
    ) AS sorted
    WHERE "hasMatch"`);
}

// The index boards_to_list holds each state's boards in order. "version > 0" and "id + 0" match its definition, and keep
// the planner from choosing the primary key or a sort while the table is small: see planner.test.ts.
function byState({ sort, beyond, cursor }: Direction): string {
  return `SELECT next.id FROM unnest($2) AS wanted (state), LATERAL (
            SELECT id FROM boards
            WHERE owner = $1 AND state = wanted.state AND version > 0 AND id + 0 ${beyond} ${cursor} AND ${MATCHES}
            ORDER BY id + 0 ${sort} LIMIT $9
          ) AS next
          ORDER BY next.id ${sort} LIMIT $9`;
}

const ACCESS_PATHS = { ids: byIds, label: byLabel, update: byUpdate, state: byState };
export type AccessPath = keyof typeof ACCESS_PATHS;

/** The condition that is likely to leave the fewest boards decides which index is read. */
export function accessPathFor({ ids, labels, updatedAfter, updatedBefore }: BoardFilter): AccessPath {
  if (ids) return "ids";
  if (labels) return "label";
  return (updatedAfter ?? updatedBefore) ? "update" : "state";
}

/** Selects the ids of the first $9 boards that match, after the id $8. */
export function selectMatches(path: AccessPath, order: BoardOrder): string {
  return ACCESS_PATHS[path](DIRECTIONS[order]);
}

/** Whether its index leaves conditions to test, so that one page may pass many boards that do not match. */
export function mayScan(filter: BoardFilter): boolean {
  const { state, search, ids, labels = [], updatedAfter, updatedBefore } = filter;
  const conditions = [state, updatedAfter ?? updatedBefore, ...labels].filter((given) => given !== undefined);
  return ids === undefined && (Boolean(search) || conditions.length > 1);
}
