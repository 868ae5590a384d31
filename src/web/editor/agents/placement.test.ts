import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { at } from "../../../../test/support/samples.js";
import { defineBoard } from "../../../formats/define.js";
import { layOut } from "../../../formats/picture/layout.js";
import { poseAt } from "../../../formats/plans/keyframes.js";
import { findAgent, toPaths } from "./placement.js";

describe("a plan in the editor", () => {
  it("keeps its squares when the board widens, and has no paths on a board that is too small", () => {
    const coordinates = [Int32Array.of(1, 0, 1, 1, 2, 1)];
    assert.deepEqual(toPaths({ width: 3, height: 2 }, coordinates), [Int32Array.of(1, 4, 5)]);
    assert.deepEqual(toPaths({ width: 10, height: 2 }, coordinates), [Int32Array.of(1, 11, 12)]);
    assert.equal(toPaths({ width: 2, height: 9 }, coordinates), null);
    assert.equal(toPaths({ width: 9, height: 1 }, coordinates), null);
  });

  it("finds the agent that stands on a square before the one whose target it is", () => {
    const agents = [
      { start: at(0, 0), target: at(1, 0) },
      { start: at(1, 0), target: at(2, 0) },
    ];
    const paths = [Int32Array.of(0, 1), Int32Array.of(1, 2)];
    const row = (time: number) =>
      [0, 1, 2].map((x) => findAgent({ width: 3, height: 1 }, agents, paths, time, at(x, 0)));
    assert.deepEqual(row(0), [0, 1, 1]);
    assert.deepEqual(row(5), [null, 0, 1]);
  });

  it("slides an agent to the next square, and fades it at a wrapped edge or a link", () => {
    const links = [{ from: at(1, 0), to: at(4, 0) }];
    const frame = layOut(defineBoard({ width: 7, height: 1, wrap: "HORIZONTAL", links, mapOnly: true }));
    const pose = (time: number) => {
      const { centre, opacity } = poseAt(frame, Int32Array.of(6, 0, 1, 4), time);
      return [(centre.x - frame.pixelOf(at(0, 0)).x) / frame.scale, opacity];
    };
    assert.deepEqual([0, 0.25, 0.75].map(pose), [
      [6, 1],
      [6.25, 0.5],
      [-0.25, 0.5],
    ]);
    assert.deepEqual([1.5, 2.25, 2.75, 3, 9.5].map(pose), [
      [0.5, 1],
      [1, 0.5],
      [4, 0.5],
      [4, 1],
      [4, 1],
    ]);
  });
});
