import type { DataSource } from "typeorm";
import type { Outcome } from "../core/packed.js";
import { ANNOUNCE_CHANGED } from "./changes.js";
import type { Claim } from "./claims.js";
import { AMONG_PENDING_IDS, prepare } from "./statement.js";

export type ClaimOutcome = Claim & Outcome;

const FIELDS = ["id", "version", "attempts", "state", "failure", "steps", "cost", "moves"] as const;

// A right answer is right whoever finds it, but only the latest attempt may give up.
const write = prepare<{ id: string }>(
  "write outcomes",
  `
  WITH changed AS (
    UPDATE boards
    SET state = outcome.state, failure = outcome.failure, steps = outcome.steps, cost = outcome.cost,
        moves = outcome.moves, "leasedUntil" = NULL
    FROM unnest($1::bigint[], $2::integer[], $3::integer[], $4::text[], $5::text[], $6::integer[], $7::float8[], $8::bytea[])
      AS outcome (${FIELDS.join(", ")})
    WHERE ${AMONG_PENDING_IDS} AND boards.id = outcome.id AND boards.version = outcome.version
      AND (outcome.state <> 'FAILED' OR boards.attempts = outcome.attempts)
    RETURNING boards.id
  )
  SELECT id, ${ANNOUNCE_CHANGED} FROM changed`,
);

/** A result belongs to a version: a late or doubled solve changes nothing. Returns the ids that were written. */
export async function writeOutcomes(source: DataSource, outcomes: readonly ClaimOutcome[]): Promise<Set<string>> {
  const columns = FIELDS.map((field) => outcomes.map((outcome) => outcome[field]));
  const rows = await write(source, columns);
  return new Set(rows.map(({ id }) => id));
}
