import { badInput } from "../../core/errors.js";

export function checkNotNegative(name: string, value: number): number {
  if (value < 0) throw badInput(`${name} is ${value}, and must be 0 or more`);
  return value;
}

function madeUp(field: string): Error {
  return badInput(`after is not a cursor of this ${field}; use the endCursor of an earlier page`);
}

/** What a cursor is good for: a field, and for a board's field, that board at one version. */
export interface CursorScope {
  readonly field: string;
  readonly board?: { readonly id: string; readonly version: number };
}

/** `place` is where the page ended. */
export function writeCursor({ field, board }: CursorScope, place: string): string {
  return Buffer.from(`${field}/${board?.id ?? ""}/${board?.version ?? ""}/${place}`, "latin1").toString("base64url");
}

/** The place that `writeCursor` was given, if it fits `shape`. */
export function readCursor({ field, board }: CursorScope, cursor: string, shape: RegExp): string {
  const text = Buffer.from(cursor, "base64url").toString("latin1");
  const [head, name, id, version] = /^([^/]{1,100})\/(\d{0,19})\/(\d{0,10})\//.exec(text) ?? [""];
  const place = text.slice(head.length);
  if (name !== field || id !== (board?.id ?? "") || !shape.test(place)) throw madeUp(field);
  if (board && version !== String(board.version)) {
    throw badInput(
      `after is a cursor of version ${version}, and the board is now at version ${board.version}; start again`,
    );
  }
  return place;
}
