import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { hullOfWalls, isInHull } from "../../src/formats/maps/hull.js";
import { createRouter, defineBoard, solve } from "../../src/index.js";
import { fromImage } from "../../src/maps.js";
import { seeded } from "../support/boards.js";
import { at } from "../support/samples.js";
import { assertRefused, drawing, MAZE_WITH_MARGIN, pgm } from "./files.js";

const endsOf = (image) => {
  const { start, targets } = defineBoard(fromImage(image, { maze: true }));
  return [start, ...targets];
};

test("the hull has the squares that lie in a triangle of walls", () => {
  const side = 9;
  const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  function isInTriangle(point, corners) {
    const turns = corners.map((corner, index) => cross(corner, corners[(index + 1) % 3], point));
    const isBetween = (axis) =>
      corners.some((each) => each[axis] <= point[axis]) && corners.some((each) => each[axis] >= point[axis]);
    return isBetween("x") && isBetween("y") && (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0));
  }
  const points = fc.array(fc.record({ x: fc.nat(side - 1), y: fc.nat(side - 1) }), { minLength: 1, maxLength: 7 });
  const property = fc.property(points, (walls) => {
    const squares = new Uint8Array(side * side);
    for (const { x, y } of walls) squares[y * side + x] = 1;
    const hull = hullOfWalls({ width: side, height: side, squares });
    const triangles = walls.flatMap((a) => walls.flatMap((b) => walls.map((c) => [a, b, c])));
    squares.forEach((_, square) => {
      const point = at(square % side, Math.floor(square / side));
      assert.equal(
        isInHull(hull, point.x, point.y),
        triangles.some((corners) => isInTriangle(point, corners)),
      );
    });
  });
  fc.assert(property, seeded(200));
});

test("the margin becomes a wall, and two gaps become the ends", () => {
  const map = fromImage(drawing(MAZE_WITH_MARGIN), { maze: true });
  assert.deepEqual(endsOf(drawing(MAZE_WITH_MARGIN)), [at(2, 1), at(2, 5)]);
  assert.equal(createRouter(map).symbolAt(at(0, 3)), "1");
  assert.equal(solve(defineBoard({ ...map, start: at(4, 2), target: at(4, 4) })).steps, 2);
});

test("an end is the middle of its gap, also at a corner and with no way between them", () => {
  assert.deepEqual(endsOf(drawing("#...###/#....../#....../#....../#######")), [at(2, 0), at(6, 2)]);
  assert.deepEqual(endsOf(drawing("#.##/...#/#..#/####")), [at(1, 0), at(0, 1)]);
  assert.deepEqual(endsOf(drawing("#.###/#.#.#/###.#/###.#")), [at(1, 0), at(3, 3)]);
});

test("the steps in a round wall are not gaps", () => {
  for (const radius of [9, 20, 61]) {
    const [centre, side] = [radius + 4, 2 * radius + 9];
    const greys = Array.from({ length: side * side }, (_, pixel) => {
      const [x, y] = [(pixel % side) - centre, Math.floor(pixel / side) - centre];
      return Math.abs(Math.hypot(x, y) - radius) < 1 && Math.abs(x) > 1 ? 0 : 255;
    });
    assert.deepEqual(endsOf(pgm(side, side, greys)), [at(centre, 4), at(centre, side - 5)]);
  }
});

test("any other number of gaps gives no ends, and a warning that lists them", () => {
  for (const [rows, expected] of [
    ["###/#.#/###", /has 0 gaps; only exactly two/],
    ["#.#.#/#...#/##.##", /has 3 gaps, at \(1, 0\), \(3, 0\), \(2, 2\)/],
  ] as const) {
    const warnings = [];
    const map = fromImage(drawing(rows), { maze: true, onWarning: ({ message }) => warnings.push(message) });
    assert.match(warnings.join(), expected);
    assertRefused(() => defineBoard(map), /has no start/);
  }
  assertRefused(() => fromImage(drawing("../.."), { maze: true }), /no pixel of the image is a wall/);
});
