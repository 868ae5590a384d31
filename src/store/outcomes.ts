import type { DataSource } from "typeorm";
import type { Outcome } from "../core/board/packed.js";
import { announceChanged, inlineOutcome } from "./changes.js";
import { IS_CLAIMED_ATTEMPT, IS_CLAIMED_VERSION, columnsOf, entryOf, type Claim } from "./claims.js";
import { prepare } from "./statement.js";

export type ClaimOutcome = Claim & Outcome;

const FIELDS = ["state", "failure", "steps", "cost", "moves"] as const;

// A right answer is right whoever finds it, but only the latest attempt may give up.
const write = prepare<{ id: string }>(
  "write outcomes",
  `WITH changed AS (
     UPDATE boards
     SET state = ${entryOf("$4::text[]")}, failure = ${entryOf("$5::text[]")}, steps = ${entryOf("$6::integer[]")},
         cost = ${entryOf("$7::float8[]")}, moves = ${entryOf("$8::bytea[]")}, "leasedUntil" = NULL
     WHERE ${IS_CLAIMED_VERSION} AND (${entryOf("$4::text[]")} <> 'FAILED' OR ${IS_CLAIMED_ATTEMPT})
     RETURNING id
   )
   SELECT id, ${announceChanged("$9::text")} FROM changed`,
);

/** A result belongs to a version: a late or doubled solve changes nothing. Returns the ids that were written. */
export async function writeOutcomes(source: DataSource, outcomes: readonly ClaimOutcome[]): Promise<Set<string>> {
  const columns = FIELDS.map((field) => outcomes.map((outcome) => outcome[field]));
  const rows = await write(source, [...columnsOf(outcomes), ...columns, inlineOutcome(outcomes)]);
  return new Set(rows.map(({ id }) => id));
}
