import { createHash } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { BOARD_PROPERTIES } from "../../core/board/packed.js";
import { badField } from "../../core/errors.js";
import type { Point } from "../../core/point.js";
import type { NewBoard, NewPlan } from "../generated.js";

const LONGEST_REQUEST_ID = 200;
const CHARACTERS_PER_TURN = 100_000;

/** The keys of an object and of every object inside it. */
type NestedKeys<T> = T extends readonly (infer Item)[]
  ? NestedKeys<Item>
  : T extends Date
    ? never
    : T extends object
      ? { [Key in keyof T]-?: Key | NestedKeys<T[Key]> }[keyof T]
      : never;

const INPUT_KEYS = [...Object.values(BOARD_PROPERTIES).flatMap(({ inputs }) => inputs), "labels", "expiresAt"] as const;

/** A key of `NewBoard` that is not among those is a compile error here, and the error names the key. */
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
  return { requestId: checkRequestId(requestId), requestHash: hash(toJson(input, HASHED_KEYS)) };
}

/** The hash is that of the boards' hashes, so a batch of one differs from its board alone. */
export async function identifyBatchRequest(requestId: string, inputs: readonly NewBoard[]): Promise<Request> {
  checkRequestId(requestId);
  const hashes: string[] = [];
  let characters = 0;
  for (const input of inputs) {
    const json = toJson(input, HASHED_KEYS);
    hashes.push(hash(json));
    if ((characters += json.length) < CHARACTERS_PER_TURN) continue;
    characters = 0;
    await nextTurn();
  }
  return { requestId, requestHash: hash(hashes.join()) };
}

/** Points become plain numbers, since looking for every key in each of them would hold up the event loop. */
export function identifyPlanRequest(requestId: string, input: NewPlan): Request {
  const toNumbers = (points: readonly Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);
  const agents = input.agents.map(({ start, target }) => toNumbers([start, target]));
  const plan = { ...input, agents, avoid: input.avoid?.map(toNumbers) };
  return { requestId: checkRequestId(requestId), requestHash: hash(toJson(plan, PLAN_KEYS)) };
}

function checkRequestId(requestId: string): string {
  if (requestId.length === 0 || requestId.length > LONGEST_REQUEST_ID) {
    throw badField("requestId", `has ${requestId.length} characters, and needs from 1 to ${LONGEST_REQUEST_ID}`);
  }
  if (requestId.includes("\0") || /\p{Surrogate}/u.test(requestId)) {
    throw badField("requestId", "contains a NUL character or a lone surrogate, which cannot be stored as text");
  }
  return requestId;
}

function toJson(input: object, keys: string[]): string {
  return JSON.stringify(Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null)), keys);
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}
