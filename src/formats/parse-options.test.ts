import assert from "node:assert/strict";
import { test } from "node:test";
import { refuses } from "../../test/formats/support.js";
import { at } from "../../test/support/samples.js";
import { formatLegend, parseLegend, parseOffsets } from "./parse-options.js";

const cost = (symbol, value) => ({ symbol, cost: value });
const wall = (symbol) => ({ symbol, wall: true });

for (const [text, entries] of [
  ["", []],
  ["~=2.5,T=wall, 1=OPEN", [cost("~", 2.5), wall("T"), cost("1", 1)]],
  ["~:2,,=3, =4, ==1e+1,::+5", [cost("~", 2), cost(",", 3), cost(" ", 4), cost("=", 10), cost(":", 5)]],
  [" ~ = 5, ==.5 x=wall\n;=2 ", [cost("~", 5), cost("=", 0.5), wall("x"), cost(";", 2)]],
  ["10..20=open;-1=wall,mud=3,⬛️=wall", [cost("10..20", 1), wall("-1"), cost("mud", 3), wall("⬛️")]],
  ['" "=open "deep water"=5 "=2', [cost(" ", 1), cost("deep water", 5), cost('"', 2)]],
  [
    "A=start+2,+=target",
    [
      { symbol: "A", start: true, cost: 2 },
      { symbol: "+", target: true },
    ],
  ],
  [">=exits:right/up-left+entries:", [{ symbol: ">", exits: ["RIGHT", "UP_LEFT"], entries: [] }]],
] as [string, any][]) {
  test(`the legend ${JSON.stringify(text)} is read, and written back`, () => {
    assert.deepEqual(parseLegend(text), entries);
    assert.deepEqual(parseLegend(formatLegend(entries)), entries);
  });
}

test("a bad legend is refused with the part that is wrong", () => {
  refuses(() => parseLegend("a=2,~=deep", "--legend"), /^--legend is "a=2,~=deep", and "~=deep" is not an entry/);
  for (const text of ["~", "~=", "~=2,5", "~=walls", "deep water=5"]) refuses(() => parseLegend(text), /not an entry/);
});

test("offsets are pairs, with or without brackets", () => {
  for (const text of ["(1, 2) (-3, 0)", "1,2 -3,0", "(1,2),(-3,+0)", "1,2;-3,0"]) {
    assert.deepEqual(parseOffsets(text), [at(1, 2), at(-3, 0)]);
  }
  refuses(() => parseOffsets("1,2,3", "--offsets"), /^--offsets is "1,2,3", and must be pairs/);
});
