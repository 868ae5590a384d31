import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { KNIGHT, MAZE } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

export const CREATE_BATCH = `mutation ($boards: [NewBoard!]!, $requestId: String) {
  createBoards(boards: $boards, requestId: $requestId) { id name } }`;
const CREATE =
  "mutation ($board: NewBoard, $requestId: String) { createBoard(board: $board, requestId: $requestId) { id } }";

export function batchSuite(service: Service) {
  function batch(requestId: string, count = 3) {
    const boards = Array.from({ length: count }, (_, index) => ({ grid: MAZE, name: `${index}`, labels: [requestId] }));
    const text = `{ boardConnection(where: { labels: ${JSON.stringify(requestId)} }) { totalCount } }`;
    return {
      variables: { boards, requestId },
      send: async () => (await service.query(CREATE_BATCH, { boards, requestId })).createBoards,
      count: async () => (await service.query(text)).boardConnection.totalCount,
    };
  }
  const remove = (boards: { id: string }[]) =>
    service.query(`mutation { deleteBoards(ids: [${boards.map(({ id }) => id).join()}]) }`);

  describe("a batch with a requestId", () => {
    for (const count of [0, 1, 40]) {
      it(`is stored once, also when it arrives many times at once, with ${count} boards`, async () => {
        const { send, variables, ...stored } = batch(`at once ${count}`, count);
        const replies = [...(await Promise.all(Array.from({ length: 8 }, send))), await send()];
        assert.deepEqual(replies, Array(9).fill(replies[0]));
        assert.deepEqual(
          replies[0].map(({ name }) => name),
          variables.boards.map(({ name }) => name),
        );
        assert.equal(await stored.count(), count);
      });
    }

    it("returns its boards as they are now", async () => {
      const { send } = batch("renamed");
      const [first, second, third] = await send();
      await service.update({ id: first.id, name: "new" });
      assert.deepEqual(await send(), [{ ...first, name: "new" }, second, third]);
    });

    it("is refused with other input, and shares its ids with createBoard", async () => {
      const { send, variables, count } = batch("other input");
      const { boards, requestId } = variables;
      await remove((await send()).slice(0, 1));
      const OTHER_INPUT = /^BAD_USER_INPUT: requestId ".*" already made board \d+, from other input/;
      const relabelled = boards.map((board) => ({ ...board, labels: [requestId, "more"] }));
      for (const other of [boards.toReversed(), boards.slice(1), relabelled, []]) {
        assert.match(await service.refusal(CREATE_BATCH, { boards: other, requestId }), OTHER_INPUT);
      }
      assert.match(await service.refusal(CREATE, { board: boards[0], requestId }), OTHER_INPUT);
      await service.query(CREATE, { board: KNIGHT, requestId: "single" });
      assert.match(await service.refusal(CREATE_BATCH, { boards: [KNIGHT], requestId: "single" }), OTHER_INPUT);
      assert.equal(await count(), 2);
    });

    for (const index of [0, 2]) {
      it(`says that board ${index} was deleted, and is forgotten once all are`, async () => {
        const { send, variables, count } = batch(`deleted ${index}`);
        const stored = await send();
        await remove([stored[index]]);
        assert.match(
          await service.refusal(CREATE_BATCH, variables),
          /^NOT_FOUND: .* 3 boards, and 1 of them has since been deleted/,
        );
        assert.equal(await count(), 2);
        await remove(stored);
        assert.ok(Number((await send())[0].id) > Number(stored[2].id));
        assert.equal(await count(), 3);
      });
    }

    it("leaves its id free if it is refused", async () => {
      const { send, variables } = batch("refused");
      assert.match(
        await service.refusal(CREATE_BATCH, { ...variables, boards: [KNIGHT, { size: 0 }] }),
        /^BAD_USER_INPUT: boards\[1\]/,
      );
      assert.equal((await send()).length, 3);
    });
  });
}
