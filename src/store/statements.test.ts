import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { eventually } from "../../test/support/processes.js";
import { needs } from "../../test/support/programs.js";
import { KNIGHT, at, openBoard } from "../../test/support/samples.js";
import { startPostgres, type Postgres } from "../../test/support/servers.js";
import { linkedBoard, oneWayLegend } from "../../test/api/large-lists.js";
import { packBoard, unpackBoard } from "../compute/packing.js";
import { defineBoard } from "../formats/define.js";
import { openChangeFeed } from "./changes.js";
import { claimJobs, isFullClaim, lastOwnerServed } from "./claims.js";
import type { Database } from "./database.js";
import { deleteBoards } from "./delete.js";
import { createInserter } from "./insert.js";
import { countBoards, listBoards } from "./list.js";
import { openPostgres } from "./postgres.js";
import { WHOLE_BOARD } from "./parts.js";
import { createReader } from "./read.js";
import { BOARDS } from "./tables.js";
import { addAllRows, readAllRows, type MovedBoard } from "./transfer.js";
import { updateBoard } from "./update.js";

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

  it("claim boards round-robin by owner, each owner's oldest first", async () => {
    const { source } = database;
    await source.query("DELETE FROM boards");
    for (const name of ["bob1", "bob2", "Zoe1", "ada1", "Zoe2", "bob3", "ada2", "bob4"]) {
      await insert(name.slice(0, 3), [name]);
    }
    await source.query(`UPDATE boards SET "updatedAt" = now() + id * interval '1 second'`);
    let afterOwner = "";
    async function claim(limit: number, skipOwner = false) {
      const request = { lane: "small", limit, leaseMs: 60_000, takeExpired: true, afterOwner, skipOwner } as const;
      const claimed = await claimJobs(source, BOARDS, request);
      if (claimed.length > 0) afterOwner = lastOwnerServed(claimed, afterOwner);
      return claimed.map(({ name }) => name).sort();
    }
    assert.deepEqual([await claim(1), await claim(1), await claim(1)], [["Zoe1"], ["ada1"], ["bob1"]]);
    assert.deepEqual([await claim(3), afterOwner], [["Zoe2", "ada2", "bob2"], "bob"]);
    assert.deepEqual([await claim(5, true), await claim(5)], [[], ["bob3", "bob4"]]);
  });

  it("claim only a few megabytes, even of boards that an older release put in the small lane", async () => {
    const { source } = database;
    await source.query("DELETE FROM boards");
    await createInserter(source)({
      owner: "links",
      boards: Array(7).fill(packBoard(defineBoard(linkedBoard(60_000)))),
    });
    await source.query("UPDATE boards SET lane = 'small:2'");
    const claim = async () => {
      const claimed = await claimJobs(source, BOARDS, {
        lane: "small",
        limit: 256,
        leaseMs: 60_000,
        takeExpired: true,
      });
      return `${claimed.length}${isFullClaim(claimed, 256) ? " and more" : ""}`;
    };
    assert.deepEqual([await claim(), await claim(), await claim()], ["3 and more", "3 and more", "1"]);
  });

  it("list a long legend's size in its place, also if it was stored compressed", async () => {
    const { source } = database;
    const long = packBoard(defineBoard({ ...openBoard(2, 1), legend: oneWayLegend(254) }));
    for (const storage of ["EXTENDED", "EXTERNAL"]) {
      await source.query(`ALTER TABLE boards ALTER legend SET STORAGE ${storage}`);
      await createInserter(source)({ owner: "legends", boards: [long] });
    }
    const listed = await listBoards(source, { owner: "legends" }, undefined, 10);
    const expected = [null, Buffer.byteLength(JSON.stringify(long.legend))];
    assert.deepEqual(
      listed.map(({ legend, legendUnread }) => [legend, legendUnread]),
      [expected, expected],
    );
  });

  it("keep every rule through insert, read, claim, update and transfer", async () => {
    const { source } = database;
    await source.query("DELETE FROM boards");
    const links = Array.from({ length: 30 }, (_, x) => ({ from: at(x, 0), to: at(x, 2), cost: 0.07, oneWay: x < 9 }));
    const legend = [{ symbol: ">", exits: ["RIGHT"], entries: ["UP", "DOWN"] }] as const;
    const [first, second] = [
      { ...openBoard(40, 3), links, wrap: "BOTH", turnCost: 0.5, heading: "UP" } as const,
      { grid: "S>0\n0E0\n000", legend, agentSize: 2, links: [{ from: at(0, 0), to: at(1, 0) }] },
    ].map((input) => packBoard(defineBoard(input)));
    const third = packBoard(defineBoard({ ...openBoard(4), agentRadius: 1.25 }));
    const [stored] = await createInserter(source)({ owner: "rules", boards: [first] });

    for (const [index, expected] of [first, second, third].entries()) {
      if (index > 0) await updateBoard(source, { ...stored, version: index }, expected);
      const moved: MovedBoard[] = [];
      await readAllRows(source, async (page) => void moved.push(...page.rows));
      const [claimed] = await claimJobs(source, BOARDS, { lane: "small", limit: 1, leaseMs: 1, takeExpired: true });
      await deleteBoards(source, { owner: "rules", ids: [stored.id] });
      await addAllRows(
        source,
        async (add) => (await add({ table: "boards", rows: moved }), { boards: stored.id, plans: "0" }),
      );
      const read = (await createReader(source, BOARDS).findMany([stored.id], WHOLE_BOARD)).get(stored.id);
      for (const found of [moved[0], claimed, read]) {
        assert.deepEqual(unpackBoard(found ?? assert.fail()), unpackBoard(expected));
      }
    }
  });

  it("delete more boards than one notification holds, only the owner's, and report each", async () => {
    const [ids, others] = [await insert("delete", Array(3000).fill(null)), await insert("keep", [null])];
    const feed = await openChangeFeed(database);
    const reported = new Set();
    for (const id of [...ids, ...others]) feed.watch(BOARDS, id, () => reported.add(id));
    assert.deepEqual(
      await deleteBoards(database.source, { owner: "delete", ids: [...others, ...ids, ids[0], "999999"] }),
      ids,
    );
    await eventually("every deletion to be reported", () => reported.size >= ids.length);
    assert.deepEqual(reported, new Set(ids));
    assert.equal(await countBoards(database.source, { owner: "keep" }), 1);
  });
});
