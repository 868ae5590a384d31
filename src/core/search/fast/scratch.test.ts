import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { borrowScratch, returnScratch } from "./scratch.js";

describe("scratch memory", () => {
  it("is lent again after a small search, and let go after a large one", () => {
    const scratch = borrowScratch(100);
    returnScratch(scratch, 100);
    assert.equal(borrowScratch(50), scratch);
    returnScratch(scratch, 1_000_000);
    assert.notEqual(borrowScratch(50), scratch);
  });

  it("is not lent again by a search that never gave it back", () => {
    returnScratch(borrowScratch(100), 0);
    borrowScratch(100).marks[7] = 1;
    assert.equal(borrowScratch(100).marks[7], 0);
  });
});
