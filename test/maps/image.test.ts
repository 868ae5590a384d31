import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { PNG } from "pngjs";
import { decodeImage } from "../../src/formats/maps/image.js";
import { fromImage } from "../../src/maps.js";
import { seeded } from "../support/boards.js";
import { assertRefused, pgm, picture, png, pngChunk, pngOfScanlines } from "./files.js";

const CHANNELS = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };

const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const side = fc.integer({ min: 1, max: 11 });

for (const [type, depths] of Object.entries(DEPTHS)) {
  test(`a PNG of colour type ${type} has the pixels that pngjs reads, at every depth, filter and interlacing`, () => {
    const colourType = Number(type);
    const files = fc.tuple(fc.constantFrom(...depths), side, side).chain(([depth, width, height]) => {
      const pixel = exactly(fc.nat(2 ** depth - 1), CHANNELS[type]);
      const palette = exactly(fc.nat(255), colourType === 3 ? 3 * 2 ** depth : 0);
      return fc
        .tuple(exactly(exactly(pixel, width), height), palette, fc.boolean(), fc.boolean())
        .map(([pixels, colours, interlaced, hasTransparency]) => {
          const key = pixels[0][0].flatMap((sample) => [sample >> 8, sample & 255]);
          const chunks = [
            colourType === 3 && pngChunk("PLTE", Buffer.from(colours)),
            colourType < 4 && hasTransparency && pngChunk("tRNS", Buffer.from(colourType === 3 ? [77] : key)),
          ];
          return png(pixels, { depth, colourType, interlaced }, chunks.filter(Boolean));
        });
    });
    const property = fc.property(files, (file) => {
      const { width, height, data } = PNG.sync.read(file);
      const image = decodeImage(file);
      assert.deepEqual([image.width, image.height], [width, height]);
      image.grey.forEach((grey, pixel) => {
        const [red, green, blue, alpha] = data.subarray(4 * pixel);
        assert.equal(image.alpha[pixel], alpha);
        // pngjs makes a transparent pixel black, and rounds each channel of a 16-bit colour.
        if (alpha > 0) assert.ok(Math.abs(grey - (0.299 * red + 0.587 * green + 0.114 * blue)) <= 1);
      });
    });
    fc.assert(property, seeded(60));
  });
}

test("grey below the threshold is a wall, and a legend comes before the threshold", () => {
  const file = pgm(4, 1, [0, 127, 128, 255]);
  assert.equal(picture(fromImage(file)), "##..");
  assert.equal(picture(fromImage(file, { threshold: 129 })), "###.");
  assert.equal(picture(fromImage(file, { legend: [{ symbol: "100..199", cost: 4 }] })), "#44.");
  assert.equal(picture(fromImage(file, { legend: [{ symbol: "0", cost: 1 }], unlisted: "WALL" })), ".###");
  assertRefused(
    () => fromImage(file, { threshold: 0.5 }),
    /threshold is 0.5, and must be a whole number from 0 to 255/,
  );
});

test("a transparent pixel is open, whatever its colour", () => {
  const black = (alpha) => [0, 0, 0, alpha];
  assert.equal(picture(fromImage(png([[0, 100, 200, 255].map(black)], { colourType: 6 }))), "..##");
});

test("a PGM may be text or binary, have comments, and have any maximum", () => {
  for (const text of [
    "P2\n# made by hand\n3 1 # size\n15\n0 2\n15\n",
    "\ufeffP2\r\n3 1\r\n255\r\n0 34 255",
    "P5 3 1 15\n\x00\x02\x0f",
    "P5\r\n3 1\r\n255\r\n\x00\x22\xff",
    "P5\n3 1\n65535\n\x00\x00\x22\x22\xff\xff",
  ]) {
    assert.deepEqual([...decodeImage(Buffer.from(text, text.includes("P2") ? "utf8" : "latin1")).grey], [0, 34, 255]);
  }
  assert.deepEqual([...decodeImage(pgm(3, 1, Buffer.from("\n# "))).grey], [10, 35, 32], "pixels, not a comment");
});

test("a damaged image gets an error that names the cause", () => {
  const valid = png([[[0], [255]]]);
  const size = { width: 2, height: 1 };
  for (const [file, message] of [
    [Buffer.alloc(0), /the image is empty/],
    [Buffer.from([0xff, 0xd8, 0xff, 0xe0]), /is a JPEG; read it with fromFile, or save it as a PNG or a PGM/],
    [valid.subarray(0, -13), /ends before its IEND chunk/],
    [Buffer.from(valid).fill(7, 42, 43), /checksum of its "IDAT" chunk is wrong/],
    [pngOfScanlines(size, Buffer.alloc(2)), /holds only 2 of the 3 bytes/],
    [pngOfScanlines(size, Buffer.alloc(1e6)), /holds more than the 3 bytes/],
    [pngOfScanlines(size, Buffer.from([9, 0, 0])), /unknown filter 9/],
    [png([[[1]]], { colourType: 3 }, [pngChunk("PLTE", Buffer.alloc(3))]), /colour 1, which the palette lacks/],
    [pgm(2, 2, [0, 0, 0]), /ends before all the 4 pixels/],
    [Buffer.from("P2 2 1 9 0 10"), /grey level 10, and the header's maximum is 9/],
    [Buffer.from("P2 2 1 9 0 0 0"), /holds more than the 2 pixels/],
    ["map.png", /must be a Uint8Array/],
  ]) {
    assertRefused(() => fromImage(file), message);
  }
});

test("an image past the limit is refused from its header", () => {
  for (const file of [pngOfScanlines({ width: 5000, height: 5000 }, Buffer.alloc(0)), pgm(5000, 5000, [])]) {
    assertRefused(() => fromImage(file), /5000×5000 .*MAX_SQUARES/, "LIMIT_EXCEEDED");
  }
});
