import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { needs } from "../../test/support/programs.js";
import { KNIGHT, seededRandom } from "../../test/support/samples.js";
import { startPostgres, type Postgres } from "../../test/support/servers.js";
import { packBoard } from "../compute/packing.js";
import { defineBoard } from "../formats/define.js";
import type { Database } from "./database.js";
import { deleteBoards } from "./delete.js";
import { removeExpired } from "./expiry.js";
import type { BoardFilter } from "./filter.js";
import { insertFromJson, toJsonRow } from "./insert.js";
import { countBoards, listBoards } from "./list.js";
import { openPostgres } from "./postgres.js";

const board = packBoard(defineBoard(KNIGHT));
const random = seededRandom(24);
const pick = <T>(list: T[]) => list[random(list.length)];
const LABELS = ["a", "A", "a ", "user:1", "user:10", "NULL", '{"x",\\}', "😀", ""];
const time = () => new Date(Date.UTC(2020, 0, 1) + random(40));

/** The ids fall on both sides of the edges of blocks, with gaps of one block and of millions. */
function makeRows() {
  let id = 0;
  return Array.from({ length: 600 }, () => ({
    id: String((id += pick([1, 1, 1, 1, 1, 1, 8192 - (id % 8192), 8191, 20_000, 2 ** 35]))),
    owner: pick(["ada", "ada", "bob"]),
    state: pick(["PENDING", "SOLVED"]),
    name: pick(["maze", "map", null]),
    labels: pick([null, Array.from({ length: 1 + random(5) }, () => pick(LABELS))]),
    updatedAt: time(),
    expiresAt: pick([null, null, new Date(0), new Date(1e13)]),
  }));
}

describe("filters", needs("postgres"), () => {
  let postgres: Postgres;
  let database: Database;
  let rows = makeRows();
  before(async () => {
    postgres = await startPostgres();
    database = await openPostgres({ url: await postgres.createDatabase(), connections: 2, timeoutMs: null });
    await insert(rows);
  });
  after(() => database?.close().finally(postgres.stop));

  async function insert(added: typeof rows) {
    const json = added.map((row) => toJsonRow({ ...board, name: row.name }, row));
    const fields = new Set(json.flatMap(Object.keys));
    await database.source.query(insertFromJson("boards", [...fields]), [JSON.stringify(json)]);
  }

  function makeFilter() {
    const sometimes = <T>(chance: number, value: T) => (random(chance) === 0 ? value : undefined);
    return {
      owner: pick(["ada", "bob"]),
      state: sometimes(4, "SOLVED"),
      search: sometimes(6, "aze"),
      ids: sometimes(
        5,
        Array.from({ length: random(200) }, () => pick([pick(rows).id, "3"])),
      ),
      labels: sometimes(
        3,
        Array.from({ length: 1 + random(2) }, () => pick(LABELS)),
      ),
      updatedAfter: sometimes(2, time()),
      updatedBefore: sometimes(2, time()),
    } as BoardFilter;
  }

  const expected = ({ owner, state, search, ids, labels = [], updatedAfter, updatedBefore }: BoardFilter) =>
    rows
      .filter((row) => row.owner === owner && row.expiresAt?.getTime() !== 0 && (!state || row.state === state))
      .filter((row) => (!search || row.name?.includes(search)) && (!ids || ids.includes(row.id)))
      .filter((row) => labels.every((label) => row.labels?.includes(label)))
      .filter(
        ({ updatedAt }) =>
          !(updatedAfter && updatedAt <= updatedAfter) && !(updatedBefore && updatedAt >= updatedBefore),
      )
      .map(({ id }) => id);

  it("list and count what a plain test of every board does, in pages and in both orders", async () => {
    let matches = 0;
    for (let trial = 0; trial < 300; trial++) {
      const [filter, order, limit] = [makeFilter(), pick(["OLDEST", "NEWEST"] as const as any), 5 + random(60)];
      const ids: string[] = [];
      for (let page; page?.length !== 0; ids.push(...page.map(({ id }) => id))) {
        page = await listBoards(database.source, filter, ids.at(-1), limit, order as any);
      }
      assert.deepEqual(order === "OLDEST" ? ids : ids.reverse(), expected(filter), JSON.stringify([filter, order]));
      assert.equal(await countBoards(database.source, filter), ids.length);
      matches += ids.length;
    }
    assert.ok(matches > 5000, `only ${matches} boards matched`);
  });

  it("delete the oldest matches, up to the limit", async () => {
    for (let trial = 0; trial < 60; trial++) {
      const filter = makeFilter();
      const oldest = expected(filter).slice(0, 4);
      assert.deepEqual((await deleteBoards(database.source, filter, 4)).sort(), oldest.sort());
      rows = rows.filter(({ id }) => !oldest.includes(id));
    }
  });

  it("do not delete a board that stopped matching while the deletion waited for it", async () => {
    const filter = { owner: "ada", labels: ["A"] };
    const [id] = expected(filter);
    const { deleting } = await database.source.transaction(async (manager) => {
      await manager.query("UPDATE boards SET labels = '{kept}' WHERE id = $1", [id]);
      const deleting = deleteBoards(database.source, filter, 1);
      while ((await manager.query("SELECT FROM pg_locks WHERE NOT granted")).length === 0);
      return { deleting };
    });
    assert.deepEqual(await deleting, []);
    rows.find((row) => row.id === id).labels = ["kept"];
  });

  it("give the same answers when a label and a time each leave too many candidates", async () => {
    const added = { owner: "cy", state: "SOLVED", labels: ["many"], updatedAt: new Date(5) };
    const ids = Array.from({ length: 10_100 }, (_, index) => String(2 ** 50 + index));
    const many = ids.map((id, index) => ({ ...added, id, name: index % 5000 ? null : "maze", expiresAt: null }));
    await insert(many);
    rows.push(...many);
    const filter = { owner: "cy", labels: ["many"], updatedAfter: new Date(4) };
    const found = await listBoards(database.source, { ...filter, search: "maze" }, undefined, 2, "NEWEST");
    assert.deepEqual(
      found.map(({ id }) => id),
      [ids[10_000], ids[5000]],
    );
    assert.equal(await countBoards(database.source, filter), ids.length);
  });

  it("delete fewer boards at once if they have very many labels", async () => {
    const labels = Array(32).fill("x");
    const row = { owner: "dee", state: "SOLVED", name: null, labels, updatedAt: new Date(5), expiresAt: null };
    await insert(Array.from({ length: 3200 }, (_, index) => ({ ...row, id: String(2 ** 51 + index) })));
    const remove = async () => (await deleteBoards(database.source, { owner: "dee", labels: ["x"] }, 10_000)).length;
    const first = await remove();
    assert.ok(first > 3000 && first <= 3125, `${first} were deleted`);
    assert.deepEqual([await remove(), await remove()], [3200 - first, 0]);
  });

  it("leave exactly the labels of the remaining boards in the index, once the expired ones are removed", async () => {
    await removeExpired(database.source);
    const live = rows.filter(({ expiresAt }) => expiresAt?.getTime() !== 0);
    const stored = await database.source.query("SELECT id FROM boards ORDER BY id");
    assert.deepEqual(
      stored,
      live.map(({ id }) => ({ id })),
    );
    const indexed = await database.source.query(`SELECT "boardId" || '/' || label AS entry FROM board_labels`);
    assert.deepEqual(
      new Set(indexed.map(({ entry }) => entry)),
      new Set(live.flatMap(({ id, labels }) => labels?.map((label) => `${id}/${label}`) ?? [])),
    );
  });
});
