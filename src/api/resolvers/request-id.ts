import { createHash } from "node:crypto";
import { BOARD_PROPERTIES } from "../../core/board/packed.js";
import { badField } from "../../core/errors.js";
import type { NewBoard } from "../generated.js";

const LONGEST_REQUEST_ID = 200;

/** The keys of an object and of every object inside it. */
type NestedKeys<T> = T extends readonly (infer Item)[]
  ? NestedKeys<Item>
  : T extends object
    ? { [Key in keyof T]-?: Key | NestedKeys<T[Key]> }[keyof T]
    : never;

const INPUT_KEYS = Object.values(BOARD_PROPERTIES).flatMap(({ inputs }) => inputs);

/** A key of `NewBoard` that no entry of BOARD_PROPERTIES lists is a compile error here, and the error names the key. */
type Hashed<Key extends (typeof INPUT_KEYS)[number]> = Key;

/** Stored hashes depend on this order, so it must never change. */
const FIRST_RELEASE_KEYS: readonly Hashed<NestedKeys<NewBoard>>[] = [
  ...(["name", "size", "width", "height", "grid", "legend", "walls", "movement", "corners", "offsets"] as const),
  ...(["start", "target", "targets", "maxSteps", "maxCost", "x", "y", "symbol", "cost", "wall"] as const),
];

/** Later keys follow in alphabetical order, so adding one does not change the hash of an input without it. */
const HASHED_KEYS = [...new Set([...FIRST_RELEASE_KEYS, ...INPUT_KEYS.toSorted()])];

export interface Request {
  readonly requestId: string;
  /** Tells a repeated request from a different one with the same `requestId`. */
  readonly requestHash: string;
}

export function identifyRequest(requestId: string, input: NewBoard): Request {
  if (requestId.length === 0 || requestId.length > LONGEST_REQUEST_ID) {
    throw badField("requestId", `has ${requestId.length} characters, and needs from 1 to ${LONGEST_REQUEST_ID}`);
  }
  if (requestId.includes("\0") || /\p{Surrogate}/u.test(requestId)) {
    throw badField("requestId", "contains a NUL character or a lone surrogate, which cannot be stored as text");
  }
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  return {
    requestId,
    requestHash: createHash("sha256").update(JSON.stringify(given, HASHED_KEYS)).digest("base64url"),
  };
}
