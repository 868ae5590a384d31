import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { scatteredBoard } from "../../test/support/samples.js";
import { defineBoard } from "../formats/define.js";
import { MapCache, PreparedMap } from "./map-cache.js";
import { packBoard } from "./packing.js";

const packed = packBoard(defineBoard(scatteredBoard(200, 200, 20)));
const version = (id: string, version = 1, time = 0) =>
  ({ ...packed, id, version, updatedAt: new Date(time), state: "PENDING", moves: null }) as const;

function put(cache: MapCache, id: string) {
  const map = new PreparedMap(version(id), Infinity);
  assert.equal(map.board.width, 200);
  cache.put(id, map);
  return map;
}

describe("the map cache", () => {
  const size = put(new MapCache(0), "1").byteLength;

  it("gives a map only for its own version number and time of update", () => {
    const cache = new MapCache(10 * size);
    for (const other of [version("2"), version("1", 2), version("1", 1, 5)]) {
      put(cache, "1");
      assert.equal(cache.take(other), undefined);
    }
    const map = put(cache, "1");
    assert.equal(cache.take(version("1")), map);
  });

  it("drops the least recently used map to stay within its bytes", () => {
    assert.ok(size >= 200 * 200);
    const cache = new MapCache(2.5 * size);
    put(cache, "1");
    put(cache, "2");
    cache.put("1", cache.take(version("1")));
    put(cache, "3");
    assert.equal(cache.byteLength, 2 * size);
    assert.deepEqual(
      ["1", "2", "3"].filter((id) => cache.take(version(id))),
      ["1", "3"],
    );
  });

  it("keeps nothing with a size of 0", () => {
    const cache = new MapCache(0);
    put(cache, "1");
    assert.equal(cache.take(version("1")), undefined);
  });
});
