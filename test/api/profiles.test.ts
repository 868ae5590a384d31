// Several kinds of agent on one stored map. This does not depend on the store, so one set-up is enough.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { readMetric } from "../support/client.js";
import { at, openBoard, scatteredBoard } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const GRID = "0000000\n0~~1F00\n0~~1F00\n0~~0000\n0000000";
const LEGEND = [
  { symbol: "~", cost: 5 },
  { symbol: "F", keep: true },
];
const QUESTIONS = `query ($id: ID!, $profile: Profile, $from: NewPoint!, $to: NewPoint!) { board(id: $id) {
  routes(between: [{start: $from, target: $to}], profile: $profile) { state cost }
  distanceMatrix(from: [$from], to: [$to], profile: $profile)
  distanceField(to: [$to], profile: $profile) { costs }
  moveTree(from: [$from], maxCost: 4, profile: $profile) { totalCount }
  validMoves(from: $from, profile: $profile) { x y }
} }`;

describe("a profile", () => {
  let service: Service;
  before(async () => (service = await startService({ env: { THREADS: "1", MAX_REQUEST_SQUARES: "1000000" } })));
  after(() => service?.stop());

  const createMap = async (board = {}) =>
    (await service.create({ grid: GRID, legend: LEGEND, mapOnly: true, ...board })).id;
  const countMisses = () => readMetric(service.url, 'pathboard_map_cache_total{result="miss"}');

  it("gives each field the answer of a board with its rules", async () => {
    const id = await createMap();
    const cases: [profile: any, from: object, to: object, cost: number][] = [
      [{}, at(0, 1), at(6, 1), 8],
      [
        {
          legend: [
            { symbol: "1", cost: 1 },
            { symbol: "~", cost: 1 },
          ],
        },
        at(0, 1),
        at(6, 1),
        6,
      ],
      [
        {
          legend: [
            { symbol: "0", wall: true },
            { symbol: "~", cost: 0.5 },
          ],
        },
        at(1, 1),
        at(2, 3),
        1.5,
      ],
      [{ legend: [{ symbol: "F", cost: 9 }] }, at(4, 0), at(4, 2), 12],
      [{ movement: "KING", corners: "IGNORE" }, at(0, 1), at(6, 1), 6],
      [{ movement: "CUSTOM", offsets: [at(3, 0)] }, at(0, 0), at(6, 0), 2],
      [{ agentSize: 2 }, at(0, 0), at(5, 0), 19],
    ];
    for (const [profile, from, to, cost] of cases) {
      const given = profile.legend ?? [];
      const legend = [...given, ...LEGEND.filter((own) => !given.some(({ symbol }) => symbol === own.symbol))];
      const { board } = await service.query(QUESTIONS, { id, profile, from, to });
      assert.deepEqual(
        { board },
        await service.query(QUESTIONS, { id: await createMap({ ...profile, legend }), from, to }),
      );
      assert.equal(board.routes[0].cost, cost, JSON.stringify(profile));
    }
  });

  it("reads a path by its own moves, clears a rule with null, and leaves other fields alone", async () => {
    const { id } = await service.create({ ...openBoard(3), turnCost: 1 });
    const route = (alias: string, profile: string, fields = "cost") =>
      `${alias}: routes(between: [{start: {x: 0, y: 0}, target: {x: 2, y: 2}}], profile: ${profile}) { ${fields} }`;
    const fields = [
      route("king", "{movement: KING}", "path { x y }"),
      route("free", "{turnCost: null}"),
      route("own", "null"),
    ];
    assert.deepEqual(await service.read(id, fields.join(" ")), {
      king: [{ path: [at(0, 0), at(1, 1), at(2, 2)] }],
      free: [{ cost: 4 }],
      own: [{ cost: 5 }],
    });
  });

  it("is refused with its field, even under partial, and spoils no other answer", async () => {
    const id = await createMap();
    const { data, errors } = await service.request(`{ board(id: ${id}) {
      routes(between: [{start: {x: 0, y: 0}, target: {x: 1, y: 0}}], partial: true, profile: {legend: [{symbol: "X", cost: 2}]}) { cost }
      validMoves(from: {x: 0, y: 0}) { x y }
    } }`);
    assert.deepEqual(data.board, { routes: null, validMoves: [at(1, 0), at(0, 1)] });
    assert.deepEqual(errors[0].extensions, { code: "BAD_USER_INPUT", field: "profile.legend[0].symbol" });
    assert.match(errors[0].message, /keep/);
  });

  it("does not see through the board's walls, though it may fly over them", async () => {
    const id = await createMap({ grid: "00100\n00100\n00000", legend: [] });
    const shoot = async (options: string, profile = "null") => {
      const ends = `{start: {x: 0, y: 0}, target: {x: 3, y: 0}, within: 3, ${options}}`;
      return (await service.read(id, `routes(between: [${ends}], profile: ${profile}) { steps }`)).routes[0].steps;
    };
    const flier = '{legend: [{symbol: "1", cost: 1}]}';
    assert.deepEqual([await shoot(""), await shoot("inSight: true"), await shoot("inSight: true", flier)], [0, 5, 2]);
  });

  it("is charged for its own work", async () => {
    const { id } = await service.create(openBoard(400));
    const refusalOf = async (fields: string) =>
      (await service.request(`{ board(id: ${id}) { ${fields} } }`)).errors?.[0].extensions;
    const tooMuch = { code: "LIMIT_EXCEEDED", limit: "MAX_REQUEST_SQUARES" };
    assert.equal(await refusalOf("moveTree(profile: {movement: KING}) { totalCount }"), undefined);
    const turning = "moveTree(profile: {turnCost: 1}) { totalCount }";
    assert.deepEqual([await refusalOf(turning), await refusalOf(`a: ${turning} b: ${turning}`)], [undefined, tooMuch]);
    const atOnce = await refusalOf("moveTree(maxCost: 1, profile: {movement: KING, turnCost: 1}) { totalCount }");
    assert.deepEqual(atOnce, { ...tooMuch, field: "profile" });
    const agents = Array.from(
      { length: 8 },
      (_, index) => `a${index}: validMoves(from: {x: 0, y: 0}, profile: {agentSize: ${index + 2}}) { x }`,
    );
    assert.deepEqual(await refusalOf(agents.join(" ")), tooMuch);
  });

  it("cannot give squares to a knight's board that is too large for them", async () => {
    const { id } = await service.create({ size: 100_000, start: at(0, 0), target: at(1, 2) });
    for (const profile of ["{movement: KING}", '{legend: [{symbol: "0", cost: 2}]}', "{agentSize: 2}"]) {
      const query = `{ board(id: ${id}) { validMoves(from: {x: 0, y: 0}, profile: ${profile}) { x } } }`;
      assert.match(await service.refusal(query), /^LIMIT_EXCEEDED.*MAX_SQUARES/);
    }
  });

  it("stays prepared through a rename and for a copy of the map, but not through a paint", async () => {
    const map = scatteredBoard(100, 100, 10);
    const [{ id }, copy] = [await service.create(map), await service.create({ ...map, name: "copy" })];
    const isMiss = async (id: string, profile = "{movement: KING}") => {
      const before = await countMisses();
      await service.read(id, `moveTree(maxCost: 1, profile: ${profile}) { totalCount }`);
      return (await countMisses()) > before;
    };
    assert.deepEqual([await isMiss(id), await isMiss(id), await isMiss(id, "{movement: OCTILE}")], [true, false, true]);
    await service.update({ id, name: "renamed", target: map.start });
    assert.deepEqual([await isMiss(id), await isMiss(id, "null"), await isMiss(copy.id)], [false, false, false]);
    await service.update({ id, legend: [{ symbol: "~", cost: 2 }], paint: [{ ...at(50, 50), symbol: "~" }] });
    assert.equal(await isMiss(id), true);
  });
});
