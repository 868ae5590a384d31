// A prepared map is named by its content. So no update, in any process, has to invalidate one, and a rename or a new
// start keeps it.
import { createHash } from "node:crypto";
import { BOARD_FIELDS, type PackedBoard } from "../core/board/packed.js";
import type { NewProfile } from "../core/board/profile.js";

const UNKNOWN_TO_ROUTERS: readonly (keyof PackedBoard)[] = ["name", "start", "target", "otherTargets", "mapOnly"];
const MAP_FIELDS = BOARD_FIELDS.filter((field) => !UNKNOWN_TO_ROUTERS.includes(field));

/** The requests about one version of a board share its large columns, so each of those is hashed once. */
const digests = new WeakMap<object, string>();

function digestOf(value: object): string {
  let digest = digests.get(value);
  if (digest === undefined) {
    const content = value instanceof Uint8Array ? value : JSON.stringify(value);
    digests.set(value, (digest = createHash("sha256").update(content).digest("base64")));
  }
  return digest;
}

/** Owners share no maps, or the speed of an answer would tell one what another has stored. */
export function mapKeyOf(board: PackedBoard & { readonly owner: string }): string {
  const values = MAP_FIELDS.map((field) => board[field]);
  return digestOf([
    board.owner,
    ...values.map((value) => (value && typeof value === "object" ? digestOf(value) : value)),
  ]);
}

export function profileKeyOf(mapKey: string, profile: NewProfile): string {
  return `${mapKey}/${digestOf(profile)}`;
}
