import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KNIGHT, MAZE, at, openBoard, pairs, readCases, scatteredBoard, serpentine } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const CREATE_ONCE =
  "mutation ($board: NewBoard, $id: String) { createBoard(board: $board, requestId: $id) { id version } }";
const PAGE = `query ($after: String, $state: SolveState) {
  boardConnection(first: 7, after: $after, state: $state) { totalCount nodes { id state } pageInfo { hasNextPage endCursor } }
}`;

export function boardSuite(service: Service) {
  describe("boards", () => {
    for (const { name, board, expect } of readCases()) {
      it(`case: ${name}`, async () => {
        if (expect.error) return assert.rejects(service.create(board), new RegExp(`^Error: ${expect.error}`));
        const got = await service.solve(
          board,
          "state cost path { x y } shortestPaths { totalCount } moveTree { totalCount }",
        );
        assert.deepEqual(
          [got.state, got.cost, got.shortestPaths.totalCount],
          [expect.state, expect.cost, expect.pathCount],
        );
        if (expect.path) assert.deepEqual(pairs(got.path), expect.path);
        if (expect.reachable) assert.equal(got.moveTree.totalCount, expect.reachable);
      });
    }

    it("keeps every field as it was given", async () => {
      const name = `Robert'); DROP TABLE boards;-- "\\ <b> é 🐴`;
      const given = {
        name,
        legend: [{ symbol: "🌊", cost: 2.55 }],
        movement: "CUSTOM",
        offsets: [at(1, 0), at(0, 1), at(-2147483647, 7)],
        start: at(0, 0),
        targets: [at(2, 1), at(2, 0)],
        maxCost: 0.1 + 9.2,
      };
      const { id, createdAt } = await service.create({ ...given, grid: "0🌊0\n100" }, "id createdAt");
      assert.match(createdAt, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
      const fields = `name legend { symbol cost } movement offsets { x y } start { x y } targets { x y } target { x y } maxCost
        version createdAt updatedAt size width height rows corners maxSteps state failure steps cost`;
      assert.deepEqual((await service.read(id, `settled { ${fields} }`)).settled, {
        ...given,
        ...{ version: 1, createdAt, updatedAt: createdAt, size: 3, width: 3, height: 2, rows: ["0🌊0", "100"] },
        ...{ target: at(2, 1), corners: null, maxSteps: null, state: "SOLVED", failure: null, steps: 2, cost: 3.55 },
      });
    });

    it("solves 1×1, where the path is the one square", async () => {
      const got = await service.solve(openBoard(1), "state steps cost rows path { x y } waypoints { x y }");
      assert.deepEqual(got, {
        state: "SOLVED",
        steps: 0,
        cost: 0,
        rows: null,
        path: [at(0, 0)],
        waypoints: [at(0, 0)],
      });
    });

    it("solves 4096×4096, and gives its rows back", async () => {
      const board = scatteredBoard(4096, 4096, 1);
      const got = await service.solve(board, "steps rows");
      assert.equal(got.steps, 8190);
      assert.ok(got.rows.join("\n") === board.grid);
    });

    it("solves an open knight board of size 100000, and refuses only what needs every square", async () => {
      const { id } = await service.create({ size: 100_000, start: at(0, 0), target: at(99_999, 99_999) });
      const { data, errors } = await service.request(`{ board(id: ${id}) {
        settled { steps path(offset: 66666) { x y } } rows validMoves(from: {x: 0, y: 0}) { x y }
        routes(between: [{start: {x: 0, y: 0}, target: {x: 1, y: 1}}]) { steps } text } }`);
      assert.deepEqual(data.board, {
        settled: { steps: 66_666, path: [at(99_999, 99_999)] },
        ...{ rows: null, validMoves: [at(2, 1), at(1, 2)], routes: [{ steps: 4 }], text: null },
      });
      assert.deepEqual(
        errors?.map(({ path, extensions }) => [path?.at(-1), extensions.code]),
        [["text", "LIMIT_EXCEEDED"]],
      );
    });

    it("pages a long path and its waypoints", async () => {
      const got = await service.solve(
        serpentine(300, 5),
        "steps path(offset: 299, first: 3) { x y } past: path(offset: 9999) { x } waypoints(offset: 1, first: 3) { x y }",
      );
      assert.deepEqual(got, {
        steps: 901,
        path: [at(299, 0), at(299, 1), at(299, 2)],
        past: [],
        waypoints: [at(299, 0), at(299, 2), at(0, 2)],
      });
    });

    it("creates a batch in order", async () => {
      const boards = Array.from({ length: 300 }, (_, index) => ({ ...openBoard(index + 1, 1), name: `n${index}` }));
      const { createBoards } = await service.query(
        "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id settled { name steps } } }",
        { boards },
      );
      const firstId = Number(createBoards[0].id);
      assert.deepEqual(
        createBoards,
        boards.map(({ name }, index) => ({ id: String(firstId + index), settled: { name, steps: index } })),
      );
      assert.deepEqual(await service.query("mutation { createBoards(boards: []) { id } }"), { createBoards: [] });
    });

    it("gives each of many requests at once its own board", async () => {
      const widths = Array.from({ length: 60 }, (_, index) => index + 1);
      const got = await Promise.all(widths.map((width) => service.solve(openBoard(width, 1), "width steps")));
      assert.deepEqual(
        got,
        widths.map((width) => ({ width, steps: width - 1 })),
      );
    });

    it("makes one board for a requestId, until that board is deleted", async () => {
      const send = async (board: object) => (await service.query(CREATE_ONCE, { board, id: "order 7" })).createBoard;
      const [first, ...others] = await Promise.all(Array.from({ length: 8 }, () => send(KNIGHT)));
      assert.deepEqual(others, Array(7).fill(first));
      await service.update({ id: first.id, size: 9 });
      assert.deepEqual(await send({ target: KNIGHT.target, start: { y: 0, x: 0 }, size: 8, name: null }), {
        ...first,
        version: 2,
      });
      await assert.rejects(send({ grid: MAZE }), /BAD_USER_INPUT: requestId "order 7" already made board/);
      await service.query(`mutation { deleteBoard(id: ${first.id}) }`);
      assert.ok(Number((await send({ grid: MAZE })).id) > Number(first.id));
    });

    it("deletes several boards, and counts each one that existed once", async () => {
      const [a, b, kept] = await Promise.all([1, 2, 3].map(() => service.create(KNIGHT)));
      const remove = (ids: string[]) => service.query("mutation ($ids: [ID!]!) { deleteBoards(ids: $ids) }", { ids });
      assert.deepEqual(await remove([a.id, b.id, a.id, "999999", "abc"]), { deleteBoards: 2 });
      assert.deepEqual(await remove([]), { deleteBoards: 0 });
      for (const { id } of [a, b]) await assert.rejects(service.read(id, "id"), /NOT_FOUND/);
      assert.deepEqual(await service.read(kept.id, "id"), kept);
    });

    for (const state of [undefined, "UNREACHABLE"]) {
      it(`pages through ${state ?? "all"} boards, oldest first`, async () => {
        const { boards } = await service.query("{ boards { settled { id state } } }");
        const expected = boards
          .map((board: any) => board.settled)
          .filter((board: any) => !state || board.state === state);
        const ids = expected.map(({ id }: any) => Number(id));
        assert.deepEqual(
          ids,
          ids.toSorted((a: number, b: number) => a - b),
        );
        const paged = [];
        for (let after = null, more = true; more;) {
          const { boardConnection: page }: any = await service.query(PAGE, { after, state });
          assert.equal(page.totalCount, expected.length);
          paged.push(...page.nodes);
          ({ endCursor: after, hasNextPage: more } = page.pageInfo);
        }
        assert.ok(paged.length > 1);
        assert.deepEqual(paged, expected);
      });
    }

    it("reads large parts for a list too, through fragments and aliases", async () => {
      const board = scatteredBoard(300, 300, 20);
      const { id, settled } = await service.create(board, "id settled { steps }");
      const { boardConnection } = await service.query(
        `{ boardConnection(first: 1000, state: SOLVED) { all: nodes { id ...ends } } }
         fragment ends on Board { ... on Board { last: path(offset: ${settled.steps}, first: 1) { x y } } }`,
      );
      assert.deepEqual(boardConnection.all.at(-1), { id, last: [board.target] });
    });
  });
}
