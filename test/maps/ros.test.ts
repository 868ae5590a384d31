import assert from "node:assert/strict";
import { test } from "node:test";
import { readMapFile } from "../../src/formats/maps/read.js";
import { fromRosMap } from "../../src/maps.js";
import { assertRefused, pgm, picture, png, rosYaml } from "./files.js";

const read = (fields, image = pgm(4, 2, Array(8).fill(254)), unknown = undefined) =>
  fromRosMap(rosYaml(fields), { readImage: () => image, unknown });

/** For each grey level: # if it is occupied, ? if it is unknown, and . otherwise. */
function classify(fields, greys, image = pgm(greys.length, 1, greys)): string {
  const [walls, occupied] = [undefined, "OPEN"].map((unknown) => picture(read(fields, image, unknown).map));
  return Array.from(walls, (mark, index) => (mark === occupied[index] ? mark : "?")).join("");
}

test("the thresholds divide grey levels into occupied, unknown and free", () => {
  assert.equal(classify({}, [0, 89, 90, 205, 206, 254]), "##??..");
  assert.equal(classify({ free_thresh: 0.25 }, [191, 192, 205]), "?..");
  assert.equal(classify({ free_thresh: 0, occupied_thresh: 1 }, [0, 1, 254, 255]), "#??.", "a threshold is included");
  for (const negate of [1, "true"]) assert.equal(classify({ negate }, [0, 49, 50, 165, 166]), "..??#");
  assert.equal(read({}).map.movement, "OCTILE");
});

test("scale and raw give occupancies, of which only 100 is a wall", async () => {
  assert.equal(classify({ mode: "scale" }, [0, 89, 100, 205, 255]), "##...");
  assert.equal(classify({ mode: "Raw", negate: 1 }, [0, 99, 100, 101, 255]), "..#??");
  const file = { kind: "ros", text: rosYaml({ mode: "scale" }) };
  const { warnings } = await readMapFile(file, {}, { readBytes: () => pgm(1, 1, [150]) });
  assert.match(warnings.join(), /occupancy from 1 to 99 are read as open/);
});

test("a pixel that is not opaque is unknown, except in raw mode", () => {
  const image = png([[0, 254, 255].map((alpha) => [0, alpha])], { colourType: 4 });
  const modes = ["trinary", "scale", "raw"].map((mode) => classify({ mode }, [], image));
  assert.deepEqual(modes, ["??#", "??#", "..."]);
});

test("the origin is the lower left corner, and y grows upwards", () => {
  const { resolution, toSquare, toWorld } = read({});
  assert.equal(resolution, 0.5);
  assert.deepEqual(toSquare({ x: -1, y: 2 }), { x: 0, y: 1 });
  assert.deepEqual(toSquare({ x: 0.99, y: 2.5 }), { x: 3, y: 0 });
  assert.deepEqual(toSquare({ x: -1.01, y: 1.99 }), { x: -1, y: 2 });
  assert.deepEqual(toWorld({ x: 3, y: 0 }), { x: 0.75, y: 2.75 });
  assert.equal(read({ resolution: 0.1, origin: "[0, 0, 0]" }).toSquare({ x: 0.3, y: 0 }).x, 3);
  assertRefused(() => toSquare({ x: NaN, y: 0 }), /x is NaN, and must be a number/);
});

test("the origin's yaw turns the map anticlockwise", () => {
  const { toSquare, toWorld } = read({ origin: `[0, 0, ${Math.PI / 2}]` });
  const { x, y } = toWorld({ x: 3, y: 1 });
  assert.ok(Math.hypot(x + 0.25, y - 1.75) < 1e-9);
  assert.deepEqual(toSquare({ x, y }), { x: 3, y: 1 });
});

test("the image is asked for by the name that the YAML gives", () => {
  const names = [];
  const yaml = `# The depot\r\nmode: trinary\r${rosYaml({ image: `"maps/0012.pgm"  # new`, origin: "\n  - 0\n  - 1e1\n  - .0" })}`;
  const { toWorld } = fromRosMap(yaml, { readImage: (name) => (names.push(name), pgm(1, 1, [0])) });
  assert.deepEqual([names, toWorld({ x: 0, y: 0 })], [["maps/0012.pgm"], { x: 0.25, y: 10.25 }]);
});

test("a wrong field gets an error that names it", () => {
  for (const [fields, message] of [
    [{ image: undefined }, /image is missing/],
    [{ resolution: "0,05" }, /resolution is "0,05", and must be a number/],
    [{ resolution: 0 }, /resolution is 0, and must be more than 0/],
    [{ origin: "[0, 0]" }, /origin has 2 numbers, and needs 3/],
    [{ origin: "[0, 0" }, /the YAML is damaged or incomplete/],
    [{ free_thresh: undefined }, /free_thresh is missing/],
    [{ negate: "maybe" }, /negate is "maybe"/],
    [{ mode: "binary" }, /must be trinary, scale or raw/],
  ]) {
    assertRefused(() => read(fields), message);
  }
  assertRefused(() => read({}, pgm(2, 2, [0])), /^the image "map.pgm": the PGM is damaged/);
  assertRefused(() => fromRosMap(rosYaml(), {}), /readImage is missing, and must be a function/);
});

test("unknown is reported where free_thresh leaves it nothing to decide, and an empty file is refused", () => {
  const warningsOf = (free_thresh, unknown) => {
    const warnings = [];
    const onWarning = ({ message }) => warnings.push(message);
    fromRosMap(rosYaml({ free_thresh }), { readImage: () => pgm(1, 1, [205]), unknown, onWarning });
    return warnings.join();
  };
  assert.match(warningsOf(0.25, "WALL"), /free_thresh is 0.25, .* so unknown does not apply/);
  assert.deepEqual([warningsOf(0.196, "WALL"), warningsOf(0.25, undefined)], ["", ""]);
  for (const yaml of ["", "\n# nothing\n", "---\n"]) {
    assertRefused(() => fromRosMap(yaml, { readImage: () => pgm(1, 1, [0]) }), /the YAML is empty/);
  }
});
