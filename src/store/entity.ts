import { EntitySchema, type EntitySchemaColumnOptions } from "typeorm";
import { BOARD_PROPERTIES } from "../core/board/packed.js";
import type { Outcome, PackedBoard, SolveState } from "../core/board/packed.js";
import { laneFor, solveEffort, type Lane } from "../core/effort.js";
import { formatOf } from "./format.js";

/** The columns that boards and plans both show. */
export interface Identity {
  readonly id: string;
  /** The name of the key that created it. */
  readonly owner: string;
  readonly createdAt: Date;
  readonly updatedAt: Date;
}

export interface Request {
  readonly requestId: string | null;
  /** Distinguishes a repeated request from a different one that reuses its id. */
  readonly requestHash: string | null;
}

/** On each board of a batch that has a request id. Only its first board has that as its `requestId` too. */
export interface BatchColumns {
  readonly batchId: string | null;
  readonly batchIndex: number | null;
}

/** What a client keeps with a board. No search reads it, so it does not raise the board's format. */
export interface Metadata {
  /** Null if there are none. */
  readonly labels: readonly string[] | null;
  readonly expiresAt: Date | null;
}

/** The columns that boards and plans both keep to themselves. */
export interface JobColumns extends Request {
  /** For the worker's log: the id that the API's log has for the request that queued it. */
  readonly queuedBy: string | null;
  /** How often this version has been claimed. */
  readonly attempts: number;
  /** No other worker claims the row before this time. */
  readonly leasedUntil: Date | null;
}

/** A board that is about to be stored. */
export type DefinedBoard = PackedBoard & Partial<Metadata>;

/** A board with its identity and its result: what the API shows. */
export interface StoredBoard extends Identity, Metadata, PackedBoard, Omit<Outcome, "state"> {
  readonly version: number;
  readonly state: SolveState;
}

/** The columns that decide which workers may claim a board. */
interface QueueColumns {
  /** The oldest storage format that can express the board. */
  readonly format: number;
  /** Release 0.1 claims by this column alone, so a later format adds a suffix to hide the board from it. */
  readonly lane: Lane | `${Lane}:${number}`;
}

export type BoardRow = StoredBoard & QueueColumns & JobColumns & BatchColumns;

export type Columns<T> = Record<keyof T, EntitySchemaColumnOptions>;

export const IDENTITY_COLUMNS: Columns<Identity> = {
  id: { type: "bigint", primary: true, generated: true },
  owner: { type: "text" },
  createdAt: { type: "timestamptz", precision: 3, default: () => "now()" },
  updatedAt: { type: "timestamptz", precision: 3, default: () => "now()" },
};

export const JOB_COLUMNS: Columns<JobColumns> = {
  requestId: { type: "text", nullable: true },
  requestHash: { type: "text", nullable: true },
  queuedBy: { type: "text", nullable: true },
  attempts: { type: "integer", default: 0 },
  leasedUntil: { type: "timestamptz", nullable: true },
};

const BOARD_COLUMNS = Object.fromEntries(
  Object.entries(BOARD_PROPERTIES).map(([name, { type, nullable }]) => [name, { type, nullable }]),
) as Columns<PackedBoard>;

const STORED_COLUMNS: Columns<StoredBoard> = {
  ...IDENTITY_COLUMNS,
  version: { type: "integer", default: 1 },
  labels: { type: "text", array: true, nullable: true },
  expiresAt: { type: "timestamptz", precision: 3, nullable: true },
  ...BOARD_COLUMNS,
  state: { type: "text", default: "PENDING" },
  failure: { type: "text", nullable: true },
  steps: { type: "integer", nullable: true },
  cost: { type: "double precision", nullable: true },
  moves: { type: "bytea", nullable: true },
};

const ROW_COLUMNS: Columns<BoardRow> = {
  ...STORED_COLUMNS,
  ...JOB_COLUMNS,
  batchId: { type: "text", nullable: true },
  batchIndex: { type: "integer", nullable: true },
  format: { type: "integer", default: 1 },
  lane: { type: "text" },
};

/** Columns have the names of the properties, so a row from plain SQL needs no mapping. */
export const BoardEntity = new EntitySchema<BoardRow>({ name: "Board", tableName: "boards", columns: ROW_COLUMNS });

export const STORED_COLUMN_NAMES = Object.keys(STORED_COLUMNS) as (keyof StoredBoard)[];

/** The result of a board that waits for a worker. */
export const UNSOLVED = { state: "PENDING", failure: null, steps: null, cost: null, moves: null } as const;
const WITHOUT_ENDS: Outcome = { state: "SOLVED", failure: null, steps: 0, cost: 0, moves: new Uint8Array(0) };

export const RESULT_FIELDS = ["state", "failure", "steps", "cost", "moves"] as const;

/** The result with which a new version is stored. A map without ends needs no worker. */
export function initialResult({ mapOnly }: PackedBoard): Pick<StoredBoard, keyof Outcome> {
  return mapOnly ? WITHOUT_ENDS : UNSOLVED;
}

export function queueColumns(board: PackedBoard): QueueColumns {
  const format = formatOf(board);
  const lane = laneFor(solveEffort(board));
  return { format, lane: format === 1 ? lane : `${lane}:${format}` };
}

export function columnList(fields: readonly string[]): string {
  return fields.map((field) => `"${field}"`).join(", ");
}
