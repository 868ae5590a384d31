import type { Point } from "../point.js";
import type { Board } from "./board.js";

/** The properties that are stored in another form than `Board` has them. compute/packing.ts converts them. */
export type EncodedProperty = "squares" | "offsets" | "wrap" | "links" | "targets" | "mapOnly";

/** A board as it is stored and sent between threads. Whatever has no small bound is in bytes. */
export interface PackedBoard extends Omit<Board, EncodedProperty> {
  /** Null when every square is open. */
  readonly squares: Uint8Array | null;
  /** Null unless the movement is CUSTOM. */
  readonly customOffsets: readonly Point[] | null;
  /** Null for NONE. */
  readonly wrap: Board["wrap"] | null;
  /** Null when there are none. */
  readonly links: Uint8Array | null;
  readonly target: Point;
  /** The targets after the first, or null. */
  readonly otherTargets: Uint8Array | null;
  /** Null if it has ends. */
  readonly mapOnly: true | null;
}

type ColumnType<Value> = Value extends Uint8Array
  ? "bytea"
  : Value extends string
    ? "text"
    : Value extends number
      ? "integer" | "double precision"
      : Value extends boolean
        ? "boolean"
        : "json";

interface Property<Name extends keyof PackedBoard> {
  /** The type of its column. */
  readonly type: ColumnType<NonNullable<PackedBoard[Name]>>;
  readonly nullable: null extends PackedBoard[Name] ? true : false;
  /** The first export format that has it. In an older file it is null, so only a nullable property can be added. */
  readonly since: null extends PackedBoard[Name] ? number : 1;
  /** The keys of `NewBoard` that set it, nested keys included. A `requestId`'s hash covers them. */
  readonly inputs: readonly string[];
  /** False if packing copies it unchanged. */
  readonly encoded: Name extends Exclude<keyof Board, EncodedProperty> ? false : true;
}

/** Every stored property of a board. Packing, the table's columns, updates, the request hash and exports read this. */
// prettier-ignore
export const BOARD_PROPERTIES = {
  name:          { type: "text",             nullable: true,  encoded: false, since: 1, inputs: ["name"] },
  width:         { type: "integer",          nullable: false, encoded: false, since: 1, inputs: ["size", "width"] },
  height:        { type: "integer",          nullable: false, encoded: false, since: 1, inputs: ["size", "height"] },
  squares:       { type: "bytea",            nullable: true,  encoded: true,  since: 1, inputs: ["grid", "walls", "format", "unlisted", "numbersAreCosts"] },
  legend:        { type: "json",             nullable: false, encoded: false, since: 1, inputs: ["legend", "symbol", "cost", "wall", "exits", "entries", "keep"] },
  squareCost:    { type: "double precision", nullable: true,  encoded: false, since: 1, inputs: [] },
  movement:      { type: "text",             nullable: false, encoded: false, since: 1, inputs: ["movement"] },
  corners:       { type: "text",             nullable: true,  encoded: false, since: 1, inputs: ["corners"] },
  customOffsets: { type: "json",             nullable: true,  encoded: true,  since: 1, inputs: ["offsets"] },
  start:         { type: "json",             nullable: false, encoded: false, since: 1, inputs: ["start", "x", "y"] },
  target:        { type: "json",             nullable: false, encoded: true,  since: 1, inputs: ["target"] },
  otherTargets:  { type: "bytea",            nullable: true,  encoded: true,  since: 1, inputs: ["targets"] },
  maxSteps:      { type: "integer",          nullable: true,  encoded: false, since: 1, inputs: ["maxSteps"] },
  maxCost:       { type: "double precision", nullable: true,  encoded: false, since: 1, inputs: ["maxCost"] },
  wrap:          { type: "text",             nullable: true,  encoded: true,  since: 2, inputs: ["wrap"] },
  links:         { type: "bytea",            nullable: true,  encoded: true,  since: 2, inputs: ["links", "from", "to", "cost", "oneWay"] },
  agentSize:     { type: "integer",          nullable: true,  encoded: false, since: 2, inputs: ["agentSize"] },
  agentRadius:   { type: "double precision", nullable: true,  encoded: false, since: 2, inputs: ["agentRadius"] },
  turnCost:      { type: "double precision", nullable: true,  encoded: false, since: 2, inputs: ["turnCost"] },
  heading:       { type: "text",             nullable: true,  encoded: false, since: 2, inputs: ["heading"] },
  mapOnly:       { type: "boolean",          nullable: true,  encoded: true,  since: 3, inputs: ["mapOnly"] },
} as const satisfies { [Name in keyof PackedBoard]: Property<Name> };

export const BOARD_FIELDS = Object.keys(BOARD_PROPERTIES) as (keyof PackedBoard)[];

/** A property that is stored as bytes. */
export type ByteField = {
  [Name in keyof PackedBoard]: (typeof BOARD_PROPERTIES)[Name]["type"] extends "bytea" ? Name : never;
}[keyof PackedBoard];

export const BYTE_FIELDS = BOARD_FIELDS.filter((name): name is ByteField => BOARD_PROPERTIES[name].type === "bytea");

// Targets and links are little-endian 32-bit integers.
/** x, y. */
const TARGET_INTEGERS = 2;
/** x and y of `from`, x and y of `to`, the cost in hundredths, and 1 if it is one-way. */
const LINK_INTEGERS = 6;
export const INTEGER_BYTES = 4;

export function countTargets({ otherTargets }: PackedBoard): number {
  return 1 + (otherTargets?.length ?? 0) / (TARGET_INTEGERS * INTEGER_BYTES);
}

export function countLinks({ links }: PackedBoard): number {
  return (links?.length ?? 0) / (LINK_INTEGERS * INTEGER_BYTES);
}

export const SOLVE_STATES = ["PENDING", "SOLVED", "UNREACHABLE", "TOO_FAR", "FAILED"] as const;
export type SolveState = (typeof SOLVE_STATES)[number];

/** What a worker writes back. */
export interface Outcome {
  readonly state: Exclude<SolveState, "PENDING">;
  readonly failure: string | null;
  readonly steps: number | null;
  readonly cost: number | null;
  /** As `packMoves` writes them. */
  readonly moves: Uint8Array | null;
}

/** One version of a stored board, with its result so far. */
export interface BoardVersion extends PackedBoard, Pick<Outcome, "moves"> {
  readonly id: string;
  readonly version: number;
  readonly updatedAt: Date;
  readonly state: SolveState;
}

/**
 * Names one version of a board. An id is never reused, but an import or a restored backup can bring another board with
 * the same id and version number, so the time of the update is part of the name.
 */
export function versionOf({ version, updatedAt }: BoardVersion): string {
  return `${version}/${updatedAt.getTime()}`;
}

export function failedOutcome(failure: string): Outcome {
  return { state: "FAILED", failure, steps: null, cost: null, moves: null };
}
