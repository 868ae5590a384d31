import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { boardsWithRules, seeded } from "../../test/support/boards.js";
import { at, openBoard, scatteredBoard } from "../../test/support/samples.js";
import { BOARD_FIELDS } from "../core/board/packed.js";
import { solve } from "../core/solve.js";
import { countLinks, countTargets } from "../core/board/packed.js";
import { defineBoard } from "../formats/define.js";
import { packBoard, storedPath, unpackBoard } from "./packing.js";
import { TASKS } from "./tasks.js";

const hex = (bytes: Uint8Array | null) => bytes && Buffer.from(bytes).toString("hex");
const legend = [{ symbol: "~", cost: 2 }];

describe("board packing", () => {
  it("gives back every board, and the path that was stored for it", () =>
    fc.assert(
      fc.property(boardsWithRules(), (generated) => {
        const board = structuredClone(generated);
        const packed = packBoard(board);
        assert.deepEqual(Object.keys(packed).sort(), BOARD_FIELDS.toSorted());
        assert.deepEqual(unpackBoard(packed), board);
        assert.deepEqual([countTargets(packed), countLinks(packed)], [board.targets.length, board.links.length]);
        assert.deepEqual(storedPath({ ...packed, ...TASKS.solve([packed])[0] } as any), solve(board).path);
      }),
      seeded(),
    ));

  it("stores nothing for open squares, and at most a bit a square for walls", () => {
    assert.equal(packBoard(defineBoard(openBoard(4096))).squares, null);
    const board = defineBoard(scatteredBoard(401, 199, 50));
    const packed = packBoard(board);
    assert.ok(packed.squares.length <= (401 * 199) / 8 + 20);
    assert.deepEqual(unpackBoard(packed), board);
  });

  // The first release wrote these bytes.
  const RELEASED = [
    ["bits", { grid: "S10\n01E\nE01" }, "001201", "0000000002000000"],
    ["bytes", { grid: "S~1E", legend }, "0100020100", null],
    ["deflated bits", { grid: `S${"01".repeat(1000)}E` }, "020b091da9801100", null],
    ["deflated bytes", { grid: `S${"~1".repeat(150)}E`, legend }, "036360621c85c486000300", null],
  ] as const;
  for (const [encoding, input, squares, otherTargets] of RELEASED) {
    it(`reads the first release's ${encoding}, and chooses the same encoding`, () => {
      const board = defineBoard(input);
      const packed = packBoard(board);
      assert.deepEqual(
        [hex(packed.squares).slice(0, 2), hex(packed.otherTargets)],
        [squares.slice(0, 2), otherTargets],
      );
      assert.deepEqual(unpackBoard({ ...packed, squares: Buffer.from(squares, "hex") }), board);
    });
  }

  it("writes a link as six little-endian integers, and reads it from the middle of a buffer", () => {
    const links = [{ from: at(1, 2), to: at(256, 0), cost: 0.07, oneWay: true }];
    const packed = packBoard(defineBoard({ ...openBoard(300, 3), links }));
    assert.equal(hex(packed.links), "010000000200000000010000000000000700000001000000");
    assert.deepEqual(unpackBoard({ ...packed, links: Uint8Array.of(9, ...packed.links).subarray(1) }).links, links);
  });

  it("stops inflating at the board's size", () => {
    const packed = packBoard(defineBoard({ grid: `S${"~".repeat(5000)}E`, legend }));
    assert.throws(() => unpackBoard({ ...packed, width: 10 }), { code: "ERR_BUFFER_TOO_LARGE" });
  });
});
