import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { decodePath } from "../../../src/core/graph/path.js";
import { toNewBoard } from "../../../src/formats/write.js";
import { boards, boardsWithRules, seeded } from "../../support/boards.js";
import { assertLegalPath, keyOf, reachAll, referencePaths, referenceSearch } from "../../support/reference.js";
import { MAZE, at, openBoard, pairs } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

export function answerSuite(service: Service) {
  async function pageThrough(id: string, field: string, first: number, selection: string) {
    const nodes = [];
    for (let after = null, more = true; more;) {
      const text = `query ($after: String) { board(id: ${id}) {
        page: ${field}(first: ${first}, after: $after) { nodes { ${selection} } pageInfo { hasNextPage endCursor } } } }`;
      const { board }: any = await service.query(text, { after });
      nodes.push(...board.page.nodes);
      ({ endCursor: after, hasNextPage: more } = board.page.pageInfo);
    }
    return nodes;
  }

  describe("answers", () => {
    it("agree with brute force on random boards, stored, solved and paged", () =>
      fc.assert(
        fc.asyncProperty(fc.oneof(boards({ maxSide: 5 }), boardsWithRules({ maxSide: 5 })), async (board) => {
          // The generator also makes an offset that is one past the range of the input.
          fc.pre(board.offsets.every(({ x, y }) => Math.min(x, y) > -(2 ** 31)));
          const got = await service.solve(toNewBoard(board), "id state cost path { x y } shortestPaths { totalCount }");

          const expected = referenceSearch(board);
          assert.equal(got.state, expected.state);
          if (expected.cost !== null) assert.equal(assertLegalPath(board, got.path), expected.cost);
          const paths = referencePaths(board).map((moves) => decodePath(board, board.start, Uint32Array.from(moves)));
          assert.equal(got.shortestPaths.totalCount, String(paths.length));
          assert.deepEqual(await pageThrough(got.id, "shortestPaths", 4, "x y"), paths);
          const tree = await pageThrough(got.id, "moveTree", 9, "point { x y }");
          assert.deepEqual(tree.map(({ point }) => keyOf(point)).sort(), [...reachAll(board).keys()].sort());
        }),
        seeded(60),
      ));

    it("page through shortest paths that take a link", async () => {
      const links = [{ from: at(2, 1), to: at(4, 0), cost: 3 }];
      const { id, shortestPaths } = await service.create(
        { grid: "S001000\n000100E", links },
        "id shortestPaths { nodes { x y } }",
      );
      assert.equal(shortestPaths.nodes.length, 9);
      assert.deepEqual(await pageThrough(id, "shortestPaths", 2, "x y"), shortestPaths.nodes);
    });

    it("show where a bounded search had got to", async () => {
      const got = await service.create(
        { grid: MAZE, maxSteps: 3 },
        `pathsInProgress { x y } closestPath { x y } straightestPath { x y } searchSteps { step frontier paths offBoard blocked visited }
         moveTree(maxSteps: 1) { totalCount nodes { point { x y } parent { x y } steps cost } } settled { state }`,
      );
      assert.equal(
        JSON.stringify(got.pathsInProgress.map(pairs)),
        "[[[0,0],[1,0],[2,0],[3,0]],[[0,0],[1,0],[2,0],[2,1]]]",
      );
      assert.deepEqual(got.closestPath.at(-1), at(2, 1));
      assert.deepEqual([got.straightestPath, got.settled.state], [[], "TOO_FAR"]);
      assert.deepEqual(got.searchSteps.at(-1), {
        step: 3,
        frontier: 2,
        paths: "2",
        offBoard: 1,
        blocked: 0,
        visited: 1,
      });
      assert.deepEqual(got.moveTree.nodes, [
        { point: at(0, 0), parent: null, steps: 0, cost: 0 },
        { point: at(1, 0), parent: at(0, 0), steps: 1, cost: 1 },
      ]);
    });

    it("route many pairs, each with its own state", async () => {
      const { id } = await service.create({ grid: "S00E10", maxSteps: 2 });
      const between = [
        [1, 3],
        [0, 3],
        [5, 0],
      ].map(([from, to]) => ({ start: at(from, 0), target: at(to, 0) }));
      const { board } = await service.query(
        `query ($between: [RouteEnds!]!) { board(id: ${id}) { routes(between: $between) { state steps cost path { x } waypoints { x } } } }`,
        { between },
      );
      const none = { steps: null, cost: null, path: [], waypoints: [] };
      assert.deepEqual(board.routes, [
        { state: "SOLVED", steps: 2, cost: 2, path: [{ x: 1 }, { x: 2 }, { x: 3 }], waypoints: [{ x: 1 }, { x: 3 }] },
        { state: "TOO_FAR", ...none },
        { state: "UNREACHABLE", ...none },
      ]);
    });

    it("come whole and in order when they are long enough to be sent in parts", async () => {
      const { moveTree } = await service.create(
        openBoard(20_000, 1),
        "moveTree(first: 20000) { nodes { point { x } steps } }",
      );
      assert.deepEqual(
        moveTree.nodes,
        Array.from({ length: 20_000 }, (_, x) => ({ point: { x }, steps: x })),
      );
    });

    for (const field of ["shortestPaths", "moveTree"]) {
      it(`refuse a ${field} cursor from another version or another board`, async () => {
        const selection = `id page: ${field}(first: 1) { pageInfo { endCursor } }`;
        const [{ id, page }, other] = [
          await service.create({ grid: MAZE }, selection),
          await service.create({ grid: MAZE }),
        ];
        const next = `${field}(after: "${page.pageInfo.endCursor}") { pageInfo { hasNextPage } }`;
        await service.read(id, next);
        await assert.rejects(service.read(other.id, next), /BAD_USER_INPUT: after is not a cursor/);
        await service.update({ id, name: "renamed" });
        await assert.rejects(service.read(id, next), /BAD_USER_INPUT: .*version 1.*version 2/);
      });
    }

    it("draw a board as SVG and PNG, with its name as text", async () => {
      const { id } = await service.create({ grid: MAZE, name: "<script>alert(1)</script>" });
      const svg = await fetch(`${service.url}/boards/${id}.svg`);
      assert.match(svg.headers.get("content-type") ?? "", /^image\/svg\+xml/);
      const text = await svg.text();
      assert.match(text, /alert\(1\)/);
      assert.doesNotMatch(text, /<script/);
      const png = await fetch(`${service.url}/boards/${id}.png`);
      assert.equal(Buffer.from(await png.arrayBuffer()).toString("latin1", 1, 4), "PNG");
      assert.equal((await fetch(`${service.url}/boards/999999.svg`)).status, 404);
    });
  });
}
