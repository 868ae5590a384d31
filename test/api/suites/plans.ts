import assert from "node:assert/strict";
import { before, describe, it } from "node:test";
import { readMetric } from "../../support/client.js";
import { CROWD, PASSING, PATHS, RING, WAIT, startImproving, stopPlan } from "../../support/crowds.js";
import { checkPaths } from "../../support/plans.js";
import { KNIGHT, at } from "../../support/samples.js";
import type { Service } from "../../support/service.js";

const CREATE = "mutation ($plan: NewPlan!) { createPlan(plan: $plan) { id } }";

/** The service has one thread for plans, and no sweeper. */
export function planSuite(service: Service) {
  describe("plans", () => {
    let passing: { boardId: string; agents: typeof PASSING; improveMs: number };
    before(async () => (passing = { boardId: (await service.create(RING)).id, agents: PASSING, improveMs: 30_000 }));
    const follow = (id: string, fields: string) =>
      service.subscribe(`subscription { planChanged(id: ${id}) { ${fields} } }`);
    const waitUntilDropped = (id: string) =>
      service.child.waitFor(new RegExp(`"planIds":\\["${id}"\\].*dropped an outdated solve`));

    it("are solved, and give their paths whole, in pages, and by time step", async () => {
      const fields = `id state failure boardId boardVersion sumOfCosts makespan lowerBound ${PATHS}
        agents { start { x y } target { x y } } second: paths(offset: 1, first: 5) { x y } none: paths(first: 0) { x }
        early: positions(time: 1) { x y } late: positions(time: 99) { x y }`;
      const { id, paths, second, early, ...plan } = await service.createPlan(passing, fields, WAIT);
      assert.deepEqual(plan, {
        ...{ state: "SOLVED", failure: null, boardId: passing.boardId, boardVersion: 1, agents: PASSING },
        ...{ sumOfCosts: 8, makespan: 4, lowerBound: 8, none: [], late: [at(2, 2), at(0, 0)] },
      });
      assert.deepEqual(checkPaths(RING, passing, paths), { sumOfCosts: 8, makespan: 4 });
      assert.deepEqual([second, early], [[paths[1]], paths.map((path: object[]) => path[1])]);
      await service.child.waitFor(new RegExp(`"planId":"${id}","state":"SOLVED","sumOfCosts":8.*plan settled`));
      await service.child.waitFor(new RegExp(`"boardIds":\\["${passing.boardId}"\\],"planIds":\\["${id}"\\]`));
    });

    it("are drawn, and written as text", async () => {
      const { id, paths } = await service.createPlan(passing, `id ${PATHS}`, WAIT);
      const get = async (name: string) => {
        const response = await fetch(`${service.url}/plans/${name}`);
        return `${response.status} ${response.headers.get("content-type")} ${await response.text()}`;
      };
      assert.match(await get(`${id}.svg`), /^200 image\/svg\+xml.*<animate/s);
      assert.match(await get(`${id}.png?maxSide=64`), /^200 image\/png .PNG/);
      const places = paths.map((path: any[]) => `(${path[1].x},${path[1].y}),`).join("");
      assert.ok((await get(`${id}.txt`)).includes(`0:(0,0),(2,2),\n1:${places}\n`));
      assert.match(await get("999999.svg"), /^404 .*there is no plan/);
    });

    it("end as UNREACHABLE or GAVE_UP, without paths", async () => {
      const fields = `state failure sumOfCosts ${PATHS} positions(time: 0) { x }`;
      const [corridor, floor] = [await service.create({ grid: "S00\n110\n11E" }), await service.create(CROWD.map)];
      for (const [input, state, cause] of [
        [{ boardId: corridor.id, agents: PASSING }, "UNREACHABLE", /agents/],
        [{ boardId: floor.id, agents: CROWD.agents, timeLimitMs: 0 }, "GAVE_UP", /time limit/],
      ] as const) {
        const { failure, ...plan } = await service.createPlan(input, fields, WAIT);
        assert.deepEqual(plan, { state, sumOfCosts: null, paths: [], positions: [] });
        assert.match(failure, cause);
      }
    });

    it("follow a profile, links and the paths to avoid", async () => {
      const map = { grid: "0~001\n00010", legend: [{ symbol: "~", cost: 3 }], mapOnly: true };
      const links = [{ from: at(3, 0), to: at(4, 1) }];
      const { id: boardId } = await service.create({ ...map, links });
      const input = {
        agents: [{ start: at(0, 0), target: at(4, 1) }],
        avoid: [[at(2, 1), at(2, 1), at(2, 1), at(2, 0), at(2, 1)]],
      };
      assert.match(await service.refusal(CREATE, { plan: { boardId, ...input } }), /^BAD_USER_INPUT.*profile/);
      const profile = { legend: [{ symbol: "~", cost: 1 }] };
      const { paths } = await service.createPlan({ boardId, profile, ...input }, PATHS, WAIT);
      assert.equal(checkPaths({ ...map, ...profile, links }, input, paths).sumOfCosts, 4);
    });

    it("refuse bad input by its name, and store nothing", async () => {
      const { id: boardId } = await service.create(RING);
      for (const [change, code, field] of [
        [{ agents: [] }, "BAD_USER_INPUT", "agents"],
        [{ agents: [PASSING[0], { start: at(1, 1), target: at(0, 1) }] }, "BAD_USER_INPUT", "agents[1].start"],
        [{ agents: [PASSING[0], { start: at(0, 1), target: at(2, 2) }] }, "BAD_USER_INPUT", "agents[1].target"],
        [{ avoid: [[at(1, 1), at(9, 9)]] }, "BAD_USER_INPUT", "avoid[0][1]"],
        [{ profile: { agentSize: 0 } }, "BAD_USER_INPUT", "profile.agentSize"],
        [{ improveMs: -1 }, "BAD_USER_INPUT", "improveMs"],
        [{ improveMs: 3_600_000 }, "LIMIT_EXCEEDED", "improveMs"],
        [{ boardId: "999999" }, "NOT_FOUND", undefined],
      ] as const) {
        const { errors } = await service.request(CREATE, { plan: { boardId, agents: PASSING, ...change } });
        assert.deepEqual([errors?.[0].extensions.code, errors?.[0].extensions.field], [code, field]);
      }
      await assert.rejects(service.createPlan({ boardId, agents: PASSING }, "positions(time: -1) { x }"), /time is -1/);
      assert.deepEqual(await service.read(boardId, "plans { totalCount }"), { plans: { totalCount: 0 } });
      for (const id of ["999999", '"x"']) {
        assert.match(await service.refusal(`{ plan(id: ${id}) { id } }`), /^NOT_FOUND: there is no plan/);
        assert.match(await service.refusal(`mutation { stopPlan(id: ${id}) { id } }`), /^NOT_FOUND/);
        assert.deepEqual(await service.query(`mutation { deletePlan(id: ${id}) }`), { deletePlan: false });
      }
    });

    it("are made once for a requestId, until they are deleted", async () => {
      const create = async (input = {}) =>
        (await service.createPlan({ ...passing, ...input }, "id", { requestId: "a plan", ...WAIT })).id;
      const [id, ...others] = await Promise.all([create(), create(), create({ avoid: null })]);
      assert.deepEqual(others, [id, id]);
      for (const input of [{ seed: 1 }, { agents: PASSING.toReversed() }, { profile: { turnCost: null } }]) {
        await assert.rejects(create(input), new RegExp(`BAD_USER_INPUT.*already made plan ${id}`));
      }
      assert.deepEqual(await service.query(`mutation { deletePlan(id: ${id}) }`), { deletePlan: true });
      assert.ok(Number(await create()) > Number(id));
    });

    it("are listed by their board, newest first, also in a subscription", async () => {
      const { id: boardId } = await service.create(RING);
      const ids = [];
      for (let count = 0; count < 3; count++) {
        const watching = service.subscribe(`subscription { boardChanged(id: ${boardId}) { plans { totalCount } } }`);
        assert.equal((await watching.waitFor(() => true)).data.boardChanged.plans.totalCount, count);
        await watching.close();
        ids.unshift({ id: (await service.createPlan({ ...passing, boardId }, "id", WAIT)).id });
      }
      const page = async (board: string, args: string) =>
        (await service.read(board, `plans(${args}) { totalCount nodes { id } pageInfo { hasNextPage endCursor } }`))
          .plans;
      const first = await page(boardId, "first: 2");
      const after = `after: "${first.pageInfo.endCursor}"`;
      const second = await page(boardId, after);
      assert.deepEqual([...first.nodes, ...second.nodes], ids);
      assert.deepEqual([first.totalCount, first.pageInfo.hasNextPage, second.pageInfo.hasNextPage], [3, true, false]);
      await assert.rejects(page(passing.boardId, after), /BAD_USER_INPUT: after is not a cursor/);
    });

    it("get better while they run, hold up no board, and keep their best paths when stopped", async () => {
      const { id } = await startImproving(service);
      const watching = follow(id, `state revision sumOfCosts ${PATHS}`);
      const first = (await watching.waitFor(() => true)).data.planChanged;
      assert.equal((await service.solve(KNIGHT, "steps")).steps, 6);
      assert.equal((await service.readPlan(id, "state", 50)).state, "IMPROVING");
      await watching.waitFor(({ planChanged }) => planChanged.sumOfCosts < first.sumOfCosts);
      const waiting = service.readPlan(id, "state revision", WAIT.waitMs);
      const stopped = await stopPlan(service, id, "state revision");

      assert.equal(await watching.waitForEnd(), "complete");
      const events = watching.events.map(({ data }) => data.planChanged);
      events.forEach(({ state, revision, sumOfCosts, paths }, index) => {
        assert.equal(state, index < events.length - 1 ? "IMPROVING" : "SOLVED");
        assert.equal(checkPaths(CROWD.map, CROWD, paths).sumOfCosts, sumOfCosts);
        if (index > 0) assert.ok(revision > events[index - 1].revision && sumOfCosts <= events[index - 1].sumOfCosts);
      });
      await waitUntilDropped(id);
      assert.deepEqual(stopped, { state: "SOLVED", revision: events.at(-1).revision });
      assert.deepEqual([await waiting, await stopPlan(service, id, "state revision")], [stopped, stopped]);
      assert.equal(await follow(id, "id").waitForEnd(), "complete");
    });

    it("keep their own map while they wait, and give up if stopped before they have paths", async () => {
      const running = await startImproving(service);
      const { id: boardId } = await service.create(RING);
      const [kept, stopped] = [await service.createPlan({ ...passing, boardId }), await service.createPlan(passing)];
      await service.update({ id: boardId, addWalls: [at(1, 0)] });
      assert.equal(await readMetric(service.url, "pathboard_backlog_plans"), 3);
      assert.deepEqual(await stopPlan(service, stopped.id, "state failure revision"), {
        ...{ state: "GAVE_UP", failure: "stopPlan was called before a plan was found", revision: 2 },
      });
      await stopPlan(service, running.id);
      const plan = await service.readPlan(kept.id, "boardVersion sumOfCosts", WAIT.waitMs);
      assert.deepEqual(plan, { boardVersion: 1, sumOfCosts: 8 });
    });

    for (const mutation of ["deletePlan", "deleteBoard"]) {
      it(`end their work, their waits and their subscriptions on ${mutation}`, async () => {
        const { id, boardId } = await startImproving(service);
        const waiting = service.refusal(`{ plan(id: ${id}, waitMs: 60000) { id } }`);
        const watching = follow(id, "id");
        await watching.waitFor(() => true);
        await service.query(`mutation { ${mutation}(id: ${mutation === "deletePlan" ? id : boardId}) }`);
        assert.match(await waiting, /^NOT_FOUND/);
        assert.equal(await watching.waitForEnd(), "complete");
        await waitUntilDropped(id);
      });
    }

    it("are counted in the metrics", async () => {
      assert.equal(await readMetric(service.url, "pathboard_plan_retries_total"), 0);
      assert.equal(await readMetric(service.url, 'pathboard_plan_outcomes_total{state="GAVE_UP"}'), 2);
    });
  });
}
