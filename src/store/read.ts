import type { DataSource } from "typeorm";
import { batched } from "../core/batch.js";
import { columnList, type StoredBoard } from "./entity.js";
import type { Formatted } from "./format.js";
import { selectIfTiny, type Part, type UnreadSizes } from "./parts.js";
import type { PlanPart, StoredPlan } from "./plans/entity.js";
import { prepare, type Statement } from "./statement.js";
import { isLive, type Job, type JobTable } from "./tables.js";

/** A board as it was read, perhaps without some of its parts. */
export type ReadBoard = StoredBoard & Formatted & UnreadSizes<Part>;
export type ReadPlan = StoredPlan & Pick<Job, "expiresAt"> & UnreadSizes<PlanPart>;

/** The columns of a row with these parts, and with any others that are tiny. */
export function columnsWith({ fields, parts, sql }: JobTable, wanted: readonly string[]): string {
  const large = parts.map((part) => (wanted.includes(part) ? `"${part}"` : selectIfTiny(part)));
  const small = columnList(fields.filter((field) => !parts.includes(field)));
  return [small, `${sql.expiresAt} AS "expiresAt"`, ...large].join(", ");
}

/** The ways to read a table by id. Each row comes whole from one statement, so its parts and its result belong together. */
export interface Reader<Row, P> {
  /** Reads that arrive during a read are combined into the next statement. Another owner's row is not found. */
  readonly find: (owner: string, id: string) => Promise<Row | undefined>;
  readonly findMany: (ids: readonly string[], parts: readonly P[]) => Promise<Map<string, Row>>;
  /** Reads one row with large parts. Callers that ask for the same row at the same time share one statement. */
  readonly findShared: (id: string, parts: readonly P[]) => Promise<Row | undefined>;
}

export function createReader<Row extends Job, P extends string>(source: DataSource, table: JobTable): Reader<Row, P> {
  function prepareFind(parts: readonly P[]): Statement<Row> {
    // Postgres keeps only 63 bytes of a statement's name.
    const name = `find ${table.name} ${table.parts.map((part) => Number(parts.includes(part as P))).join("")}`;
    return prepare(
      name,
      `SELECT ${columnsWith(table, parts)} FROM ${table.name} WHERE id = ANY ($1) AND ${isLive(table)}`,
    );
  }
  const findWithoutParts = prepareFind([]);

  async function findMany(ids: readonly string[], parts: readonly P[]): Promise<Map<string, Row>> {
    const rows = await (parts.length === 0 ? findWithoutParts : prepareFind(parts))(source, [ids]);
    return new Map(rows.map((row) => [row.id, row]));
  }

  const findCombined = batched<string, Row | undefined>(async (ids) => {
    const rows = await findMany(ids, []);
    return ids.map((id) => rows.get(id));
  }, 1000);

  async function readForAll(id: string, wanted: (readonly P[])[]): Promise<(Row | undefined)[]> {
    const row = (await findMany([id], wanted.flat())).get(id);
    return wanted.map(() => row);
  }
  const shared = new Map<string, { callers: number; read(parts: readonly P[]): Promise<Row | undefined> }>();

  return {
    findMany,
    async find(owner, id) {
      const row = await findCombined(id);
      return row?.owner === owner ? row : undefined;
    },
    async findShared(id, parts) {
      const reads = shared.get(id) ?? { callers: 0, read: batched((wanted) => readForAll(id, wanted)) };
      shared.set(id, reads);
      reads.callers++;
      try {
        return await reads.read(parts);
      } finally {
        if (--reads.callers === 0) shared.delete(id);
      }
    },
  };
}
