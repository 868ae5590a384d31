import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { MAZE, at } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

export function liveSuite(service: Service) {
  describe("boardChanged", () => {
    it("tells the board as it stands, each update and each solve, and ends with the board", async () => {
      const { id } = await service.solve({ grid: MAZE }, "id");
      const watching = service.subscribe(`subscription { boardChanged(id: ${id}) { version state steps rows } }`);
      await watching.waitFor(() => true);
      await service.update({ id, addWalls: [at(2, 1), at(3, 1)] });
      await watching.waitFor(({ boardChanged }) => boardChanged.state === "UNREACHABLE");
      await service.update({ id, removeWalls: [at(0, 1)] });
      await watching.waitFor(({ boardChanged }) => boardChanged.steps === 3);
      await service.query(`mutation { deleteBoard(id: ${id}) }`);

      assert.equal(await watching.waitForEnd(), "complete");
      assert.deepEqual(
        watching.events.map(
          ({ data: { boardChanged: board } }) => `${board.version} ${board.state} ${board.steps} ${board.rows[1]}`,
        ),
        ["1 SOLVED 7 1100", "2 PENDING null 1111", "2 UNREACHABLE null 1111", "3 PENDING null 0111", "3 SOLVED 3 0111"],
      );
    });

    it("is NOT_FOUND for a board that is not there, and BAD_USER_INPUT for a bad query", async () => {
      const missing = service.subscribe("subscription { boardChanged(id: 999999) { id } }");
      assert.equal((await missing.waitForEnd())[0].extensions.code, "NOT_FOUND");
      for (const text of ["subscription { boardChanged(id: 1) { nothing } }", "subscription {"]) {
        assert.equal((await service.subscribe(text).waitForEnd())[0].extensions.code, "BAD_USER_INPUT");
      }
    });

    it("shares its socket with queries and mutations", async () => {
      const creating = service.subscribe(
        "mutation ($grid: String) { createBoard(board: {grid: $grid}) { settled { steps } } }",
        {
          grid: MAZE,
        },
      );
      await creating.waitForEnd();
      assert.deepEqual(creating.events, [{ data: { createBoard: { settled: { steps: 7 } } } }]);
    });
  });
}
