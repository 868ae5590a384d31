import {
  checkFunction,
  checkFields,
  checkNonNegative,
  checkWholeNumber,
  describe,
  isGiven,
  isRecord,
  MAX_INT,
} from "../board/values.js";
import { badField } from "../errors.js";
import type { Direction } from "../graph/movement.js";
import type { Point } from "../point.js";

export type RuleState = string | number | bigint | boolean | undefined;

/**
 * The caller's own rule, on top of the map's: heights, keys and doors, fuel, zones of control, moving obstacles.
 * The search is exact over pairs of a square and a state. States are compared with `===`.
 */
export interface MoveRule<State extends RuleState = undefined> {
  readonly initial?: State;
  /**
   * Called for each move that the map allows. Null forbids the move. A `state` that is left out stays as it is.
   * `extraCost` is any finite number from 0, and is added to the move's cost. A link, a jump or a wait has no direction.
   */
  step(
    move: { from: Point; to: Point; direction: Direction | null },
    state: State,
  ): { state?: State; extraCost?: number } | null;
  /** A route may end on a target only in a state that passes. */
  canEnd?(state: State): boolean;
  /** Makes waiting a move with this cost, and `from` equal to `to`. The square is then repeated in `path`. */
  readonly waitCost?: number;
  /** A search that reaches more pairs than this throws LIMIT_EXCEEDED. The default is 5,000,000. */
  readonly maxStates?: number;
}

export const DEFAULT_MAX_STATES = 5_000_000;

export function checkRule(value: unknown): MoveRule<RuleState> {
  if (!isRecord(value)) throw badField("rule", `is ${describe(value)}, and must be an object with a step function`);
  // An instance of the caller's class has fields of its own.
  if (Object.getPrototypeOf(value) === Object.prototype) {
    checkFields(value, "rule", ["initial", "step", "canEnd", "waitCost", "maxStates"]);
  }
  checkFunction(value.step, "rule.step");
  if (isGiven(value.canEnd)) checkFunction(value.canEnd, "rule.canEnd");
  checkState(value.initial ?? undefined, "rule.initial", "is");
  if (isGiven(value.waitCost)) checkNonNegative(value.waitCost, "rule.waitCost");
  if (isGiven(value.maxStates)) checkWholeNumber(value.maxStates, "rule.maxStates", 1, MAX_INT);
  return value as unknown as MoveRule<RuleState>;
}

/** An object or NaN would never equal an earlier state, so the search would not end. */
export function checkState(state: unknown, field: string, verb: string): void {
  if (["string", "number", "bigint", "boolean", "undefined"].includes(typeof state) && !Number.isNaN(state)) return;
  throw badField(field, `${verb} ${describe(state)}; a state must be a string, a number, a bigint or a boolean`);
}

/** The extra cost in what `step` returned for a move that it allows. */
export function checkStep(result: unknown): number {
  if (!isRecord(result) || result instanceof Promise) {
    const found = result instanceof Promise ? "a promise" : result === undefined ? "nothing" : describe(result);
    throw badField(
      "rule.step",
      `returned ${found}; return null to forbid the move, or an object such as {} to allow it`,
    );
  }
  for (const key in result) {
    if (key === "state" || key === "extraCost") continue;
    throw badField("rule.step", `returned the unknown field ${describe(key)}; a field is state or extraCost`);
  }
  const extraCost = result.extraCost ?? 0;
  if (typeof extraCost === "number" && extraCost >= 0 && extraCost < Infinity) return extraCost;
  throw badField("rule.step", `returned the extraCost ${describe(extraCost)}; it must be a finite number, 0 or more`);
}
