import { formatMessage, type Message, term } from "./message.js";

export type ErrorCode =
  "BAD_USER_INPUT" | "NOT_FOUND" | "VERSION_CONFLICT" | "LIMIT_EXCEEDED" | "UNAUTHENTICATED" | "UNAVAILABLE";

/** A place in a board's text, counted from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column?: number;
}

export type ErrorDetails = Pick<PathboardError, "field" | "limit" | "position" | "reason">;

/** An error as plain data. Copied between threads, the error itself would lose its class and its details. */
export type ErrorData = ErrorDetails & Pick<PathboardError, "code" | "parts">;

/** An error whose message is written for the user, and is safe to show them. */
export class PathboardError extends Error {
  override readonly name: string = "PathboardError";
  /** The path of the input at fault, such as `legend[2].cost`. */
  readonly field?: string;
  /** The name of the limit that was passed, such as `MAX_SQUARES`. */
  readonly limit?: string;
  readonly position?: TextPosition;
  /** @internal A point is not on the board, or the agent cannot stand on it. A front end may have advice on that. */
  readonly reason?: "outside" | "wall";
  /** @internal The message, with the options that it mentions. */
  readonly parts: Message;

  constructor(
    readonly code: ErrorCode,
    message: Message,
    details: ErrorDetails = {},
  ) {
    super(formatMessage(message));
    this.field = details.field;
    this.limit = details.limit;
    this.position = details.position;
    this.reason = details.reason;
    this.parts = message;
    // A user who logs the error has no use for these.
    Object.defineProperties(this, { reason: { enumerable: false }, parts: { enumerable: false } });
  }
}

/** Input that has no path, such as a flag or a part of a file, is named in other ways: "--size", "the width". */
const FIELD_PATH = /^\w[\w.[\]]*$/;

export function fieldOf(name: string): string | undefined {
  return FIELD_PATH.test(name) ? name : undefined;
}

export function badInput(message: Message, details?: ErrorDetails): PathboardError {
  return new PathboardError("BAD_USER_INPUT", message, details);
}

/** An error whose message starts with the input at fault: badField("targets", "is empty"). */
export function badField(name: string, problem: Message, details?: ErrorDetails): PathboardError {
  return badInput([term(name), " ", problem], { field: fieldOf(name), ...details });
}

export function toErrorData({ code, parts, field, limit, position, reason }: PathboardError): ErrorData {
  return { code, parts, field, limit, position, reason };
}

export function fromErrorData(data: ErrorData): PathboardError {
  return new PathboardError(data.code, data.parts, data);
}

/** Says which part of a larger input was refused: "boards[2]: …", with the field `boards[2].start`. */
export function namedError(name: string, error: unknown): unknown {
  if (!(error instanceof PathboardError)) return error;
  const field = fieldOf(name) === undefined ? error.field : [name, error.field].filter(Boolean).join(".");
  return fromErrorData({ ...toErrorData(error), parts: [field ? term(name) : name, ": ", error.parts], field });
}

/** Runs `check`, and gives its error this field, unless it has one. */
export function inField<T>(field: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof PathboardError) || error.field !== undefined) throw error;
    throw fromErrorData({ ...toErrorData(error), field });
  }
}
