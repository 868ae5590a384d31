import { formatCount, limitExceeded } from "../core/limits.js";

const RESOURCES = {
  squares: {
    setting: "MAX_REQUEST_SQUARES",
    found: (count: string) => `the request would store, read or search ${count} squares`,
    advice: "ask for fewer boards or fields at once",
  },
  points: {
    setting: "MAX_ANSWER_POINTS",
    found: (count: string) => `the answer would hold at least ${count} points`,
    advice: "ask for waypoints, or page with first and offset or after",
  },
  fields: {
    setting: "MAX_ANSWER_FIELDS",
    found: (count: string) => `the answer would hold at least ${count} fields`,
    advice: "select fewer fields or fewer items",
  },
  characters: {
    setting: "MAX_ANSWER_CHARACTERS",
    found: (count: string) => `the answer would hold at least ${count} characters of text`,
    advice: "ask for fewer boards or fields at once",
  },
};

export type Resource = keyof typeof RESOURCES;
export type Amounts = Record<Resource, number>;

/** What one request may use, and has used. Plain data, so that a thread can continue with a copy. */
export interface Budget {
  readonly limits: Readonly<Amounts>;
  readonly spent: Amounts;
}

export function createBudget(limits: Readonly<Amounts>): Budget {
  return { limits, spent: { squares: 0, points: 0, fields: 0, characters: 0 } };
}

export function remaining(budget: Budget, resource: Resource): number {
  return budget.limits[resource] - budget.spent[resource];
}

/** Spends all of `amounts`, or none and throws LIMIT_EXCEEDED. `sizeAdvice` says how to get a smaller answer. */
export function spend(budget: Budget, amounts: Partial<Amounts>, sizeAdvice?: string): void {
  const entries = Object.entries(amounts) as [Resource, number][];
  for (const [resource, amount] of entries) {
    if (amount <= remaining(budget, resource)) continue;
    const { found, setting, advice } = RESOURCES[resource];
    const total = found(formatCount(budget.spent[resource] + amount));
    throw limitExceeded(
      total,
      budget.limits[resource],
      setting,
      resource === "squares" ? advice : (sizeAdvice ?? advice),
    );
  }
  for (const [resource, amount] of entries) budget.spent[resource] += amount;
}

export function spentSince({ spent }: Budget, before: Amounts): Amounts {
  return {
    squares: spent.squares - before.squares,
    points: spent.points - before.points,
    fields: spent.fields - before.fields,
    characters: spent.characters - before.characters,
  };
}
