import { checkListLength, formatCount, limitExceeded } from "../../core/limits.js";
import type { Limits } from "../settings.js";

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

export function tooManyBytes(limits: Limits, bytes?: number): Error {
  const found = bytes === undefined ? "the request has too many bytes" : `the request has ${formatCount(bytes)} bytes`;
  return limitExceeded(found, limits.requestBytes, "MAX_REQUEST_BYTES");
}

/** Counts a request's values before it is parsed: 40 MB of small objects would hold the event loop for seconds. */
export function checkValueCount(json: Uint8Array, limits: Limits): void {
  if (json.length <= limits.requestValues) return;
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      for (at++; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
    } else if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++values > limits.requestValues) {
      const advice = "send walls as a grid, or split the request";
      throw limitExceeded("the request has too many JSON values", limits.requestValues, "MAX_REQUEST_VALUES", advice);
    }
  }
}

/** Refuses a long list before GraphQL checks each of its entries. */
export function checkVariables(variables: unknown, limits: Limits): void {
  const pending: [string, unknown][] = [["variables", variables]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [name, value] = next;
    if (Array.isArray(value)) {
      checkListLength(name.slice(0, 40), value.length, limits.board.listEntries);
      for (const entry of value) if (typeof entry === "object") pending.push([name, entry]);
    } else if (typeof value === "object" && value !== null) {
      const fields = value as Record<string, unknown>;
      for (const key in fields) if (typeof fields[key] === "object") pending.push([key, fields[key]]);
    }
  }
}
