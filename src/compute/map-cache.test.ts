import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { at, scatteredBoard } from "../../test/support/samples.js";
import { changeBoard, defineBoard } from "../formats/define.js";
import { LoadedMap, MapCache } from "./map-cache.js";
import { mapKeyOf } from "./map-key.js";
import { packBoard } from "./packing.js";

const BOARD = defineBoard(scatteredBoard(200, 200, 20));
const load = (key: string) => new LoadedMap(key, BOARD, Infinity);

describe("a map's key", () => {
  const board = defineBoard({ grid: "S~000\n0000E\n00000", legend: [{ symbol: "~", cost: 2 }] });
  const keyAfter = (change: object, owner = "ada") => mapKeyOf({ ...packBoard(changeBoard(board, change)), owner });

  it("stays the same through a change of name or ends", () => {
    for (const change of [{ name: "new" }, { start: at(0, 1) }, { targets: [at(2, 0), at(2, 1)] }]) {
      assert.equal(keyAfter(change), keyAfter({}));
    }
  });

  it("changes with the owner, and with all that a router knows", () => {
    const changes = [
      ...[{}, { addWalls: [at(2, 2)] }, { width: 6 }, { legend: [{ symbol: "~", cost: 3 }] }, { wrap: "BOTH" }],
      ...[
        { movement: "KING" },
        { movement: "KING", corners: "BOTH_OPEN" },
        { links: [{ from: at(0, 0), to: at(2, 2) }] },
      ],
      ...[{ agentSize: 1 }, { agentRadius: 1 }, { turnCost: 1 }, { turnCost: 1, heading: "UP" }, { maxCost: 9 }],
    ];
    const keys = [keyAfter({}, "bob"), ...changes.map((change) => keyAfter(change))];
    assert.equal(new Set(keys).size, keys.length);
  });
});

describe("a loaded map", () => {
  it("reports each piece of work once, also that of its profiles", () => {
    const map = load("1");
    assert.deepEqual([map.takeWork(), map.takeWork()], [200 * 200, 0]);
    const flier = map.withProfile("2", { legend: [{ symbol: "1", cost: 3 }] });
    assert.equal(flier.takeWork(), 200 * 200);
    flier.router.route(BOARD.start, BOARD.targets);
    assert.ok(flier.takeWork() >= 2 * 199);
    assert.equal(map.takeWork(), 0);
  });
});

describe("the map cache", () => {
  const size = load("1").byteLength;

  it("drops the least recently used map to stay within its bytes", () => {
    assert.ok(size >= 200 * 200);
    const cache = new MapCache(2.5 * size);
    for (const key of ["1", "2"]) cache.put(load(key));
    cache.get("1");
    cache.put(load("3"));
    assert.equal(cache.byteLength, 2 * size);
    assert.deepEqual(
      ["1", "2", "3"].filter((key) => cache.get(key)),
      ["1", "3"],
    );
  });

  it("counts what a map has prepared since it was first put", () => {
    const [cache, map] = [new MapCache(1e9), load("1")];
    cache.put(map);
    map.router.prepare();
    cache.put(map);
    assert.ok(cache.byteLength > 2 * size);
  });

  it("keeps nothing with a size of 0", () => {
    const cache = new MapCache(0);
    cache.put(load("1"));
    assert.equal(cache.get("1"), undefined);
  });
});
