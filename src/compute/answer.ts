// The thread's half of a computed field. api/resolvers/computed.ts has the other half.
import type { BoardVersion } from "../core/board/packed.js";
import type { NewProfile } from "../core/board/profile.js";
import type { BoardLimits } from "../core/limits.js";
import { once } from "../core/once.js";
import { createSearchCache } from "../core/queries/index.js";
import { attempt, type Attempt } from "./attempt.js";
import { type Amounts, type Budget, remaining, spend, spentSince } from "./budget.js";
import type { FieldContext, FieldSelection } from "./fields/field.js";
import { COMPUTED_FIELDS, type FieldName } from "./fields/index.js";
import { LoadedMap, MapCache } from "./map-cache.js";
import { unpackEnds, unpackMap } from "./packing.js";

export interface FieldCall {
  readonly name: FieldName;
  readonly args: unknown;
  readonly selection: FieldSelection;
  /** The most squares to charge for the work that it does, besides those that were charged in advance. */
  readonly meteredEffort: number;
  readonly profile?: { readonly key: string; readonly input: NewProfile };
}

export interface FieldReply {
  readonly answer: Attempt<unknown>;
  readonly spent: Amounts;
}

export interface BoardCalls {
  readonly stored: BoardVersion;
  readonly mapKey: string;
  readonly calls: readonly FieldCall[];
}

export interface AnswerTask {
  readonly boards: readonly BoardCalls[];
  readonly budget: Budget;
  readonly limits: BoardLimits;
  readonly mapCacheBytes: number;
}

export interface BoardReply {
  /** Whether the cache had every map that the calls needed. */
  readonly wasCached: boolean;
  /** One for each call, in order. */
  readonly replies: FieldReply[];
}

/** Each thread has its own. */
let cache: MapCache | undefined;

/** The memory of all of this thread's maps, and of the one with this key. */
export function measureCache(key = ""): { cachedBytes: number; mapBytes: number } {
  return { cachedBytes: cache?.byteLength ?? 0, mapBytes: cache?.get(key)?.byteLength ?? 0 };
}

export function answerFields(task: AnswerTask): BoardReply[] {
  const maps = (cache ??= new MapCache(task.mapCacheBytes));
  return task.boards.map((board) => answerBoard(maps, board, task));
}

function answerBoard(
  maps: MapCache,
  { stored, mapKey, calls }: BoardCalls,
  { budget, limits }: AnswerTask,
): BoardReply {
  let wasCached = true;
  function find(key: string, load: () => LoadedMap): LoadedMap {
    const cached = maps.get(key);
    wasCached &&= cached !== undefined;
    return cached ?? load();
  }
  const own = once(() => find(mapKey, () => new LoadedMap(mapKey, unpackMap(stored), limits.squares)));

  function mapFor({ profile }: FieldCall): LoadedMap {
    if (!profile) return own();
    return find(profile.key, () => {
      try {
        return own().withProfile(profile.key, profile.input);
      } finally {
        maps.put(own());
      }
    });
  }

  const board = once(() => ({ ...own().map, name: stored.name, ...unpackEnds(stored) }));
  const search = once(() => createSearchCache(board(), own().router.graph, own().router.work));
  const replies = calls.map((call) => answerField({ stored, limits, budget, board, search }, call, mapFor, maps));
  return { wasCached, replies };
}

/** A refused field does not affect the others. It is charged for its work, but not for an answer. */
function answerField(
  shared: Omit<FieldContext, "selection" | "router" | "chargeWork">,
  call: FieldCall,
  mapFor: (call: FieldCall) => LoadedMap,
  maps: MapCache,
): FieldReply {
  const { name, args, selection, meteredEffort } = call;
  const { budget } = shared;
  const before = { ...budget.spent };
  let map: LoadedMap | undefined;
  // At least one square, so that nothing more starts once the budget is used up.
  let work = 1;
  function uncharged(more = 0): number {
    work += more + (map?.takeWork() ?? 0);
    return Math.min(meteredEffort, work) - (budget.spent.squares - before.squares);
  }
  const chargeWork = (more?: number): void => spend(budget, { squares: uncharged(more) });

  const answer = attempt(() => {
    chargeWork();
    const loaded = (map = mapFor(call));
    const context = { ...shared, selection, router: () => loaded.router, chargeWork };
    const value = COMPUTED_FIELDS[name].compute(context, args as never);
    chargeWork();
    return value;
  });
  if ("refusal" in answer) {
    const squares = budget.spent.squares + Math.min(uncharged(), remaining(budget, "squares"));
    Object.assign(budget.spent, before, { squares });
  }
  if (map) maps.put(map);
  return { answer, spent: spentSince(budget, before) };
}
