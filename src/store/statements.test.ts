import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { eventually } from "../../test/support/processes.js";
import { needs } from "../../test/support/programs.js";
import { KNIGHT } from "../../test/support/samples.js";
import { startPostgres, type Postgres } from "../../test/support/servers.js";
import { packBoard } from "../compute/packing.js";
import { defineBoard } from "../formats/define.js";
import { openChangeFeed } from "./changes.js";
import type { Database } from "./database.js";
import { deleteBoards } from "./delete.js";
import { createInserter } from "./insert.js";
import { countBoards, listBoards } from "./list.js";
import { openPostgres } from "./postgres.js";

const board = packBoard(defineBoard(KNIGHT));

describe("the store's statements", needs("postgres"), () => {
  let postgres: Postgres;
  let database: Database;
  before(async () => {
    postgres = await startPostgres();
    database = await openPostgres({ url: await postgres.createDatabase(), connections: 2, timeoutMs: null });
  });
  after(() => database?.close().finally(postgres.stop));

  async function insert(owner: string, names: (string | null)[]) {
    const stored = await createInserter(database.source)({ owner, boards: names.map((name) => ({ ...board, name })) });
    return stored.map(({ id }) => id);
  }

  it("search names as plain text in any letter case, under the C locale", async () => {
    const long = "Ж".repeat(1000);
    const names = ["Große Höhle", "ΟΔΟΣ", "100% a_b", "1000 axb", "a.*\\d[", "İzmir 😀", long, null];
    await insert("search", names);
    await insert("someone else", names);
    for (const [search, found] of [
      ["HÖHLE", [names[0]]],
      ["GROẞE", [names[0]]],
      ["οδος", [names[1]]],
      ["0%", [names[2]]],
      ["A_B", [names[2]]],
      [".*\\D[", [names[4]]],
      ["izmir 😀", [names[5]]],
      [long.toLowerCase(), [long]],
      ["", names],
      ...["\0", "\ud83d", "'; --", "ж".repeat(2000), "x".repeat(100_000)].map((text) => [text, []]),
    ] as [string, string[]][]) {
      const filter = { owner: "search", search };
      const listed = await listBoards(database.source, filter, undefined, 10);
      assert.deepEqual(
        listed.map(({ name }) => name),
        found,
      );
      assert.equal(await countBoards(database.source, filter), found.length);
    }
  });

  it("list boards of all states in either order, from any place", async () => {
    const ids = await insert("order", Array(5).fill(null));
    await database.source.query("UPDATE boards SET state = 'SOLVED' WHERE id = ANY ($1)", [[ids[1], ids[3]]]);
    const list = async (after: string | undefined, order: "OLDEST" | "NEWEST") =>
      (await listBoards(database.source, { owner: "order" }, after, 3, order)).map(({ id }) => ids.indexOf(id));
    assert.deepEqual(await list(undefined, "OLDEST"), [0, 1, 2]);
    assert.deepEqual(await list(ids[2], "OLDEST"), [3, 4]);
    assert.deepEqual(await list(undefined, "NEWEST"), [4, 3, 2]);
    assert.deepEqual(await list(ids[2], "NEWEST"), [1, 0]);
  });

  it("delete more boards than one notification holds, only the owner's, and report each", async () => {
    const [ids, others] = [await insert("delete", Array(3000).fill(null)), await insert("keep", [null])];
    const feed = await openChangeFeed(database);
    const reported = new Set();
    for (const id of [...ids, ...others]) feed.watch(id, () => reported.add(id));
    assert.deepEqual(await deleteBoards(database.source, "delete", [...others, ...ids, ids[0], "999999"]), ids);
    await eventually("every deletion to be reported", () => reported.size >= ids.length);
    assert.deepEqual(reported, new Set(ids));
    assert.equal(await countBoards(database.source, { owner: "keep" }), 1);
  });
});
