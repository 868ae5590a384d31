export type ErrorCode =
  "BAD_USER_INPUT" | "NOT_FOUND" | "VERSION_CONFLICT" | "LIMIT_EXCEEDED" | "UNAUTHENTICATED" | "UNAVAILABLE";

/** A place in a board's text, counted from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column?: number;
}

/** An error whose message is written for the user, and is safe to show them. */
export class PathboardError extends Error {
  override readonly name: string = "PathboardError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly position?: TextPosition,
  ) {
    super(message);
  }
}

export function badInput(message: string, position?: TextPosition): PathboardError {
  return new PathboardError("BAD_USER_INPUT", message, position);
}

/** Says which entry of a list was refused: "boards[2]: …". */
export function namedError(name: string, error: unknown): unknown {
  if (!(error instanceof PathboardError)) return error;
  return new PathboardError(error.code, `${name}: ${error.message}`, error.position);
}
