import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { KNIGHT } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
const UPDATE = "mutation ($board: UpdateBoard!) { updateBoard(board: $board) { id } }";
const DELETE = "mutation ($where: BoardFilter!) { deleteBoardsWhere(where: $where) }";
const FIND = "query ($where: BoardFilter) { boardConnection(where: $where) { totalCount nodes { id } } }";

export function labelSuite(service: Service) {
  async function find(where: object) {
    const { nodes, totalCount } = (await service.query(FIND, { where })).boardConnection;
    assert.equal(totalCount, nodes.length);
    return nodes.map(({ id }) => id);
  }
  const create = async (...labels: string[]) => (await service.create({ ...KNIGHT, labels })).id;

  describe("labels", () => {
    it("find the boards that have all of them, exactly", async () => {
      const [one, ten, both] = [await create("user:1"), await create("user:10"), await create("draft", "user:1")];
      await create("USER:1", "draft");
      assert.deepEqual(await find({ labels: ["user:1"] }), [one, both]);
      assert.deepEqual(await find({ labels: ["user:1", "draft"] }), [both]);
      assert.deepEqual(await find({ ids: [both, "999999", "x", ten, ten], labels: [] }), [ten, both]);
      assert.deepEqual(await find({ ids: [] }), []);
    });

    it("are replaced by an update that has them, and kept by one that has none or null", async () => {
      const id = await create("before", "both");
      const update = async (change: object) => (await service.update({ id, ...change }, "labels")).labels;
      assert.deepEqual(await update({ name: "kept" }), ["before", "both"]);
      assert.deepEqual(await update({ labels: null }), ["before", "both"]);
      assert.deepEqual(await update({ labels: ["both", "after"] }), ["both", "after"]);
      assert.deepEqual([await find({ labels: ["before"] }), await find({ labels: ["after", "both"] })], [[], [id]]);
      assert.deepEqual([await update({ labels: [] }), await find({ labels: ["both"] })], [[], []]);
    });

    it("stay text, up to 32 of 200 characters", async () => {
      const odd = ["'; DROP TABLE boards; --", '{"a",b\\}', "NULL", "", " ", "%", "a\nb", "<b>", "twice", "twice"];
      const labels = [
        ...odd,
        ...Array.from({ length: 22 }, (_, index) => String.fromCodePoint(0x1f600 + index).repeat(200)),
      ];
      const { id, ...created } = await service.create({ ...KNIGHT, labels }, "id labels");
      const updated = await service.update({ id, name: "long" }, "labels settled { labels }");
      assert.deepEqual([created, updated], [{ labels }, { labels, settled: { labels } }]);
      await service.update({ id, labels: labels.toReversed() });
      assert.deepEqual(await service.read(id, "labels"), { labels: labels.toReversed() });
      for (const label of labels) assert.deepEqual(await find({ labels: [label] }), [id], label);
    });

    it("are refused if they are too many or too long, as is a bad time, and nothing is stored", async () => {
      const id = await create("refusals");
      const cases: [object, RegExp][] = [
        [{ labels: Array(33).fill("refusals") }, /labels has 33 labels, and a board may have at most 32/],
        [{ labels: ["refusals", "x".repeat(201)] }, /labels\[1\] is "x+…", and may have at most 200 characters/],
        [{ labels: ["refusals", "\0"] }, /labels\[1\] .* NUL/],
        [{ expiresAt: "2020-01-01T00:00:00Z" }, /expiresAt is 2020-01-01T00:00:00.000Z, and must be in the future/],
        ...["tomorrow", "12", "2999-01-01", "2999-01-01T00:00:00", 4e12, ["2999-01-01T00:00:00Z"]].map(
          (expiresAt): [object, RegExp] => [{ expiresAt }, /must be a date and a time with Z or an offset/],
        ),
        ...["2999-02-30T00:00:00Z", "2999-13-01T00:00:00Z", "2999-01-01T25:00:00Z", "9999-12-31T23:00:00-05:00"].map(
          (expiresAt): [object, RegExp] => [{ expiresAt }, /there is no such time/],
        ),
      ];
      for (const [bad, message] of cases) {
        const board = { ...KNIGHT, labels: ["refusals"], ...bad };
        for (const refusal of [
          await service.refusal(CREATE, { board }),
          await service.refusal(UPDATE, { board: { id, ...bad } }),
          await service.refusal("mutation ($board: NewBoard!) { createBoards(boards: [$board, $board]) { id } }", {
            board,
          }),
        ]) {
          assert.match(refusal, /^BAD_USER_INPUT/);
          assert.match(refusal, message);
        }
      }
      assert.match(
        await service.refusal('{ boardConnection(where: { updatedAfter: "May" }) { totalCount } }'),
        /^BAD_USER_INPUT.*"May"/,
      );
      assert.match(await service.refusal(FIND, { where: { labels: ["\0"] } }), /^BAD_USER_INPUT: where.labels\[0\]/);
      assert.deepEqual(
        [await find({ labels: ["refusals"] }), await service.read(id, "version")],
        [[id], { version: 1 }],
      );
    });
  });

  describe("the filter by time", () => {
    it("leaves out a board that was updated at that very time", async () => {
      const first = await service.create(KNIGHT, "id updatedAt");
      await sleep(3);
      const second = await service.create(KNIGHT, "id updatedAt");
      await sleep(3);
      assert.deepEqual(await find({ updatedAfter: first.updatedAt }), [second.id]);
      const ids = [first.id, second.id];
      assert.deepEqual(await find({ ids, updatedBefore: second.updatedAt }), [first.id]);
      await service.update({ id: first.id, name: "later" });
      assert.deepEqual(await find({ updatedAfter: first.updatedAt, updatedBefore: "2999-01-01T02:00+02:00" }), ids);
    });
  });

  describe("deleteBoardsWhere", () => {
    it("deletes the matches, and ends their subscriptions", async () => {
      const [first, , kept] = [await create("old"), await create("old", "other"), await create("other")];
      const watching = service.subscribe(`subscription { boardChanged(id: ${first}) { id } }`);
      await watching.waitFor(() => true);
      assert.deepEqual(await service.query(DELETE, { where: { labels: ["old"] } }), { deleteBoardsWhere: 2 });
      assert.deepEqual([await watching.waitForEnd(), await find({ labels: ["other"] })], ["complete", [kept]]);
    });

    it("refuses a filter with no condition, and deletes nothing for no ids", async () => {
      const id = await create("safe");
      for (const where of [{}, { labels: [] }, { ids: null, labels: null, updatedBefore: null }]) {
        assert.match(await service.refusal(DELETE, { where }), /^BAD_USER_INPUT: where has no condition/);
      }
      for (const ids of [[], ["x"]])
        assert.deepEqual(await service.query(DELETE, { where: { ids } }), { deleteBoardsWhere: 0 });
      assert.deepEqual(await find({ labels: ["safe"] }), [id]);
    });
  });
}
