// Checks and messages that the readers of map files share.
import type { Size } from "../../core/board/board.js";
import { checkFields, checkList, checkWholeNumber, describe } from "../../core/board/values.js";
import { badInput, namedError } from "../../core/errors.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS, formatCount } from "../../core/limits.js";

export type Fields = Record<string, unknown>;

const MOST_LISTED = 30;

/** Call this before allocating or decompressing anything of the declared size. */
export function checkMapSize(givenWidth: unknown, givenHeight: unknown): Size {
  const width = checkWholeNumber(givenWidth, "the width", 1);
  const height = checkWholeNumber(givenHeight, "the height", 1);
  checkSquareCount(width, height, DEFAULT_BOARD_LIMITS.squares);
  return { width, height };
}

export function checkString(value: unknown, name: string): string {
  if (typeof value !== "string") throw badInput(`${name} is ${describe(value)}, and must be a string`);
  return value;
}

/** A name in one Unicode form, since an accented letter can be written in two. */
export function checkName(value: unknown, name: string): string {
  return checkString(value, name).normalize();
}

export function checkObjects(value: unknown, name: string): Fields[] {
  return checkList(value, name, Infinity, checkFields);
}

export function parseJsonObject(text: string): Fields {
  let value: unknown;
  try {
    value = JSON.parse(text.trimStart());
  } catch (error) {
    throw badInput(`the JSON is damaged or incomplete: ${reasonOf(error)}`);
  }
  return checkFields(value, "the JSON");
}

/** The first line of another library's error message, which may quote the file. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.slice(0, 200).split("\n")[0].replace(/\p{C}/gu, " ");
}

/** Runs `read`, and starts the message of any error with the part of the file that was being read. */
export function inPart<T>(part: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw namedError(part, error);
  }
}

/** A list for a message: `"Ground", "Walls"`. */
export function listValues<T>(values: Iterable<T>, show: (value: T) => string = describe): string {
  const all = [...new Set(values)];
  const shown = all.slice(0, MOST_LISTED).map(show).join(", ") || "none";
  return all.length > MOST_LISTED ? `${shown} and ${formatCount(all.length - MOST_LISTED)} more` : shown;
}
