import { cleanEnv, makeExactValidator, type CleanedEnv, type ValidatorSpec } from "envalid";
import { badInput } from "../core/errors.js";
import { formatCount } from "../core/limits.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** The largest value of a timer, and of an integer in Postgres. */
const LARGEST_INTEGER = 2 ** 31 - 1;

/** Throws BAD_USER_INPUT for the first bad setting. An empty one counts as unset, since Compose passes those as empty. */
export function readEnvironment<S>(env: Environment, specs: S): CleanedEnv<S> {
  const given = Object.keys(specs as object).map((name) => [name, env[name]?.trim() || undefined]);
  return cleanEnv(Object.fromEntries(given), specs, {
    reporter({ errors }) {
      for (const [name, error] of Object.entries(errors)) throw badInput(`${name} ${(error as Error).message}`);
    },
  });
}

/** `parse` throws an error whose message continues a sentence that begins with the setting's name. */
export function setting<T, const D>(parse: (text: string) => T, fallback: D): ValidatorSpec<T | D> {
  return makeExactValidator<T | D>(parse)({ default: fallback as NonNullable<D> });
}

export function integer<D extends number | undefined>(
  fallback: D,
  { least = 1, most = LARGEST_INTEGER } = {},
): ValidatorSpec<number | D> {
  return setting((text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Error(`is ${JSON.stringify(text)}, and must be a whole number from ${least} to ${formatCount(most)}`);
  }, fallback);
}

export function choice<T extends string>(choices: readonly T[], fallback: T): ValidatorSpec<T> {
  return setting((text) => {
    const chosen = choices.find((known) => known === text.toLowerCase());
    if (chosen === undefined) throw new Error(`is ${JSON.stringify(text)}, and must be one of ${choices.join(", ")}`);
    return chosen;
  }, fallback);
}

/** A list with commas between its entries. */
export function list<T>(parse: (entries: string[]) => T[]): ValidatorSpec<readonly T[]> {
  return setting((text) => parse(text.split(/\s*,\s*/).filter((entry) => entry !== "")), []);
}
