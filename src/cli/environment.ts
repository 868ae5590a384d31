import { badInput } from "../core/errors.js";
import { formatCount } from "../core/limits.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** An empty setting counts as unset, which is how Docker Compose passes one that is. */
export function readText(env: Environment, name: string): string | undefined {
  const text = env[name]?.trim();
  return text === "" ? undefined : text;
}

export function readList(env: Environment, name: string): string[] {
  const entries = readText(env, name)?.split(",") ?? [];
  return entries.map((entry) => entry.trim()).filter((entry) => entry !== "");
}

/** Timers and Postgres's integers both end here. */
const LARGEST_INTEGER = 2 ** 31 - 1;

export function readInteger(env: Environment, name: string, least = 1, most = LARGEST_INTEGER): number | undefined {
  const text = readText(env, name);
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
    throw badInput(
      `${name} is ${JSON.stringify(text)}, and must be a whole number from ${least} to ${formatCount(most)}`,
    );
  }
  return Number(text);
}

export function readChoice<T extends string>(env: Environment, name: string, choices: readonly T[]): T | undefined {
  const text = readText(env, name);
  const choice = choices.find((known) => known === text?.toLowerCase());
  if (text !== undefined && choice === undefined) {
    throw badInput(`${name} is ${JSON.stringify(text)}, and must be one of ${choices.join(", ")}`);
  }
  return choice;
}

/** The value is not repeated in the error, since it may hold a password. */
export function readUrl(env: Environment, name: string, schemes: readonly string[]): string | undefined {
  const text = readText(env, name);
  if (text === undefined) return undefined;
  // A URL for a Unix socket may have a user and no host, which the URL standard does not allow.
  if (!schemes.some((scheme) => text.startsWith(`${scheme}://`)) || !URL.canParse(text.replace("@/", "@localhost/"))) {
    throw badInput(`${name} must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`);
  }
  return text;
}
