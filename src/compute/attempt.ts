import { PathboardError, type ErrorCode, type TextPosition } from "../core/errors.js";

/** A value, or the reason it was refused. An error would lose its code and class when copied between threads. */
export type Attempt<T> =
  | { readonly value: T }
  | { readonly refusal: { readonly code: ErrorCode; readonly message: string; readonly position?: TextPosition } };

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
  return { refusal: { code: error.code, message: error.message, position: error.position } };
}

export function unwrap<T>(result: Attempt<T>): T {
  if ("value" in result) return result.value;
  const { code, message, position } = result.refusal;
  throw new PathboardError(code, message, position);
}
