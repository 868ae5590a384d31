import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KNIGHT, MAZE, at, openBoard, scatteredBoard } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

export function updateSuite(service: Service) {
  describe("updateBoard", () => {
    it("raises the version, clears the result, and solves again", async () => {
      const { id, createdAt } = await service.solve({ grid: MAZE, name: "maze", maxSteps: 9 }, "id createdAt");
      const got = await service.update(
        { id, removeWalls: [at(0, 1)] },
        "version createdAt state steps cost path { x } name maxSteps settled { version steps rows }",
      );
      assert.deepEqual(got, {
        ...{ version: 2, createdAt, state: "PENDING", steps: null, cost: null, path: [], name: "maze", maxSteps: 9 },
        settled: { version: 2, steps: 3, rows: ["0000", "0100", "0000", "0000"] },
      });
    });

    it("clears name and bounds with null, and leaves other fields as they are", async () => {
      const { id } = await service.create({ ...KNIGHT, name: "n", maxSteps: 1, maxCost: 1 });
      const nulls = { name: null, maxSteps: null, maxCost: null, size: null, movement: null, start: null };
      assert.deepEqual(
        await service.update({ id, ...nulls }, "name maxSteps maxCost size movement settled { steps }"),
        {
          ...{ name: null, maxSteps: null, maxCost: null, size: 8, movement: "KNIGHT" },
          settled: { steps: 6 },
        },
      );
    });

    it("paints terrain and changes movement on a board whose squares and targets are stored apart", async () => {
      const targets = Array.from({ length: 200 }, (_, x) => at(x, 199));
      const { grid } = scatteredBoard(200, 199, 10);
      const { id } = await service.create({ grid: `${grid}\n${"0".repeat(200)}`, start: at(0, 0), targets });
      await service.update({
        id,
        movement: "OCTILE",
        legend: [{ symbol: "~", cost: 3 }],
        paint: [{ ...at(1, 0), symbol: "~" }],
      });
      const got = await service.read(id, "rows targets { x y } corners");
      assert.equal(got.rows.slice(0, -1).join("\n"), `0~${grid.slice(2)}`);
      assert.deepEqual([got.targets, got.corners], [targets, "BOTH_OPEN"]);
    });

    it("keeps every one of many updates made at once", async () => {
      const { id } = await service.create(openBoard(22, 3));
      await Promise.all(Array.from({ length: 20 }, (_, x) => service.update({ id, addWalls: [at(x + 1, 1)] })));
      const { version, rows } = await service.read(id, "version rows");
      assert.deepEqual([version, rows[1]], [21, `0${"1".repeat(20)}0`]);
    });

    it("lets one of several updates with the same expectedVersion through", async () => {
      const { id } = await service.create(KNIGHT);
      const results = await Promise.allSettled(
        [9, 10, 11].map((size) => service.update({ id, size, expectedVersion: 1 })),
      );
      const refused = results.flatMap((result) => (result.status === "rejected" ? result.reason.message : []));
      assert.deepEqual(refused, Array(2).fill(`VERSION_CONFLICT: board ${id} is at version 2, not 1`));
    });

    it("changes nothing when it is refused", async () => {
      const { id } = await service.solve(KNIGHT, "id");
      await assert.rejects(service.update({ id, size: 6, name: "smaller" }), /BAD_USER_INPUT: .*\(7, 7\).*6×6/);
      await assert.rejects(service.update({ id, addWalls: [at(0, 0)] }), /BAD_USER_INPUT: .*wall/);
      assert.deepEqual(await service.read(id, "version name state"), { version: 1, name: null, state: "SOLVED" });
    });
  });
}
