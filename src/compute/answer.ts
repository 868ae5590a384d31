// The thread's half of a computed field. api/resolvers/computed.ts has the other half.
import type { BoardVersion } from "../core/board/packed.js";
import type { BoardLimits } from "../core/limits.js";
import { once } from "../core/once.js";
import { createSearchCache } from "../core/queries/index.js";
import { workSoFar } from "../core/search/work.js";
import { attempt, type Attempt } from "./attempt.js";
import { type Amounts, type Budget, remaining, spend, spentSince } from "./budget.js";
import type { FieldContext, FieldSelection } from "./fields/field.js";
import { COMPUTED_FIELDS, type FieldName } from "./fields/index.js";
import { MapCache, PreparedMap } from "./map-cache.js";

export interface FieldCall {
  readonly name: FieldName;
  readonly args: unknown;
  readonly selection: FieldSelection;
  /** The most squares to charge for the work that it does. 0 if its effort was charged in advance. */
  readonly meteredEffort: number;
}

export interface FieldReply {
  readonly answer: Attempt<unknown>;
  readonly spent: Amounts;
}

export interface AnswerTask {
  readonly boards: readonly { readonly stored: BoardVersion; readonly calls: readonly FieldCall[] }[];
  readonly budget: Budget;
  readonly limits: BoardLimits;
  readonly mapCacheBytes: number;
}

export interface BoardReply {
  readonly wasCached: boolean;
  /** One for each call, in order. */
  readonly replies: FieldReply[];
}

/** Each thread has its own. */
let cache: MapCache | undefined;

export function countCachedBytes(): number {
  return cache?.byteLength ?? 0;
}

export function answerFields({ boards, budget, limits, mapCacheBytes }: AnswerTask): BoardReply[] {
  const maps = (cache ??= new MapCache(mapCacheBytes));
  return boards.map(({ stored, calls }) => {
    const cached = maps.take(stored);
    const map = cached ?? new PreparedMap(stored, limits.squares);
    const search = once(() => createSearchCache(map.board, map.router.graph));
    const replies = calls.map((call) => answerField({ stored, limits, budget, map, search }, call));
    maps.put(stored.id, map);
    return { wasCached: cached !== undefined, replies };
  });
}

/** A refused field does not affect the others. It is charged for its work, but not for an answer. */
function answerField(
  shared: Omit<FieldContext, "selection" | "chargeWork">,
  { name, args, selection, meteredEffort }: FieldCall,
): FieldReply {
  const { budget } = shared;
  const before = { ...budget.spent };
  const workBefore = workSoFar();
  // At least one square, so that nothing more starts once the budget is used up.
  const uncharged = (): number =>
    Math.min(meteredEffort, 1 + workSoFar() - workBefore) - (budget.spent.squares - before.squares);
  const chargeWork = (): void => spend(budget, { squares: uncharged() });

  const answer = attempt(() => {
    chargeWork();
    const value = COMPUTED_FIELDS[name].compute({ ...shared, selection, chargeWork }, args as never);
    chargeWork();
    return value;
  });
  if ("refusal" in answer) {
    const squares = budget.spent.squares + Math.min(uncharged(), remaining(budget, "squares"));
    Object.assign(budget.spent, before, { squares });
  }
  return { answer, spent: spentSince(budget, before) };
}
