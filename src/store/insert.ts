import type { DatabaseError } from "pg";
import type { DataSource } from "typeorm";
import { batched } from "../core/batch.js";
import { BOARD_FIELDS, type PackedBoard } from "../core/board/packed.js";
import { RESULT_FIELDS, columnList, initialResult, queueColumns } from "./entity.js";
import type { BoardRow, DefinedBoard, Request, StoredBoard } from "./entity.js";
import { codeOf, describeOutage, isOutage, UNIQUE_VIOLATION } from "./outage.js";
import { partMemory } from "./parts.js";
import { prepare } from "./statement.js";
import type { TableName } from "./tables.js";

type Assigned = Pick<BoardRow, "id" | "createdAt">;

/** Boards to be stored together: all of them, in order, or none. */
export interface Batch {
  readonly owner: string;
  readonly boards: readonly DefinedBoard[];
  readonly queuedBy?: string;
}

export const REQUEST_FIELDS = ["requestId", "requestHash", "batchId", "batchIndex"];
const NEW_FIELDS = ["owner", "format", "lane", "queuedBy", "labels", "expiresAt"].concat(
  REQUEST_FIELDS,
  BOARD_FIELDS,
  RESULT_FIELDS,
);
/** A batch with more bytes than this gets its own statement, so that small ones do not wait for it. */
const MAX_COMBINED_BYTES = 64 * 1024;
const MAX_COMBINED_BATCHES = 64;
const BYTES_PER_ROW = 300;

/** Inserts any number of rows, given as a JSON array in its one parameter. */
export function insertFromJson(table: TableName, fields: readonly string[]): string {
  const columns = columnList(fields);
  return `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${table}, $1)`;
}

/** The row of `board` for that parameter, with the columns of `others` too. */
export function toJsonRow(board: PackedBoard, others: object = {}): object {
  return toJsonColumns(board, others, queueColumns(board));
}

/** Null columns are left out, to save time. */
export function toJsonColumns(...sources: object[]): object {
  const row: Record<string, unknown> = {};
  for (const columns of sources) {
    for (const field in columns) {
      const value: unknown = columns[field as keyof typeof columns];
      if (value !== null) row[field] = value instanceof Uint8Array ? toHex(value) : value;
    }
  }
  return row;
}

function toHex(bytes: Uint8Array): string {
  return `\\x${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("hex")}`;
}

const insert = prepare<Assigned>("insert", `${insertFromJson("boards", NEW_FIELDS)} RETURNING id, "createdAt"`);
const insertOnce = prepare<Assigned>(
  "insert once",
  `${insertFromJson("boards", NEW_FIELDS)} ON CONFLICT ("owner", "requestId") WHERE "requestId" IS NOT NULL DO NOTHING
   RETURNING id, "createdAt"`,
);

/** The first board has the `requestId`, so that a batch and a single board cannot both take one id. */
function requestColumns(request: Request, index: number, count: number): Partial<BoardRow> {
  if (count === 1) return request;
  const { requestId, requestHash } = request;
  return { requestId: index === 0 ? requestId : null, requestHash, batchId: requestId, batchIndex: index };
}

/** The stored boards of each batch. If `request` is already known, there are none. */
async function insertBatches(
  source: DataSource,
  batches: readonly Batch[],
  request?: Request,
): Promise<StoredBoard[][]> {
  const rows = batches.flatMap(({ owner, boards, queuedBy }) =>
    boards.map((board, index) =>
      toJsonRow(board, {
        owner,
        queuedBy,
        ...(request && requestColumns(request, index, boards.length)),
        ...initialResult(board),
      }),
    ),
  );
  // To skip only the rows that conflict would store a part of a batch, so for a batch a conflict is an error.
  const assigned = await (request && rows.length === 1 ? insertOnce : insert)(source, [JSON.stringify(rows)]);
  return batches.map(({ owner, boards }) =>
    assigned
      .splice(0, boards.length)
      // V8 is thirty times slower when the board is spread first.
      .map(({ id, createdAt }, index) => ({
        id,
        owner,
        version: 1,
        createdAt,
        updatedAt: createdAt,
        labels: null,
        expiresAt: null,
        ...initialResult(boards[index]),
        ...boards[index],
      })),
  );
}

/** Inserts no rows. That fails as a real insert would if the table is missing, locked, read-only or forbidden. */
export async function checkInsert(source: DataSource): Promise<string | undefined> {
  try {
    await insertBatches(source, []);
    return undefined;
  } catch (error) {
    return isOutage(error) ? describeOutage(error) : "the table of boards is missing, or this role may not write to it";
  }
}

/** Null when the owner has a board with this request id. The unique indexes decide between two that arrive at once. */
export async function insertBatchOnce(
  source: DataSource,
  batch: Batch,
  request: Request,
): Promise<StoredBoard[] | null> {
  try {
    const [inserted] = await insertBatches(source, [batch], request);
    return inserted.length === batch.boards.length ? inserted : null;
  } catch (error) {
    if (codeOf(error) === UNIQUE_VIOLATION && (error as DatabaseError).constraint !== "boards_pkey") return null;
    throw error;
  }
}

/** Batches that arrive during an insert are combined into the next statement. Each resolves once it is committed. */
export function createInserter(source: DataSource): (batch: Batch) => Promise<StoredBoard[]> {
  const insertAlone = async (batch: Batch): Promise<StoredBoard[]> => (await insertBatches(source, [batch]))[0];
  const insertCombined = batched<Batch, StoredBoard[]>(async (batches) => {
    try {
      return await insertBatches(source, batches);
    } catch (error) {
      // After an outage the rows may have been committed, so a second try could store them twice.
      if (isOutage(error) || batches.length === 1) throw error;
      // Postgres refused one of them, and that must not fail the others.
      return batches.map(insertAlone);
    }
  }, MAX_COMBINED_BATCHES);

  return (batch) => (estimateBytes(batch) > MAX_COMBINED_BYTES ? insertAlone(batch) : insertCombined(batch));
}

function estimateBytes({ boards }: Batch): number {
  return boards.reduce((sum, board) => sum + BYTES_PER_ROW + partMemory(board), 0);
}
