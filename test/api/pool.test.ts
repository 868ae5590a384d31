import assert from "node:assert/strict";
import { describe, it } from "node:test";
// A thread cannot load TypeScript, so this tests the compiled pool.
import { createPool } from "../../dist/src/compute/pool.js";
import { createBudget } from "../../src/compute/budget.js";
import { packBoard } from "../../src/compute/packing.js";
import { DEFAULT_BOARD_LIMITS } from "../../src/core/limits.js";
import { defineBoard } from "../../src/formats/define.js";
import { MAZE, at } from "../support/samples.js";

describe("the thread pool", () => {
  const pool = createPool({ threads: 1, deadlineMs: 60_000 });

  /** Computes a field of the map with this key, and says whether its thread had the map in memory. */
  async function ask(owner: string, mapKey: string, signal?: AbortSignal, lane = "small") {
    const stored = { ...packBoard(defineBoard({ grid: MAZE })), id: "1", version: 1, updatedAt: new Date(0) };
    const selection = { name: "validMoves", fields: 1, children: [] };
    const calls = [{ name: "validMoves", args: { from: at(0, 0) }, selection, meteredEffort: 16 }];
    const budget = createBudget({ squares: 100, points: 100, fields: 100, characters: 100 });
    const task = {
      boards: [{ stored, mapKey, calls }],
      budget,
      limits: DEFAULT_BOARD_LIMITS,
      mapCacheBytes: 1_000_000,
    };
    const [{ wasCached, replies }] = await pool.run(lane, "answer", task, signal, { owner, mapKey });
    assert.deepEqual(replies[0].answer, { value: [at(1, 0)] });
    return wasCached;
  }

  it("sends a task to the thread that has its map, and reports the size of the maps", async () => {
    assert.equal(pool.cachedBytes(), 0);
    assert.deepEqual(await Promise.all([ask("ada", "1"), ask("bob", "2")]), [false, false]);
    assert.deepEqual([await ask("ada", "2"), await ask("ada", "1")], [true, true]);
    assert.ok(pool.cachedBytes() > 0);
  });

  it("lends an idle thread of a larger lane that has the map, but none of a smaller lane", async () => {
    assert.deepEqual([await ask("ada", "3", undefined, "large"), await ask("ada", "3")], [false, true]);
    assert.deepEqual([await ask("ada", "4"), await ask("ada", "4", undefined, "large")], [false, false]);
    // The owner's one thread of that lane is busy, and the small task does not wait for it.
    assert.deepEqual(await Promise.all([ask("ada", "3", undefined, "large"), ask("ada", "3")]), [true, false]);
  });

  it("keeps a thread's maps when a short task is cancelled", async () => {
    await ask("ada", "1");
    const cancel = new AbortController();
    const running = ask("ada", "1", cancel.signal);
    // By then the task has been sent to the thread, and its reply cannot have been read.
    for (let count = 0; count < 10; count++) await Promise.resolve();
    cancel.abort(new Error("cancelled"));
    await assert.rejects(running, /cancelled/);
    assert.equal(await ask("ada", "1"), true);
  });

  it("does not make a third owner wait for the queues of two busy ones", async () => {
    const started: string[] = [];
    const owners = [..."aaaaabbbbbe"];
    // A task's input is read when it is sent to its thread.
    const inputFor = (owner: string) => ({
      get input() {
        started.push(owner);
        return { grid: MAZE };
      },
      limits: DEFAULT_BOARD_LIMITS,
    });
    await Promise.all(owners.map((owner) => pool.run("small", "define", inputFor(owner), undefined, { owner })));
    assert.equal(started.length, owners.length);
    assert.ok(started.indexOf("e") <= 4, started.join(""));
  });
});
