import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { at } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

export function keptSymbolSuite(service: Service) {
  describe("kept symbols", () => {
    it("let terrain cost 1 for a while", async () => {
      const { id } = await service.create({ grid: "S~E", legend: [{ symbol: "~", cost: 5 }] });
      const costing = async (cost: number) =>
        (await service.update({ id, legend: [{ symbol: "~", cost }] }, "settled { cost rows legend { keep } }"))
          .settled;
      assert.deepEqual(await costing(1), { cost: 2, rows: ["0~0"], legend: [{ keep: true }] });
      assert.equal((await costing(5)).cost, 6);
    });

    it("let the game guide's door close and open", async () => {
      const { id, legend } = await service.create(
        { grid: "..#..\n..D..\n..#..", legend: [{ symbol: "D", keep: true }], mapOnly: true },
        "id legend { symbol cost keep }",
      );
      assert.deepEqual(legend, [{ symbol: "D", cost: 1, keep: true }]);
      const through = "routes(between: [{start: {x: 0, y: 1}, target: {x: 4, y: 1}}]) { cost }";
      const paint = (symbol: string) => service.update({ id, paint: [{ ...at(2, 1), symbol }] }, `rows ${through}`);
      assert.deepEqual(await paint("1"), { rows: ["00100", "00100", "00100"], routes: [{ cost: null }] });
      assert.deepEqual(await paint("D"), { rows: ["00100", "00D00", "00100"], routes: [{ cost: 4 }] });
    });

    it("are dropped by keep: false, and by wall with a warning", async () => {
      const legend = [..."DG"].map((symbol) => ({ symbol, keep: true }));
      const { id } = await service.create({ grid: "SD0E\n0G00", legend });
      const response: any = await service.request(`mutation {
        updateBoard(board: {id: ${id}, legend: [{symbol: "D", cost: 1, keep: false}, {symbol: "G", wall: true}]}) {
          rows legend { symbol }
        }
      }`);
      assert.deepEqual(response.data.updateBoard, { rows: ["0000", "0100"], legend: [] });
      assert.match(response.extensions.warnings[0].message, /"G".*cannot undo/);
    });
  });
}
