import { createHash } from "node:crypto";
import { BOARD_PROPERTIES } from "../../core/board/packed.js";
import { badField } from "../../core/errors.js";
import type { Point } from "../../core/point.js";
import type { NewBoard, NewPlan } from "../generated.js";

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

const OWN_PLAN_KEYS = ["boardId", "agents", "avoid", "profile", "timeLimitMs", "improveMs", "seed"] as const;
/** The same check for `NewPlan`, whose other keys are also a board's. */
type HashedInPlan<Key extends (typeof INPUT_KEYS | typeof OWN_PLAN_KEYS)[number]> = Key;
const PLAN_KEYS: (HashedInPlan<NestedKeys<NewPlan>> | (typeof HASHED_KEYS)[number])[] = [
  ...OWN_PLAN_KEYS,
  ...HASHED_KEYS,
];

export interface Request {
  readonly requestId: string;
  /** Tells a repeated request from a different one with the same `requestId`. */
  readonly requestHash: string;
}

export function identifyRequest(requestId: string, input: NewBoard): Request {
  return hashRequest(requestId, input, HASHED_KEYS);
}

/** Points become plain numbers, since looking for every key in each of them would hold up the event loop. */
export function identifyPlanRequest(requestId: string, input: NewPlan): Request {
  const toNumbers = (points: readonly Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);
  const agents = input.agents.map(({ start, target }) => toNumbers([start, target]));
  return hashRequest(requestId, { ...input, agents, avoid: input.avoid?.map(toNumbers) }, PLAN_KEYS);
}

function hashRequest(requestId: string, input: object, keys: string[]): Request {
  if (requestId.length === 0 || requestId.length > LONGEST_REQUEST_ID) {
    throw badField("requestId", `has ${requestId.length} characters, and needs from 1 to ${LONGEST_REQUEST_ID}`);
  }
  if (requestId.includes("\0") || /\p{Surrogate}/u.test(requestId)) {
    throw badField("requestId", "contains a NUL character or a lone surrogate, which cannot be stored as text");
  }
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  return {
    requestId,
    requestHash: createHash("sha256").update(JSON.stringify(given, keys)).digest("base64url"),
  };
}
