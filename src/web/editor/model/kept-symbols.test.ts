import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { seeded } from "../../../../test/support/boards.js";
import { assertSavedAndUndone, attempt, looks, make, patchesOf, plan } from "../../../../test/support/edits.js";
import { at } from "../../../../test/support/samples.js";
import type { Board } from "../../../core/board/board.js";
import { changeBoard, defineBoard } from "../../../formats/define.js";
import { toNewBoard } from "../../../formats/write.js";
import { changeBetween } from "./change.js";
import * as edits from "./edits.js";
import type { Plan } from "./history.js";
import { merge } from "./merge.js";

/** Many of these mean something else in a grid that has no legend or no format. */
const symbols = fc.uniqueArray(fc.constantFrom(..."DF~#.,;|[]\"'-+2@seGT/\\é😀"), { minLength: 3, maxLength: 3 });
const keptBoard = fc.tuple(symbols, fc.boolean()).map(([[a, b, c], mapOnly]) =>
  defineBoard({
    grid: [`0${a}100`, `0${b}${c}00`, `0${a}${c}${b}0`, `01000`],
    legend: [
      { symbol: a, keep: true },
      { symbol: b, keep: true },
      { symbol: c, cost: 3, keep: true },
    ],
    ...(mapOnly ? { mapOnly } : { start: at(0, 0), target: at(4, 3) }),
  }),
);
const plans = fc.array(fc.oneof({ arbitrary: plan, weight: 9 }, fc.constant<Plan>(edits.fillWithMaze)), {
  maxLength: 4,
});
const keptOf = ({ legend, mapOnly }: Board) => [legend.filter(({ keep }) => keep), mapOnly];

describe("kept symbols and a map without ends", () => {
  it("are edited, saved, undone and restored without loss", () => {
    const property = fc.property(keptBoard, plans, (first, plans) => {
      let board = first;
      for (const next of plans) assertSavedAndUndone(board, (board = attempt(board, next)));
      assert.deepEqual(keptOf(board), keptOf(first));
      assert.deepEqual(defineBoard(toNewBoard(board)), board);
    });
    fc.assert(property, seeded());
  });

  it("are merged without loss", () => {
    const property = fc.property(keptBoard, plans, plans, (first, theirPlans, ourPlans) => {
      const theirs = patchesOf(first, theirPlans).board;
      const merged = merge(theirs, patchesOf(first, ourPlans).patches).board;
      const stored = changeBoard(theirs, changeBetween(theirs, merged) ?? {});
      assert.deepEqual(looks(stored), looks(merged));
      assert.deepEqual(keptOf(stored), keptOf(first));
    });
    fc.assert(property, seeded());
  });

  it("are saved without loss when more squares change than a list may hold", () => {
    const property = fc.property(keptBoard, (small) => {
      const large = make(small, (draft) => draft.resize({ width: 340, height: 340 })).board;
      const maze = make(large, edits.fillWithMaze).board;
      assert.deepEqual([changeBetween(large, maze)?.format, changeBetween(maze, large)?.format], ["ROWS", "ROWS"]);
      assert.deepEqual(changeBoard(large, changeBetween(large, maze) ?? {}), maze);
      assert.deepEqual(changeBoard(maze, changeBetween(maze, large) ?? {}), large);
      assert.deepEqual(keptOf(maze), keptOf(small));
    });
    fc.assert(property, seeded(4));
  });
});
