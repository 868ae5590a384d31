// Checks and messages that the readers of map files share.
import type { Size } from "../../core/board/board.js";
import { checkFields, checkList, checkWholeNumber, describe } from "../../core/board/values.js";
import { badInput, namedError, PathboardError } from "../../core/errors.js";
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

/** For what can grow far beyond the file's size. `found` and `unit` make a sentence: "the XML has", "elements". */
export function checkLimit(found: string, count: number, unit: string, most: number, limit: string, advice = ""): void {
  if (count <= most) return;
  throw new PathboardError("LIMIT_EXCEEDED", `${found} more than the limit of ${formatCount(most)} ${unit}${advice}`, {
    limit,
  });
}

/** A path repeats the names of the groups or the world that it is in, so a few long names can fill the memory. */
export function checkPathLengths(total: number): void {
  checkLimit("with the names of their groups, the names in the file have", total, "characters", 10e6, "fileSize");
}

/** XML and YAML write a number as text. */
export function parseNumber(value: unknown, name: string): number {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  if (typeof number === "number" && Number.isFinite(number)) return number;
  throw badInput(`${name} is ${describe(value)}, and must be a number`);
}

export function checkString(value: unknown, name: string): string {
  if (typeof value !== "string") throw badInput(`${name} is ${describe(value)}, and must be a string`);
  return value;
}

export function checkBytes(value: unknown, name: string): Uint8Array {
  if (!(value instanceof Uint8Array)) throw badInput(`${name} is ${describe(value)}, and must be a Uint8Array`);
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
  checkJsonParts(text);
  let value: unknown;
  try {
    value = JSON.parse(text.trimStart());
  } catch (error) {
    throw badInput(`the JSON is damaged or incomplete: ${reasonOf(error)}`);
  }
  return checkFields(value, "the JSON");
}

/** An empty object takes twenty times its text in memory. Real files have many characters for each object or list. */
function checkJsonParts(text: string): void {
  const most = Math.max(1e6, Math.floor(text.length / 10));
  let [parts, isInString] = [0, false];
  for (let at = 0; text.length > most && at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (character === "\\") at++;
    else if (!isInString && (character === "{" || character === "[")) parts++;
  }
  checkLimit("the JSON has", parts, "objects and lists", most, "fileParts");
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The error for a file in this format that a decoder failed on. */
export function damaged(format: string, error: unknown): Error {
  if (error instanceof PathboardError) return error;
  const cause = error instanceof RangeError ? "it ends too early, or a size in it is wrong" : reasonOf(error);
  return badInput(`the ${format} is damaged or incomplete: ${cause}`);
}

export function decoding<T>(format: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw damaged(format, error);
  }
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
