// The field `tour`. This does not depend on the store, so one set-up is enough.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { createRouter, findTour } from "../../src/index.js";
import { at, openBoard } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const GRID = "S..E.\n.###.\nE...E";
const ARGUMENTS = "$stops: [NewStop!], $start: NewPoint, $end: NewPoint, $keepOrder: Boolean, $blocked: [NewPoint!]";
const EVERYTHING = `state order path { x y } steps cost optimal unreachable
  legs { state steps cost path { x y } waypoints { x y } }`;
const row = (count: number, step: number) => Array.from({ length: count }, (_, x) => ({ target: at(x * step, 0) }));

describe("a tour", () => {
  let service: Service;
  const env = { THREADS: "1", MAX_REQUEST_SQUARES: "1000000", MAX_ANSWER_POINTS: "1000" };
  before(async () => (service = await startService({ env })));
  after(() => service?.stop());

  async function ask(board: object, input: object, fields = "cost") {
    const { id } = await service.create(board);
    const query = `query ($id: ID!, ${ARGUMENTS} $profile: Profile) { board(id: $id) { tour(stops: $stops, start: $start,
      end: $end, keepOrder: $keepOrder, blocked: $blocked, profile: $profile) { ${fields} } } }`;
    const { data, errors } = await service.request(query, { id, ...input });
    return errors?.[0].extensions ?? data.board.tour;
  }

  it("visits the board's targets from its start, whatever its bounds", async () => {
    const tour = await ask({ grid: GRID, maxSteps: 1 }, {}, "order cost optimal");
    assert.deepEqual(tour, { order: [1, 2, 0], cost: 9, optimal: true });
  });

  it("is the library's, with every argument", async () => {
    const stops = [{ target: at(3, 1), within: 1, inSight: true }, { targets: [at(0, 2), at(1, 0)] }];
    const profile = { turnCost: 0.5, heading: "LEFT" } as const;
    const router = createRouter({ grid: GRID }).withProfile(profile);
    for (const options of [{}, { keepOrder: true, blocked: [at(2, 0)] }, { blocked: [at(0, 2), at(1, 0)] }]) {
      const input = { stops, start: at(0, 0), end: at(4, 2), ...options };
      assert.deepEqual(
        await ask({ grid: GRID, mapOnly: true }, { ...input, profile }, EVERYTHING),
        findTour(router, input),
      );
    }
  });

  it("smooths a leg round the blocked squares", async () => {
    const input = { start: at(0, 0), stops: [{ target: at(2, 2) }] };
    const smooth = async (blocked) =>
      (await ask(openBoard(3), { ...input, blocked }, "legs { smoothPath { x } }")).legs[0];
    assert.deepEqual([(await smooth([])).smoothPath.length, (await smooth([at(1, 1)])).smoothPath.length], [2, 3]);
  });

  it("is refused with the field at fault", async () => {
    const start = at(0, 0);
    for (const [board, input, field] of [
      [{}, { stops: [] }, "stops"],
      [{}, { stops: [{ target: start }, { target: at(1, 1) }] }, "stops[1].target"],
      [{}, { stops: [{ target: start, within: -1 }] }, "stops[0].within"],
      [{}, { end: at(5, 0) }, "end"],
      [{ mapOnly: true }, { stops: [{ target: start }] }, "start"],
      [{ mapOnly: true }, { start }, "stops"],
    ] as const) {
      assert.deepEqual(await ask({ grid: GRID, ...board }, input), { code: "BAD_USER_INPUT", field });
    }
    assert.equal((await ask({ grid: GRID }, { stops: row(1001, 0) })).limit, "MAX_TOUR_STOPS");
    assert.equal((await ask({ grid: GRID }, { stops: [{ target: start, within: 1e308 }] })).cost, 0);
    assert.equal((await ask({ size: 100_000, start, target: at(1, 2) }, {})).limit, "MAX_SQUARES");
  });

  it("is charged for its real searches, and for choosing the order", async () => {
    const board = { ...openBoard(600), start: at(0, 0) };
    assert.equal((await ask(board, { stops: row(10, 1) })).cost, 9);
    assert.equal((await ask(board, { stops: row(10, 60) })).limit, "MAX_REQUEST_SQUARES");
    const small = { ...openBoard(30), start: at(0, 0) };
    assert.equal((await ask(small, { stops: row(30, 1), keepOrder: true })).cost, 29);
    assert.equal((await ask(small, { stops: row(30, 1) })).limit, "MAX_REQUEST_SQUARES");
  });

  it("is charged for the points that are selected", async () => {
    const stops = row(40, 0).map((_, index) => ({ target: at(index % 2 === 0 ? 29 : 0, 0) }));
    const limitOf = async (fields) =>
      (await ask(openBoard(30), { start: at(0, 0), stops, keepOrder: true }, fields)).limit;
    assert.equal(await limitOf("legs { waypoints { x } }"), undefined);
    assert.equal(await limitOf("path { x }"), "MAX_ANSWER_POINTS");
    assert.equal(await limitOf("legs { steps } more: legs { path { x } }"), "MAX_ANSWER_POINTS");
  });
});
