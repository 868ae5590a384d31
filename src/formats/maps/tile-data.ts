// Decodes the tiles of a Tiled layer or chunk (https://doc.mapeditor.org/en/stable/reference/global-tile-ids/).
import { checkChoice, checkWholeNumber, describe } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { checkString, type Fields } from "./checks.js";
import { COMPRESSIONS, decompress } from "./decompress.js";

/** The top four bits of a global tile id say how the tile is flipped or rotated. */
export const WITHOUT_FLIP_FLAGS = 0x0fffffff;
const LARGEST_GID = 0xffffffff;
const [SPACE, COMMA, ZERO, NINE] = Array.from(" ,09", (character) => character.charCodeAt(0));

/** `count` global tile ids, row by row, with their flip flags cleared. An empty cell is 0. */
export function decodeTiles(data: unknown, { encoding, compression }: Fields, count: number): Uint32Array {
  const tiles = new Uint32Array(count);
  let length = 0;
  const add = (gid: unknown): void => {
    if (length === count) throw badInput(`it has more than the ${formatCount(count)} tiles that its size needs`);
    tiles[length++] = checkWholeNumber(gid, "a tile id", 0, LARGEST_GID) & WITHOUT_FLIP_FLAGS;
  };

  if (Array.isArray(data)) {
    for (const gid of data) add(gid);
  } else {
    const text = checkString(data, "its data");
    if (checkChoice(encoding, "its encoding", ["csv", "base64"]) === "csv") readCsv(text, add);
    else readBase64(text, compression, count, add);
  }
  if (length < count) throw badInput(`it has ${formatCount(length)} tiles, and its size needs ${formatCount(count)}`);
  return tiles;
}

function readCsv(text: string, add: (gid: number) => void): void {
  let gid = -1;
  let hasEnded = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= NINE && !hasEnded) {
      gid = Math.max(gid, 0) * 10 + code - ZERO;
    } else if (code === COMMA && gid >= 0) {
      add(gid);
      gid = -1;
      hasEnded = false;
    } else if (code <= SPACE) {
      hasEnded = gid >= 0;
    } else {
      const found = describe(text.slice(Math.max(0, at - 10), at + 10));
      throw badInput(`its CSV data must be whole numbers with commas between them, but it has ${found}`);
    }
  }
  if (gid >= 0) add(gid);
}

function readBase64(text: string, compression: unknown, count: number, add: (gid: number) => void): void {
  let bytes = decodeBase64(text);
  if (compression) bytes = decompress(checkChoice(compression, "its compression", COMPRESSIONS), bytes, 4 * count);
  if (bytes.length % 4 !== 0) throw badInput("its base64 data ends in the middle of a tile");
  const view = new DataView(bytes.buffer);
  for (let at = 0; at < bytes.length; at += 4) add(view.getUint32(at, true));
}

function decodeBase64(text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text.trim());
  } catch {
    throw badInput("its data is not valid base64");
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
