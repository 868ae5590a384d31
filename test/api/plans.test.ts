// Keys, fairness and limits. test/api/suites/plans.ts has what a plan does on each set-up.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { connect, readMetric, type Client } from "../support/client.js";
import { CROWD, PASSING, PATHS, RING, WAIT, startImproving, stopPlan } from "../support/crowds.js";
import { checkPaths } from "../support/plans.js";
import { eventually } from "../support/processes.js";
import { at } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const CREATE = `mutation ($plan: NewPlan!) { createPlan(plan: $plan, waitMs: 60000) { id state ${PATHS} } }`;

describe("the plans of several keys", () => {
  let service: Service;
  let ada: Client, bob: Client, cy: Client;
  before(async () => {
    const limits = { MAX_ANSWER_POINTS: "500", MAX_BACKLOG: "4", MAX_PLAN_AGENTS: "200", MAX_PLAN_MEMORY_MB: "64" };
    const turns = { PLAN_THREADS: "1", PLAN_TURN_MS: "1000", SWEEP_MS: "100" };
    service = await startService({ env: { API_KEYS: "ada:a,bob:b,cy:c", ...limits, ...turns } });
    [ada, bob, cy] = ["a", "b", "c"].map((key) => connect(service.url, key));
  });
  after(() => service?.stop());
  const passing = async (client: Client) => ({ boardId: (await client.create(RING)).id, agents: PASSING });

  it("are hidden from each other", async () => {
    const input = await passing(ada);
    const { id } = await ada.createPlan(input, "id", { requestId: "mine", ...WAIT });
    assert.match(await bob.refusal(`{ plan(id: ${id}) { id } }`), /^NOT_FOUND/);
    await assert.rejects(stopPlan(bob, id), /NOT_FOUND/);
    await assert.rejects(bob.createPlan(input, "id", { requestId: "mine" }), /NOT_FOUND: there is no board/);
    const watching = bob.subscribe(`subscription { planChanged(id: ${id}) { id } }`);
    assert.equal((await watching.waitForEnd())[0].extensions.code, "NOT_FOUND");
    assert.deepEqual(await bob.query(`mutation { deletePlan(id: ${id}) }`), { deletePlan: false });
    const statusFor = async (key: string) =>
      (await fetch(`${service.url}/plans/${id}.txt`, { headers: { authorization: `Bearer ${key}` } })).status;
    assert.deepEqual(await Promise.all(["a", "b", "x"].map(statusFor)), [200, 404, 401]);
  });

  it("share two threads among three keys, and stop at the backlog's limit", async () => {
    const ofAda = await startImproving(ada);
    const behind = await ada.createPlan(await passing(ada));
    const ofBob = await startImproving(bob);
    const ofCy = await cy.createPlan({
      boardId: (await cy.create(CROWD.map)).id,
      agents: CROWD.agents,
      improveMs: 600_000,
    });
    await assert.rejects(cy.createPlan(await passing(cy)), /5 plans would be waiting.*MAX_BACKLOG/);
    await eventually("the third key to get a turn", async () => (await cy.readPlan(ofCy.id, "sumOfCosts")).sumOfCosts);
    assert.equal((await ada.readPlan(behind.id, "state")).state, "PENDING");

    await Promise.all([stopPlan(ada, ofAda.id), stopPlan(bob, ofBob.id), stopPlan(cy, ofCy.id)]);
    assert.equal((await ada.readPlan(behind.id, "state", WAIT.waitMs)).state, "SOLVED");
    assert.equal(await readMetric(service.url, "pathboard_plan_retries_total"), 0);
  });

  it("give their id even if their paths do not fit in the response, and can then be read in pages", async () => {
    const { id: boardId } = await ada.create(CROWD.map);
    const { data, extensions }: any = await ada.request(CREATE, {
      plan: { boardId, agents: CROWD.agents, improveMs: 0 },
    });
    const { id, ...asWritten } = data.createPlan;
    assert.deepEqual(asWritten, { state: "PENDING", paths: [] });
    assert.match(extensions.warnings[0].message, /returned as it was written.*MAX_ANSWER_POINTS.*first and offset/);
    const paths = [];
    while (paths.length < CROWD.agents.length) {
      paths.push(...(await ada.readPlan(id, `paths(offset: ${paths.length}, first: 6) { x y }`)).paths);
    }
    assert.equal(checkPaths(CROWD.map, CROWD, paths).sumOfCosts, (await ada.readPlan(id, "sumOfCosts")).sumOfCosts);
  });

  it("are refused past a limit, before they are stored", async () => {
    const { id: boardId } = await ada.create({ width: 400, height: 400, mapOnly: true });
    const { id: huge } = await ada.create({ size: 50_000, mapOnly: true });
    const row = (length: number) => Array.from({ length }, (_, x) => ({ start: at(x, 0), target: at(x, 1) }));
    await assert.rejects(ada.createPlan({ boardId, agents: row(201) }), /MAX_PLAN_AGENTS/);
    await assert.rejects(ada.createPlan({ boardId, agents: row(200) }), /MAX_PLAN_MEMORY_MB/);
    await assert.rejects(ada.createPlan({ boardId: huge, agents: row(1) }), /MAX_SQUARES/);
    const thrice = "a: agents { start { x } } b: agents { start { x } } c: agents { start { x } }";
    await assert.rejects(ada.createPlan({ boardId, agents: row(90) }, thrice), /MAX_ANSWER_POINTS/);
    assert.deepEqual(await ada.read(boardId, "plans { totalCount }"), { plans: { totalCount: 0 } });
  });
});

it("the default limits admit 10,000 agents with 220,000 points to avoid, and name the limit past that", async (test) => {
  const service = await startService({ role: "api" });
  test.after(service.stop);
  const square = (index: number) => at(index % 150, Math.floor(index / 150));
  const agents = Array.from({ length: 10_000 }, (_, index) => ({ start: square(index), target: square(index + 9) }));
  const { id: boardId } = await service.create({ width: 150, height: 200, mapOnly: true });
  const avoid = (paths: number) =>
    Array.from({ length: paths }, (_, row) => Array.from({ length: 10_000 }, (_, time) => at(time % 150, 150 + row)));
  const fields = "agents { start { x y } target { x y } }";
  assert.deepEqual(await service.createPlan({ boardId, agents, avoid: avoid(22) }, fields, { requestId: "big" }), {
    agents,
  });
  await assert.rejects(service.createPlan({ boardId, agents, avoid: avoid(23) }), /MAX_REQUEST_VALUES/);
});
