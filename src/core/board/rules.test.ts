import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { changeBoard, defineBoard } from "../../formats/define.js";
import { MOVEMENTS } from "../graph/movement.js";
import { DEFAULT_BOARD_LIMITS } from "../limits.js";
import { solve } from "../solve.js";

const at = (x, y) => ({ x, y });
const grid = "S000\n0000\n00E0\n0000";
const link = { from: at(0, 0), to: at(3, 3) };

describe("a rule that cannot apply is refused with its cause", () => {
  const REFUSED = [
    [{ links: [{ ...link, to: at(4, 0) }] }, /links\[0\].to \(4, 0\) is outside the 4×4 board/],
    [{ links: [{ ...link, to: link.from }] }, /links\[0\] goes from \(0, 0\) to itself/],
    [
      { links: [link, { from: link.to, to: link.from, oneWay: true }] },
      /links\[0\] and links\[1\] both go from \(3, 3\)/,
    ],
    [{ links: [{ ...link, cost: 0 }] }, /links\[0\].cost is 0, and must be from 0.01 to 1000/],
    [{ links: [{ ...link, oneway: true }] }, /unknown field "oneway"/],
    [{ links: [{ ...link, cost: 2 }], maxSteps: 3 }, /moves differ in cost because of this board's links/],
    [{ agentSize: 2, walls: [at(1, 1)] }, /agent does not fit at start \(0, 0\).*agentSize/],
    [{ agentSize: 3 }, /agent does not fit at target \(2, 2\)/],
    [{ agentRadius: 1.5, walls: [at(1, 1)] }, /agent does not fit at start \(0, 0\).*agentRadius/],
    [{ agentSize: 0 }, /agentSize is 0/],
    [{ agentRadius: -1 }, /agentRadius is -1/],
    [{ agentSize: 2, agentRadius: 1 }, /both agentSize and agentRadius/],
    [{ agentSize: 2, movement: "HEX_ODD_R" }, /agentSize cannot be used with hexes/],
    [{ agentRadius: 1, wrap: "BOTH" }, /agentRadius cannot be used on a wrapped board/],
    [{ heading: "UP_LEFT" }, /heading is UP_LEFT, but ORTHOGONAL has no such move/],
    [{ heading: "UP", movement: "HEX_ODD_R" }, /heading is UP, but HEX_ODD_R has no such move/],
    [{ heading: "UP", movement: "KNIGHT" }, /KNIGHT moves have no direction/],
    [{ turnCost: 1, movement: "CUSTOM", offsets: [at(1, 0)] }, /CUSTOM moves have no direction/],
    [{ legend: [{ symbol: ">", exits: ["RIGHT"] }], movement: "KNIGHT" }, /">" has exits or entries/],
    [{ legend: [{ symbol: ">", exits: ["EAST"] }] }, /exits\[0\] is "EAST"/],
    [{ turnCost: 0.001 }, /turnCost is 0.001, and must be from 0 to 10000/],
    [{ turnCost: 1, maxSteps: 3 }, /moves differ in cost under a turn cost/],
    [{ wrap: "HORIZONTAL", movement: "KNIGHT" }, /width is 4, which is too short.*at least 5/],
    [{ grid: "S0E\n000", wrap: "VERTICAL" }, /height is 2, which is too short/],
    [{ grid: "S0E\n000\n000", wrap: "VERTICAL", movement: "HEX_EVEN_R" }, /wrapped height must be even/],
    [{ grid: "S0E\n000\n000", wrap: "BOTH", movement: "HEX_ODD_Q" }, /wrapped width must be even/],
  ];
  for (const [fields, message] of REFUSED) {
    test(message.source, () => {
      assert.throws(() => defineBoard({ grid, ...fields }), { code: "BAD_USER_INPUT", message });
    });
  }
});

test("a rule at a value that changes nothing suits every movement and wrap", () => {
  const board = { width: 6, height: 6, start: at(0, 0), target: at(4, 2) };
  for (const movement of MOVEMENTS) {
    for (const wrap of ["NONE", "BOTH"]) {
      const plain = { ...board, movement, wrap, ...(movement === "CUSTOM" && { offsets: [at(2, 1)] }) };
      for (const rule of [{ agentSize: 1 }, { agentRadius: 0 }, { agentRadius: 0.9 }, { turnCost: 0 }]) {
        assert.deepEqual(solve(defineBoard({ ...plain, ...rule })), solve(defineBoard(plain)));
      }
    }
  }
});

test("links count towards MAX_LIST_ENTRIES", () => {
  const links = [link, { ...link, to: at(3, 2) }];
  const limits = { ...DEFAULT_BOARD_LIMITS, listEntries: 1 };
  assert.throws(() => defineBoard({ grid, links }, limits), { code: "LIMIT_EXCEEDED", message: /links has 2 entries/ });
});

test("a knight board with a rule needs a search, so MAX_SQUARES applies to it", () => {
  for (const rule of [{ wrap: "BOTH" }, { links: [link] }, { agentSize: 2 }]) {
    const input = { size: 5000, start: at(0, 0), target: at(1, 2), ...rule };
    assert.throws(() => defineBoard(input), { code: "LIMIT_EXCEEDED", message: /MAX_SQUARES/ });
  }
});

test("a change keeps the rules that it leaves out, and null or an empty list clears one", () => {
  const rules = { wrap: "BOTH", links: [{ ...link, cost: 1, oneWay: false }], turnCost: 2, heading: "UP" };
  const board = defineBoard({ grid, ...rules });
  assert.deepEqual(changeBoard(board, { name: "renamed" }), { ...board, ...rules, name: "renamed" });
  const cleared = changeBoard(board, { wrap: null, links: [], turnCost: null, heading: null });
  assert.deepEqual(cleared, defineBoard({ grid }));
});
