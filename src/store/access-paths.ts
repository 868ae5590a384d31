// The SQL that finds the ids of a filter's boards, in order. Postgres plans each statement once, without its values and
// often without statistics, so the index is chosen here.
import { MATCHES, type BoardFilter } from "./filter.js";

export type BoardOrder = "OLDEST" | "NEWEST";

export const MAX_ID = "9223372036854775807";

const DIRECTIONS = {
  OLDEST: { sort: "ASC", beyond: ">", cursor: "coalesce($8, 0)", step: 1, from: "$6", to: "$7" },
  NEWEST: { sort: "DESC", beyond: "<", cursor: `coalesce($8, ${MAX_ID})`, step: -1, from: "$7", to: "$6" },
};
type Direction = (typeof DIRECTIONS)[BoardOrder];

/** As in the index boards_by_update. */
const BLOCK_BITS = 13;
/** A label's boards are counted up to this, to find the rarest label. */
const MOST_COUNTED = 1000;
/** Each candidate is a look-up by id, which is several times slower than reading the next row of a scan. */
const MOST_CANDIDATES = 10_000;

export function countRows(rows: string): string {
  return `(SELECT count(*)::integer FROM (${rows}) AS counted)`;
}

/** A lateral join with a LIMIT is always a nested loop, which keeps the order and reads no candidate that it does not need. */
function keepMatches(candidates: string): string {
  return `SELECT candidate.id FROM (${candidates}) AS candidate,
            LATERAL (SELECT FROM boards WHERE id = candidate.id AND ${MATCHES} LIMIT 1) AS board
          LIMIT $9`;
}

function withId({ sort, beyond, cursor }: Direction): string {
  return `SELECT DISTINCT id FROM unnest($4) AS id WHERE id ${beyond} ${cursor} ORDER BY id ${sort}`;
}

/** The boards of the rarest label. */
function withLabel({ sort, beyond, cursor }: Direction): string {
  const boardsWith = (label: string): string =>
    `SELECT "boardId" AS id FROM board_labels WHERE owner = $1 AND label = ${label} AND "boardId" ${beyond} ${cursor}`;
  const count = `SELECT count(*) FROM (${boardsWith("wanted")} LIMIT ${MOST_COUNTED}) AS counted`;
  const rarest = `SELECT wanted FROM unnest($5) AS wanted ORDER BY (${count} WHERE cardinality($5) > 1) LIMIT 1`;
  return `${boardsWith(`(${rarest})`)} ORDER BY "boardId" ${sort}`;
}

/**
 * An index by time would have to sort every match, and one by id would pass every board that does not match. So the index
 * is by block of 8,192 ids and then by time. A skip scan tests each block with one look-up, and only a block with a match
 * is sorted.
 */
function inTimeRange({ sort, beyond, cursor, step, from, to }: Direction): string {
  const block = `id >> ${BLOCK_BITS}`;
  return `
    WITH RECURSIVE blocks (next, "hasMatch") AS (
      SELECT ${cursor} >> ${BLOCK_BITS}, false
      UNION ALL
      SELECT CASE WHEN entry.block = next THEN next + ${step} ELSE entry.block END,
             entry.block = next AND ${to} ${beyond} entry."updatedAt"
      FROM blocks, LATERAL (
        SELECT ${block} AS block, "updatedAt" FROM boards
        WHERE owner = $1 AND state <> 'PENDING' AND (${block}, "updatedAt") ${beyond} (next, ${from})
        ORDER BY ${block} ${sort}, "updatedAt" ${sort} LIMIT 1
      ) AS entry
    )
    SELECT id FROM blocks, LATERAL (
      SELECT id FROM boards
      WHERE owner = $1 AND state <> 'PENDING' AND ${block} = next - ${step} AND "updatedAt" > $6 AND "updatedAt" < $7
        AND id + 0 ${beyond} ${cursor}
      ORDER BY id + 0 ${sort} OFFSET 0
    ) AS sorted
    WHERE "hasMatch"`;
}

// The index boards_to_list holds each state's boards in order. "version > 0" and "id + 0" match its definition, and keep
// the planner from choosing the primary key or a sort while the table is small: see planner.test.ts.
function inState(state: string, { sort, beyond, cursor }: Direction): string {
  return `SELECT id FROM boards
          WHERE owner = $1 AND state = ${state} AND version > 0 AND id + 0 ${beyond} ${cursor} AND ${MATCHES}
          ORDER BY id + 0 ${sort} LIMIT $9`;
}

function byState(direction: Direction): string {
  return `SELECT next.id FROM unnest($2) AS wanted (state), LATERAL (${inState("wanted.state", direction)}) AS next
          ORDER BY next.id ${direction.sort} LIMIT $9`;
}

function byLabel(direction: Direction): string {
  return keepMatches(withLabel(direction));
}

/** The index by time has no PENDING boards, which makes a new board cheaper to store. They are usually few. */
function byTime(direction: Direction): string {
  return `SELECT id FROM ((${keepMatches(inTimeRange(direction))}) UNION ALL (${inState("'PENDING'", direction)})) AS found
          ORDER BY id ${direction.sort} LIMIT $9`;
}

/** Uses the label or the time if it leaves few candidates. Otherwise `scan` passes over the owner's boards. */
function byFewest(direction: Direction, wrap: (ids: string) => string, scan: string): string {
  const areFew = (candidates: string): string =>
    `${countRows(`${candidates} LIMIT ${MOST_CANDIDATES}`)} < ${MOST_CANDIDATES}`;
  return `CASE WHEN $5 IS NOT NULL AND ${areFew(withLabel(direction))} THEN ${wrap(byLabel(direction))}
               WHEN (isfinite($6) OR isfinite($7)) AND ${areFew(inTimeRange(direction))} THEN ${wrap(byTime(direction))}
               ELSE ${scan} END`;
}

const toArray = (ids: string): string => `ARRAY(${ids})`;

const ACCESS_PATHS = {
  ids: (direction) => toArray(keepMatches(withId(direction))),
  label: (direction) => toArray(byLabel(direction)),
  time: (direction) => toArray(byTime(direction)),
  state: (direction) => toArray(byState(direction)),
  fewest: (direction) => byFewest(direction, toArray, toArray(byState(direction))),
} satisfies Record<string, (direction: Direction) => string>;
export type AccessPath = keyof typeof ACCESS_PATHS;

/** Under "fewest", a page may pass many boards that do not match. Any other path reads about as many as it returns. */
export function accessPathFor({
  state,
  search,
  ids,
  labels = [],
  updatedAfter,
  updatedBefore,
}: BoardFilter): AccessPath {
  if (ids) return "ids";
  const time = updatedAfter ?? updatedBefore;
  if (search || [state, time, ...labels].filter((given) => given !== undefined).length > 1) return "fewest";
  return time ? "time" : labels.length > 0 ? "label" : "state";
}

/** An array of the ids of the first $9 boards that match, after the id $8. */
export function listMatches(path: AccessPath, order: BoardOrder): string {
  return ACCESS_PATHS[path](DIRECTIONS[order]);
}

export const IN_STATES = "SELECT FROM boards WHERE owner = $1 AND state = ANY ($2) AND version > 0";

/** How many boards match, up to $9. */
export function countMatches(path: AccessPath): string {
  if (path === "ids") return `cardinality(${listMatches(path, "OLDEST")})`;
  return byFewest(DIRECTIONS.OLDEST, countRows, countRows(`${IN_STATES} AND ${MATCHES} LIMIT $9`));
}
