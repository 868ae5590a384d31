// The arguments for paging: counts, and opaque cursors.
import { badField } from "../../core/errors.js";

export function checkNotNegative(name: string, value: number): number {
  if (value < 0) throw badField(name, `is ${value}, and must be 0 or more`);
  return value;
}

/** Where a cursor is valid: in one field and, for a field of a board, in that board at one version. */
export interface CursorScope {
  readonly field: string;
  readonly board?: { readonly id: string; readonly version: number };
}

/** `position` says where the page ended. */
export function writeCursor({ field, board }: CursorScope, position: string): string {
  const text = `${field}/${board?.id ?? ""}/${board?.version ?? ""}/${position}`;
  return Buffer.from(text, "latin1").toString("base64url");
}

/** The position that `writeCursor` was given. It must match `pattern`. */
export function readCursor({ field, board }: CursorScope, cursor: string, pattern: RegExp): string {
  const text = Buffer.from(cursor, "base64url").toString("latin1");
  const [head, name, id, version] = /^([^/]{1,100})\/(\d{0,19})\/(\d{0,10})\//.exec(text) ?? [""];
  const position = text.slice(head.length);
  if (name !== field || id !== (board?.id ?? "") || !pattern.test(position)) {
    throw badField("after", `is not a cursor of this ${field}; use the endCursor of an earlier page`);
  }
  if (board && version !== String(board.version)) {
    throw badField(
      "after",
      `is a cursor of version ${version}, and the board is now at version ${board.version}; start again`,
    );
  }
  return position;
}
