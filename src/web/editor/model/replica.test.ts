import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setImmediate } from "node:timers/promises";
import { looks, make, patchesOf, set } from "../../../../test/support/edits.js";
import { at } from "../../../../test/support/samples.js";
import type { Board } from "../../../core/board/board.js";
import { defineBoard } from "../../../formats/define.js";
import * as edits from "./edits.js";
import type { Plan } from "./history.js";
import { Replica, type UnsavedEdit } from "./replica.js";

const ROOM = defineBoard({ grid: "00000\nS000E\n00000" });
const EDITS: Record<string, Plan> = {
  "the wall at (2, 1)": (draft) => edits.paintWalls(draft, [at(2, 1)]),
  "the start at (1, 1)": (draft) => edits.moveStart(draft, at(1, 1)),
  "the target at (3, 0)": (draft) => edits.toggleTarget(draft, at(3, 0)),
  "the link from (0, 0) to (4, 0)": (draft) =>
    edits.addLink(draft, { from: at(0, 0), to: at(4, 0), cost: 1, oneWay: false }),
  "the width": (draft) => draft.resize({ width: 6, height: 3 }),
  "the turn cost": set({ turnCost: 2 }),
  "the name": set({ name: "Mine" }),
};
const withOtherWork = (board: Board) => make(board, (draft) => edits.paintWalls(draft, [at(1, 2)])).board;

/** Opens a replica on `board`, with an edit that was sent on version 1 and got no answer. */
async function reopen(plan: Plan, version: number, board: Board, answer = false) {
  const result = { board, questions: [] as string[], losses: [] as string[] };
  const [patch] = patchesOf(ROOM, [plan]).patches;
  const replica = new Replica<UnsavedEdit>(
    { version, createdAt: "", labels: [], expiresAt: null, board },
    [{ patch, sentOn: [1], isDone: false }],
    {
      fetch: () => assert.fail("there is no newer version"),
      reconnect: async () => 0,
      save: async (_, saved) => ((result.board = saved), version + 1),
      share: async (shared, change = (sentOn) => sentOn) =>
        shared.forEach((edit) => (edit.sentOn = change(edit.sentOn))),
      forget: () => undefined,
      ask: async (missing) => (result.questions.push(missing), answer),
      onChange: () => undefined,
      onLoss: (losses) => result.losses.push(...losses),
      onRefusal: assert.ifError,
      onFailure: (error) => Promise.reject(error),
    },
  );
  await setImmediate();
  assert.notEqual(replica.current.version, null);
  assert.deepEqual(replica.current.board, result.board);
  return { ...result, board: looks(result.board) };
}

describe("an edit whose save got no answer", () => {
  for (const [name, plan] of Object.entries(EDITS)) {
    it(`is applied once, and asked about only if that cannot be known: ${name}`, async () => {
      const edited = make(ROOM, plan).board;
      const quiet = (board: Board) => ({ board: looks(board), questions: [], losses: [] });
      assert.deepEqual(await reopen(plan, 1, ROOM), quiet(edited));
      assert.deepEqual(await reopen(plan, 2, edited), quiet(edited));
      assert.deepEqual(await reopen(plan, 2, withOtherWork(ROOM)), quiet(withOtherWork(edited)));
      assert.deepEqual(await reopen(plan, 9, withOtherWork(edited)), quiet(withOtherWork(edited)));

      const questions = [`Missing from the board: ${name}.`];
      assert.deepEqual(await reopen(plan, 3, ROOM, false), { ...quiet(ROOM), questions });
      assert.deepEqual(await reopen(plan, 3, ROOM, true), { ...quiet(edited), questions });
    });
  }

  it("is reported, and not asked about, if it no longer fits", async () => {
    const narrow = defineBoard({ grid: "00\nSE\n00" });
    assert.deepEqual(await reopen(EDITS["the wall at (2, 1)"], 3, narrow), {
      board: looks(narrow),
      questions: [],
      losses: ["Outside the board, which is now 2×3: the wall at (2, 1)."],
    });
  });
});
