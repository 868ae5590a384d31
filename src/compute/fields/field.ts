// What describes a computed field of a board, and the helpers that the descriptors share.
import type { Board } from "../../core/board/board.js";
import type { BoardVersion } from "../../core/board/packed.js";
import { countStates, WORK_PER } from "../../core/effort.js";
import { badInput } from "../../core/errors.js";
import { footprintArea, isLargeAgent } from "../../core/graph/agent.js";
import { type BoardLimits, checkListLength, checkSquareCount } from "../../core/limits.js";
import type { SearchCache } from "../../core/queries/index.js";
import type { InternalRouter } from "../../core/router.js";
import { type Amounts, type Budget, spend } from "../budget.js";

/** What the client selects in a field. */
export interface FieldSelection {
  readonly name: string;
  /** One for each name or alias. */
  readonly children: readonly FieldSelection[];
  /** How many fields lie beneath, counting each list as one item. */
  readonly fields: number;
}

export interface FieldRequest {
  readonly stored: BoardVersion;
  readonly selection: FieldSelection;
  readonly limits: BoardLimits;
}

export interface FieldContext extends FieldRequest {
  readonly budget: Budget;
  readonly board: () => Board;
  /** It follows the field's `profile`, if it has one. */
  readonly router: () => InternalRouter;
  /** The search from the board's start, which the fields of one request share. */
  readonly search: () => SearchCache;
  /**
   * Charges a metered field for the router's work so far, and for `more` states of its own. Call it between searches,
   * so that a long task can be refused early.
   */
  readonly chargeWork: (more?: number) => void;
}

/** What is known of a field's cost before it is computed. The amounts are charged at once. */
export interface Cost extends Partial<Omit<Amounts, "squares">> {
  /** The most states that it is expected to visit. With the size of the board, this chooses the lane. */
  readonly effort: number;
  /** The squares of the copy of the board that it needs for `within` or `blocked`, if any. */
  readonly copiedSquares?: number;
  /** The memory that it needs besides that of one search. */
  readonly extraBytes?: number;
  /** True if it only reads the squares, and so needs no memory for a search. */
  readonly isSearchFree?: boolean;
  /** If true, the states that its searches really reach are charged, up to `effort`. Otherwise all of `effort` is. */
  readonly isMetered?: boolean;
  /** True if its searches usually visit little of the board, so that no memory is reserved for their states. */
  readonly isLocal?: boolean;
  /** What to do if the amounts are past a limit. */
  readonly advice?: string;
}

/** A field that a thread computes from the whole board. */
export interface ComputedField<Args, Answer> {
  /** True if it also needs the stored path. */
  readonly usesPath: boolean;
  /** Runs on the event loop, so it must be quick. It may refuse the arguments. Null means that the answer is null. */
  readonly cost: (request: FieldRequest, args: Args) => Cost | null;
  /** Runs in a thread. It charges the budget for the rest of the answer before it builds that. */
  readonly compute: (context: FieldContext, args: Args) => Answer;
}

/** Checks a descriptor, and infers its types. */
export function computedField<Answer, Args = object>(field: ComputedField<Args, Answer>): ComputedField<Args, Answer> {
  return field;
}

/** Only an open knight board can be stored with too many squares. */
export function countSquares({ stored, limits }: FieldRequest): number {
  checkSquareCount(stored.width, stored.height, limits.squares);
  return stored.width * stored.height;
}

/** The cost of one search that may visit every state. */
export function wholeSearch(request: FieldRequest): Cost {
  countSquares(request);
  return { effort: countStates(request.stored) };
}

/** Call it in a field that would use the board's start or targets. `argument` is one that takes their place. */
export function checkHasEnds({ stored, selection }: FieldRequest, argument?: string): void {
  if (!stored.mapOnly) return;
  const advice = argument ? `give ${argument}` : "ask for routes, or give the board a start and a target";
  throw badInput(`${selection.name} needs the board's ends, and it has none (mapOnly); ${advice}`, { field: argument });
}

/** Checking one entry of a list takes about as long as visiting this many squares. */
export const SQUARES_PER_ENTRY = WORK_PER.entry.effort;

/** Refuses a list past MAX_LIST_ENTRIES, and returns the effort of checking them all. */
export function checkLists(
  { limits }: FieldRequest,
  lists: Record<string, readonly unknown[] | null | undefined>,
): number {
  let entries = 0;
  for (const [name, list] of Object.entries(lists)) {
    checkListLength(name, list?.length ?? 0, limits.listEntries);
    entries += list?.length ?? 0;
  }
  return entries * SQUARES_PER_ENTRY;
}

/** Blocked squares make a large agent's walls grow again, on a copy of the board. */
export function countSquaresToBlock({ stored }: FieldRequest, blocked: number): number {
  return isLargeAgent(stored) ? Math.min(blocked * footprintArea(stored), stored.width * stored.height) : 0;
}

/** How often a field is selected, under any alias, and how many fields that makes for each of its items. */
export interface Demand {
  readonly copies: number;
  readonly fields: number;
}

export function demandFor({ children }: FieldSelection, name: string): Demand {
  const copies = children.filter((child) => child.name === name);
  return { copies: copies.length, fields: copies.reduce((sum, { fields }) => sum + fields, 0) };
}

/** Charges a list of points. By default it is the field's own value. */
export function chargePoints(
  { budget, selection }: FieldContext,
  count: number,
  { copies, fields }: Demand = { copies: 1, fields: selection.fields },
): void {
  spend(budget, { points: count * copies, fields: count * fields });
}

export function take<T, U>(items: Iterator<T>, count: number, convert: (item: T) => U): U[] {
  const taken: U[] = [];
  while (taken.length < count) {
    const item = items.next();
    if (item.done) break;
    taken.push(convert(item.value));
  }
  return taken;
}
