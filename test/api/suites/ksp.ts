import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { at, pairs } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const FIELDS = "id size start { x y } target { x y } path { x y }";

/** Runs first, since it expects ids from 1. */
export function kspSuite(service: Service) {
  describe("a client of ksp", () => {
    it("gets an empty path at once, and the worked example's path later", async () => {
      const { createBoard } = await service.query(
        "mutation { createBoard(board: {size: 15, start: {x: 3, y: 7}, target: {x: 6, y: 0}}) { id state path { x y } } }",
      );
      assert.deepEqual(createBoard, { id: "1", state: "PENDING", path: [] });
      await service.read("1", "settled { id }");
      const { board } = await service.query("{ board(id: 1) { path { x y } } }");
      assert.equal(JSON.stringify(pairs(board.path)), "[[3,7],[4,5],[5,3],[4,1],[6,0]]");
    });

    it("creates through input, updates one field, lists and deletes", async () => {
      const ends = { start: at(1, 1), target: at(2, 2) };
      const created = await service.query(
        `mutation { createBoard(input: {size: 4, start: {x: 1, y: 1}, target: {x: 2, y: 2}}) { ${FIELDS} } }`,
      );
      assert.deepEqual(created.createBoard, { id: "2", size: 4, ...ends, path: [] });
      const updated = await service.query(`mutation { updateBoard(board: {id: 2, size: 6}) { ${FIELDS} } }`);
      assert.deepEqual(updated.updateBoard, { id: "2", size: 6, ...ends, path: [] });
      assert.deepEqual((await service.query("{ boards { size } }")).boards, [{ size: 15 }, { size: 6 }]);
      assert.deepEqual(await service.query("mutation { deleteBoard(id: 2) }"), { deleteBoard: true });
      assert.deepEqual(await service.query("mutation { deleteBoard(id: 2) }"), { deleteBoard: false });
    });

    it("reaches GraphQL at /query, by POST and by GET", async () => {
      const query = "{ board(id: 1) { size } }";
      const headers = { "content-type": "application/json" };
      const posted = await fetch(`${service.url}/query`, { method: "POST", headers, body: JSON.stringify({ query }) });
      const got = await fetch(`${service.url}/query?${new URLSearchParams({ query })}`);
      for (const response of [posted, got]) assert.deepEqual(await response.json(), { data: { board: { size: 15 } } });
    });
  });
}
