import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { Service } from "../../support/service.js";

const CASES = JSON.parse(readFileSync(new URL("../../cases/written.json", import.meta.url), "utf8"));
const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board, waitMs: 60000) { id width height cost } }";
const UPDATE = "mutation ($board: UpdateBoard!) { updateBoard(board: $board) { rows } }";
const LAST_ROW_EMPTY = "S,1,E\n,1,\n,,";

const warningsOf = (response: any): { message: string; line: number }[] => response.extensions?.warnings ?? [];
const linesOf = (response: any) => warningsOf(response).map(({ line }) => line);

export function gridSuite(service: Service) {
  describe("grids as people write them", () => {
    for (const { name, board, expect } of CASES) {
      it(`case: ${name}`, async () => {
        const response = await service.request(CREATE, { board });
        if (expect.error) {
          assert.equal(response.errors[0].extensions.code, expect.error);
          return assert.match(response.errors[0].message, new RegExp(expect.messageHas));
        }
        const { width, height, cost } = response.data.createBoard;
        assert.deepEqual([width, height, cost], [expect.width, expect.height, expect.cost]);
        if (expect.warningLine) assert.ok(linesOf(response).includes(expect.warningLine));
      });
    }

    it("give an update's options to its own grid only", async () => {
      const { id } = await service.create({ grid: "S0E" });
      const update = (change: object) => service.request(UPDATE, { board: { id, ...change } });
      const stated = await update({ grid: LAST_ROW_EMPTY, format: "CSV" });
      assert.deepEqual([stated.data.updateBoard.rows, linesOf(stated)], [["010", "010", "000"], []]);
      const guessed = await update({ grid: LAST_ROW_EMPTY });
      assert.deepEqual([guessed.data.updateBoard.rows, linesOf(guessed)], [["010", "010"], [3]]);
      assert.deepEqual((await update({ grid: "S,1,0,E", numbersAreCosts: true })).data.updateBoard.rows, ["0010"]);
      assert.deepEqual((await update({ grid: "S0?E", unlisted: "WALL" })).data.updateBoard.rows, ["0110"]);
    });

    it("name the board that a warning is about, also when a thread reads it and the batch is refused", async () => {
      const wide = `S,${"0,".repeat(200)}E\n${",".repeat(201)}`;
      const boards = [{ grid: "S0E" }, { grid: LAST_ROW_EMPTY }, { grid: wide }, { grid: "S00" }];
      const response = await service.request(
        "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id } }",
        { boards },
      );
      assert.match(response.errors[0].message, /^boards\[3\]: .*no target/);
      assert.deepEqual(
        warningsOf(response).map(({ message }) => message.slice(0, 18)),
        ["boards[1]: line 3:", "boards[2]: line 2:"],
      );
    });
  });
}
