import { checkWholeNumber } from "../../core/board/values.js";
import { checkSeed } from "../../core/plans/question.js";
import type { PlanInput } from "../../core/plans/types.js";
import { badFlag, type Flags, parseNumber } from "../solve/flags.js";

/** The flags as they were typed. */
export interface PlanFlags extends Omit<Flags, "out"> {
  readonly agent?: readonly string[];
  readonly agents?: string;
  readonly count?: string;
  readonly random?: string;
  readonly timeLimit?: string;
  readonly improve?: string;
  readonly seed?: string;
  readonly out?: readonly string[];
}

export type SearchOptions = Pick<PlanInput, "timeLimitMs" | "improveMs"> & { readonly seed: number };

const MILLISECONDS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
};
const DURATION = new RegExp(String.raw`^(\d{1,9}(?:\.\d*)?|\.\d+)\s*(${Object.keys(MILLISECONDS).join("|")})$`);

export function parseSearchFlags({ timeLimit, improve, seed }: PlanFlags): SearchOptions {
  return {
    timeLimitMs: parseDuration("--time-limit", timeLimit),
    improveMs: parseDuration("--improve", improve),
    seed: checkSeed(parseNumber("--seed", seed), "--seed"),
  };
}

/** In milliseconds. Only 0 needs no unit: the API counts milliseconds and most commands seconds, so 5 could be either. */
export function parseDuration(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (text.trim() === "0") return 0;
  const match = DURATION.exec(text.trim().toLowerCase());
  if (match === null) throw badFlag(flag, text, "a time with its unit, such as 500ms, 5s, 2m or 1h");
  return Math.round(Number(match[1]) * MILLISECONDS[match[2]]);
}

export function parseCount(flag: string, text: string): number {
  return checkWholeNumber(parseNumber(flag, text), flag, 1);
}
