import { badField, fieldOf } from "../errors.js";
import { checkListLength, formatCount } from "../limits.js";
import type { Point } from "../point.js";

/** The largest Int of GraphQL. */
export const MAX_INT = 2 ** 31 - 1;

const LONGEST_QUOTE = 40;
const INVISIBLE = /[\p{C}\p{Z}]/gu;

/** Any value, short and safe to print in a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "number" || typeof value === "boolean" || value === null) return String(value);
  if (value === undefined) return "missing";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

function quote(text: string): string {
  const characters = Array.from(text.slice(0, 2 * LONGEST_QUOTE + 1));
  const shown = characters.slice(0, LONGEST_QUOTE).join("") + (characters.length > LONGEST_QUOTE ? "…" : "");
  return JSON.stringify(shown).replace(INVISIBLE, (character) =>
    character === " " ? character : `\\u{${codePointOf(character).toString(16)}}`,
  );
}

export function codePointOf(text: string, index = 0): number {
  return text.codePointAt(index) ?? 0;
}

/** "a, b or c" */
export function listChoices(choices: readonly string[]): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function isGiven<T>(value: T | null | undefined): value is T {
  return value !== undefined && value !== null;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** If `fields` is given, others are refused, since a misspelt one would otherwise be ignored. */
export function checkFields(value: unknown, name: string, fields?: readonly string[]): Record<string, unknown> {
  if (!isRecord(value)) throw badField(name, `is ${describe(value)}, and must be an object`);
  if (fields === undefined) return value;
  for (const key of Object.keys(value)) {
    if (fields.includes(key) || value[key] === undefined) continue;
    const field = fieldOf(name) === undefined ? key : `${name}.${key}`;
    throw badField(name, `has the unknown field ${describe(key)}; a field is one of ${listChoices(fields)}`, { field });
  }
  return value;
}

export function checkWholeNumber(value: unknown, name: string, least: number, most = Infinity): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value + 0; // not -0
  const range = most === Infinity ? `, ${least} or more` : ` from ${formatCount(least)} to ${formatCount(most)}`;
  throw badField(name, `is ${describe(value)}, and must be a whole number${range}`);
}

export function checkNonNegative(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value + 0;
  throw badField(name, `is ${describe(value)}, and must be a finite number, 0 or more`);
}

export function checkMaxCost(value: unknown): number {
  return checkNonNegative(value, "maxCost");
}

/** A cost in whole hundredths. The default range is that of a square or a link. */
export function checkCost(value: unknown, name: string, least = 0.01, most = 1000): number {
  if (typeof value === "number") {
    // Rounding removes the error in a sum such as 0.1 + 0.2, and nothing larger.
    const rounded = Math.round(value * 100) / 100;
    if (Math.abs(value - rounded) < 1e-9 && rounded >= least && rounded <= most) return rounded + 0;
  }
  throw badField(name, `is ${describe(value)}, and must be from ${least} to ${most} in whole hundredths`);
}

/** False unless it is given. */
export function checkFlag(value: unknown, name: string): boolean {
  if (!isGiven(value) || typeof value === "boolean") return value === true;
  throw badField(name, `is ${describe(value)}, and must be true or false`);
}

export function checkFunction<T>(value: T, name: string): T {
  if (typeof value !== "function") throw badField(name, `is ${describe(value)}, and must be a function`);
  return value;
}

/** A field that is left out keeps its value, and null clears it. */
export function clearable<T>(value: unknown, kept: T | null | undefined, check: (value: unknown) => T): T | null {
  if (value === undefined) return kept ?? null;
  return value === null ? null : check(value);
}

export function checkChoice<T extends string>(value: unknown, name: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw badField(name, `is ${describe(value)}, and must be ${listChoices(choices)}`);
  return choice;
}

/** Text that Postgres can store, of at most `longest` characters. */
export function checkText(value: unknown, name: string, longest = Infinity): string {
  if (typeof value !== "string") throw badField(name, `is ${describe(value)}, and must be a string`);
  if (/[\0\p{Surrogate}]/u.test(value)) {
    throw badField(name, `is ${describe(value)}, and may hold neither NUL nor a lone surrogate`);
  }
  if (value.length > longest && Array.from(value.slice(0, 2 * longest + 1)).length > longest) {
    throw badField(name, `is ${describe(value)}, and may have at most ${formatCount(longest)} characters`);
  }
  return value;
}

/** A copy of the list, each entry checked under a name like "walls[3]". */
export function checkList<T>(
  value: unknown,
  name: string,
  limit: number,
  checkEntry: (entry: unknown, name: string) => T,
): T[] {
  if (!Array.isArray(value)) throw badField(name, `is ${describe(value)}, and must be a list`);
  checkListLength(name, value.length, limit);
  return Array.from(value, (entry, index) => checkEntry(entry, `${name}[${index}]`));
}

/** A copy of x and y. Other fields are allowed, so that a game's own objects can serve as points. */
export function checkPoint(value: unknown, name: string): Point {
  if (!isRecord(value)) throw badField(name, `is ${describe(value)}, and must be a point such as {x: 0, y: 0}`);
  return { x: checkCoordinate(value.x, name, "x"), y: checkCoordinate(value.y, name, "y") };
}

function checkCoordinate(value: unknown, name: string, axis: string): number {
  if (typeof value === "number" && Number.isInteger(value)) return value + 0;
  throw badField(`${name}.${axis}`, `is ${describe(value)}, and must be a whole number`);
}
