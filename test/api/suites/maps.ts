import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { referenceSearch } from "../../../src/core/search/reference.js";
import { defineBoard } from "../../../src/formats/define.js";
import {
  WITHOUT_MOVINGAI,
  listMaps,
  matchesPublished,
  readMap,
  readScenarios,
  sampleScenarios,
} from "../../support/movingai.js";
import { assertLegalPath } from "../../support/reference.js";
import type { Service } from "../../support/service.js";

export function mapSuite(service: Service) {
  describe("the Moving AI maps", { skip: WITHOUT_MOVINGAI }, () => {
    for (const name of WITHOUT_MOVINGAI ? [] : listMaps()) {
      it(`${name} is stored, solved and routed`, async () => {
        const scenarios = sampleScenarios(readScenarios(name), 5);
        const input = { grid: readMap(name), start: scenarios[4].start, target: scenarios[4].target };
        const { id } = await service.solve(input, "id");
        const { path } = await service.read(id, "path { x y }");
        const board = defineBoard(input);
        assert.equal(assertLegalPath(board, path), referenceSearch(board).cost);

        await service.update({ id, movement: "OCTILE" });
        const { board: octile } = await service.query(
          `query ($between: [RouteEnds!]!) { board(id: ${id}) { routes(between: $between) { cost } } }`,
          { between: scenarios.map(({ start, target }) => ({ start, target })) },
        );
        scenarios.forEach(({ length }, index) => assert.ok(matchesPublished(octile.routes[index].cost, length)));
      });
    }
  });
}
