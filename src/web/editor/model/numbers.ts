import { badInput } from "../../../core/errors.js";
import { describe } from "../../../core/board/values.js";
import { formatCount } from "../../../core/limits.js";

export interface NumberRange {
  readonly least: number;
  readonly most: number;
  readonly decimals: number;
}

export const COST_RANGE: NumberRange = { least: 0.01, most: 1000, decimals: 2 };

/** Reads "1.5", "1,000", and also "1,5", which is all that the number pad of some phones can type. */
export function parseNumber(label: string, text: string, { least, most, decimals }: NumberRange): number {
  const trimmed = text.trim();
  const digits = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(trimmed)
    ? trimmed.replaceAll(",", "")
    : trimmed.replace(",", ".");
  const value = /^(\d+\.?\d*|\.\d+)$/.test(digits) ? Number(digits) : NaN;
  if (value >= least && value <= most && Number(value.toFixed(decimals)) === value) return value;
  const range = `from ${least} to ${formatCount(most)}`;
  const needed = decimals === 0 ? `a whole number ${range}` : `a number ${range} with at most ${decimals} decimals`;
  throw badInput(`${label} is ${trimmed === "" ? "empty" : describe(trimmed)}, and must be ${needed}`);
}
