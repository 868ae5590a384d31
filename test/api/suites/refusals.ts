import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KNIGHT, MAZE, at } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const BAD_BOARDS: [string, object, RegExp][] = [
  ["no start", { size: 3, target: at(1, 1) }, /start/],
  ["no target", { grid: "S0\n00" }, /target/],
  ["an end off the board", { ...KNIGHT, target: at(9, 2) }, /target \(9, 2\) is outside the 8×8 board/],
  ["an end on a wall", { grid: MAZE, start: at(0, 1) }, /start \(0, 1\).*wall/],
  ["ragged rows", { grid: "S00\n00\n00E" }, /line 2/],
  ["two starts", { grid: "S0\nSE" }, /start/],
  ["two shapes", { size: 4, grid: MAZE }, /size.*grid/],
  ["a size of 0", { ...KNIGHT, size: 0 }, /size/],
  ["corners with a knight", { ...KNIGHT, corners: "IGNORE" }, /corners/],
  ["offsets without CUSTOM", { ...KNIGHT, offsets: [at(1, 0)] }, /offsets/],
  ["a cost out of range", { grid: MAZE, legend: [{ symbol: "~", cost: 0 }] }, /cost/],
  ["NUL in a name", { ...KNIGHT, name: "a\0b" }, /name/],
  ["a lone surrogate in a name", { ...KNIGHT, name: "a\ud800" }, /name/],
  ["a lone surrogate as a symbol", { grid: MAZE, legend: [{ symbol: "\ud800", cost: 2 }] }, /symbol/],
  ["a size past 32 bits", { ...KNIGHT, size: 2 ** 31 }, /32-bit/],
];

const BAD_FIELDS = [
  "path(first: -1) { x }",
  "waypoints(offset: -1) { x }",
  "settled(timeoutMs: -1) { id }",
  "settled(timeoutMs: 60001) { id }",
  "shortestPaths(first: -1) { totalCount }",
  'shortestPaths(after: "made up") { nodes { x } }',
  'shortestPaths(after: "") { nodes { x } }',
  "pathsInProgress(first: -1) { x }",
  "moveTree(first: -1) { totalCount }",
  "moveTree(maxSteps: -1) { totalCount }",
  'moveTree(after: "bW92ZVRyZWUvLy8tMQ") { totalCount }',
  "validMoves(from: {x: -1, y: 0}) { x }",
  "routes(between: [{start: {x: 0, y: 0}, target: {x: 99, y: 0}}]) { steps }",
  "noSuchField",
];

export function refusalSuite(service: Service) {
  const count = async () => (await service.query("{ boardConnection { totalCount } }")).boardConnection.totalCount;

  describe("bad input", () => {
    for (const [what, board, cause] of BAD_BOARDS) {
      it(`${what} is refused, and stores nothing`, async () => {
        const before = await count();
        const message = await service.refusal("mutation ($board: NewBoard) { createBoard(board: $board) { id } }", {
          board,
        });
        assert.match(message, /^BAD_USER_INPUT/);
        assert.match(message, cause);
        assert.equal(await count(), before);
      });
    }

    it("an unknown symbol is placed, for people and for programs, also from a thread", async () => {
      for (const width of [4, 400]) {
        const grid = `S${"0".repeat(width - 1)}\n00?${"0".repeat(width - 3)}\nE${"0".repeat(width - 1)}`;
        const { errors } = await service.request(
          "mutation ($grid: String) { createBoard(board: {grid: $grid}) { id } }",
          { grid },
        );
        assert.deepEqual(errors?.[0].extensions, { code: "BAD_USER_INPUT", field: "grid", line: 2, column: 3 });
        assert.match(errors[0].message, /"\?"/);
      }
    });

    it("one bad board fails its whole batch, and is named by its place", async () => {
      const before = await count();
      const boards = [KNIGHT, KNIGHT, { ...KNIGHT, size: 2 }];
      const message = await service.refusal(
        "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id } }",
        { boards },
      );
      assert.match(message, /^BAD_USER_INPUT: boards\[2\]: target \(7, 7\)/);
      assert.equal(await count(), before);
    });

    it("createBoard takes exactly one of board and input, and a requestId that is text", async () => {
      const text =
        "mutation ($a: NewBoard, $b: NewBoard, $id: String) { createBoard(board: $a, input: $b, requestId: $id) { id } }";
      const ids = ["", "\0", "\udc00", "x".repeat(5000)];
      for (const variables of [{}, { a: KNIGHT, b: KNIGHT }, ...ids.map((id) => ({ a: KNIGHT, id }))]) {
        assert.match(await service.refusal(text, variables), /^BAD_USER_INPUT/);
      }
    });

    it("an id that no board has, or could have, is NOT_FOUND", async () => {
      for (const id of [
        "999999",
        "0",
        "-1",
        "9223372036854775808",
        "1".repeat(99),
        "abc",
        "1; --",
        "\0",
        "\ud800",
        "",
        "1.0",
      ]) {
        await assert.rejects(service.read(id, "id"), /NOT_FOUND/);
        await assert.rejects(service.update({ id, size: 9 }), /NOT_FOUND/);
        assert.deepEqual(await service.query("mutation ($id: ID!) { deleteBoard(id: $id) }", { id }), {
          deleteBoard: false,
        });
      }
    });

    it("an odd argument is BAD_USER_INPUT", async () => {
      const { id } = await service.solve({ grid: MAZE }, "id");
      const queries = [
        ...BAD_FIELDS.map((field) => `{ board(id: ${id}) { ${field} } }`),
        "{ boardConnection(first: -1) { totalCount } }",
        '{ boardConnection(after: "7") { totalCount } }',
        `subscription { boardChanged(id: ${id}) { id } }`,
        "{ board(",
      ];
      for (const query of queries) assert.match(await service.refusal(query), /^BAD_USER_INPUT/, query);
    });

    it("a refused field leaves a mutation's id in the answer", async () => {
      const { data, errors } = await service.request(
        "mutation ($board: NewBoard) { createBoard(board: $board) { id validMoves(from: {x: 50, y: 0}) { x } text } }",
        { board: { grid: MAZE } },
      );
      assert.match(data.createBoard.id, /^\d+$/);
      assert.match(data.createBoard.text, /S/);
      assert.deepEqual([data.createBoard.validMoves, errors?.length], [null, 1]);
    });
  });
}
