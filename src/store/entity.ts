import { EntitySchema, type EntitySchemaColumnOptions } from "typeorm";
import type { Lane } from "../core/effort.js";
import type { Outcome, PackedBoard, SolveState } from "../core/board/packed.js";

/** A board with its identity and its result: what the API shows. */
export interface StoredBoard extends PackedBoard, Omit<Outcome, "state"> {
  readonly id: string;
  /** The name of the key that made it. */
  readonly owner: string;
  readonly version: number;
  readonly createdAt: Date;
  readonly updatedAt: Date;
  readonly state: SolveState;
}

export interface BoardRow extends StoredBoard {
  readonly requestId: string | null;
  /** Tells a repeated request from another that reuses its id. */
  readonly requestHash: string | null;
  readonly lane: Lane;
  /** How often this version has been claimed. */
  readonly attempts: number;
  /** No other worker claims the board before then. */
  readonly leasedUntil: Date | null;
}

type Columns<T> = Record<keyof T, EntitySchemaColumnOptions>;

const BOARD_COLUMNS: Columns<PackedBoard> = {
  name: { type: "text", nullable: true },
  width: { type: "integer" },
  height: { type: "integer" },
  squares: { type: "bytea", nullable: true },
  legend: { type: "json" },
  squareCost: { type: "double precision", nullable: true },
  movement: { type: "text" },
  corners: { type: "text", nullable: true },
  customOffsets: { type: "json", nullable: true },
  start: { type: "json" },
  target: { type: "json" },
  otherTargets: { type: "bytea", nullable: true },
  maxSteps: { type: "integer", nullable: true },
  maxCost: { type: "double precision", nullable: true },
  wrap: { type: "text", nullable: true },
  links: { type: "bytea", nullable: true },
  agentSize: { type: "integer", nullable: true },
  agentRadius: { type: "double precision", nullable: true },
  turnCost: { type: "double precision", nullable: true },
  heading: { type: "text", nullable: true },
};

const STORED_COLUMNS: Columns<StoredBoard> = {
  id: { type: "bigint", primary: true, generated: true },
  owner: { type: "text" },
  version: { type: "integer", default: 1 },
  createdAt: { type: "timestamptz", precision: 3, default: () => "now()" },
  updatedAt: { type: "timestamptz", precision: 3, default: () => "now()" },
  ...BOARD_COLUMNS,
  state: { type: "text", default: "PENDING" },
  failure: { type: "text", nullable: true },
  steps: { type: "integer", nullable: true },
  cost: { type: "double precision", nullable: true },
  moves: { type: "bytea", nullable: true },
};

const ROW_COLUMNS: Columns<BoardRow> = {
  ...STORED_COLUMNS,
  requestId: { type: "text", nullable: true },
  requestHash: { type: "text", nullable: true },
  lane: { type: "text" },
  attempts: { type: "integer", default: 0 },
  leasedUntil: { type: "timestamptz", nullable: true },
};

/** Columns are named as the properties are, so a row from plain SQL needs no mapping. */
export const BoardEntity = new EntitySchema<BoardRow>({ name: "Board", tableName: "boards", columns: ROW_COLUMNS });

export const BOARD_FIELDS = Object.keys(BOARD_COLUMNS) as (keyof PackedBoard)[];
export const STORED_FIELDS = Object.keys(STORED_COLUMNS) as (keyof StoredBoard)[];

/** The result of a board that waits for a worker. */
export const UNSOLVED = { state: "PENDING", failure: null, steps: null, cost: null, moves: null } as const;

export function columnList(fields: readonly string[]): string {
  return fields.map((field) => `"${field}"`).join(", ");
}
