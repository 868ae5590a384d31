import { fromErrorData, PathboardError, toErrorData, type ErrorData } from "../core/errors.js";

/** A value, or the reason it was refused, in a form that can be copied between threads. */
export type Attempt<T> = { readonly value: T } | { readonly refusal: ErrorData };

export function attempt<T>(work: () => T): Attempt<T> {
  try {
    return { value: work() };
  } catch (error) {
    return toRefusal(error);
  }
}

/** Any other error is a bug, and is thrown again. */
export function toRefusal(error: unknown): Attempt<never> {
  if (!(error instanceof PathboardError)) throw error;
  return { refusal: toErrorData(error) };
}

export function unwrap<T>(result: Attempt<T>): T {
  if ("value" in result) return result.value;
  throw fromErrorData(result.refusal);
}
