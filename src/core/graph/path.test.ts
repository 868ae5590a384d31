import assert from "node:assert/strict";
import { test } from "node:test";
import { FIRST_LINK, packMoves, toMoves, unpackMoves } from "./path.js";

test("a path without links is stored as a byte a move, as the first release stored it", () => {
  assert.deepEqual(packMoves(toMoves([0, 3, 63])), Uint8Array.of(0, 3, 63));
  assert.deepEqual([...unpackMoves(Uint8Array.of(0, 3, 63))], [0, 3, 63]);
});

test("a path with a link is stored as version 2", () => {
  const moves = [1, FIRST_LINK + 0x010203, 2];
  const bytes = Uint8Array.of(0x82, 1, 0xff, 3, 2, 1, 0, 2);
  assert.deepEqual(packMoves(toMoves(moves)), bytes);
  assert.deepEqual([...unpackMoves(Buffer.from([9, ...bytes]).subarray(1))], moves);
});
