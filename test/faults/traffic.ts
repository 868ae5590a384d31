import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "../support/client.js";
import { crowd, stopPlan } from "../support/crowds.js";
import { eventually } from "../support/processes.js";
import { scatteredBoard, seededRandom } from "../support/samples.js";
import { AUDITED_FIELDS, type Ledger } from "./ledger.js";

const CLIENTS = 4;
const PAUSE_MS = 40;
const PLAN_PAUSE_MS = 150;
const ACKNOWLEDGED = "id version name";

type Random = (below: number) => number;
export type Traffic = ReturnType<typeof startTraffic>;

/** A steady stream of creates, updates, reads and deletes. Each client keeps to its own boards or plans, and writes all in the ledger. */
export function startTraffic(apis: readonly Client[], ledger: Ledger, seed: number, { withPlans = true } = {}) {
  let running = true;
  const counts = { answered: 0, unavailable: 0, unreachable: 0 };
  const unexpected: string[] = [];

  function boardSteps(random: Random) {
    const own: string[] = [];
    function newInput() {
      // Sides in tens, to stay clear of the saboteur's. One board in twelve is too large for the small lane.
      const side = () => 10 * (random(12) === 0 ? 14 + random(8) : 1 + random(3));
      const movement = ["ORTHOGONAL", "KNIGHT", "KING", "OCTILE"][random(4)];
      const height = side();
      return ledger.named({ ...scatteredBoard(height + 10, height, random(45), random), movement });
    }
    function keep(board: { id: string; version: number; name: string }) {
      ledger.acknowledge(board);
      own.push(board.id);
    }

    return async (api: Client) => {
      const choice = own.length === 0 ? 0 : random(10);
      const id = own[own.length - 1 - random(Math.min(own.length, 5))];
      if (choice < 3) {
        keep(await api.create(newInput(), ACKNOWLEDGED));
      } else if (choice < 4) {
        const text = `mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { ${ACKNOWLEDGED} } }`;
        (await api.query(text, { boards: [newInput(), newInput(), newInput()] })).createBoards.forEach(keep);
      } else if (choice < 7) {
        const input = newInput();
        ledger.unansweredUpdate(id, input.name);
        ledger.acknowledge(await api.update({ ...input, id }, ACKNOWLEDGED));
      } else if (choice < 9) {
        ledger.check(id, await api.read(id, AUDITED_FIELDS));
      } else {
        own.splice(own.indexOf(id), 1);
        ledger.deleted(id, "maybe");
        if (!(await api.query(`mutation { deleteBoard(id: ${id}) }`)).deleteBoard)
          throw new Error(`board ${id} was gone`);
        ledger.deleted(id, "yes");
      }
    };
  }

  function planSteps(random: Random) {
    const own: { id: string; boardId: string }[] = [];
    return async (api: Client) => {
      const choice = own.length === 0 ? 0 : random(10);
      const { id, boardId } = own.at(-1) ?? {};
      if (choice < 4) {
        const input = crowd(8, 4 + random(12), random(1000));
        const { id: boardId } = await api.create(input.map);
        // The time limit outlasts any fault.
        const plan = await api.createPlan({ boardId, agents: input.agents, timeLimitMs: 600_000, improveMs: 20 });
        ledger.plans.acknowledge(plan.id, input);
        own.push({ id: plan.id, boardId });
      } else if (choice < 8) {
        await ledger.plans.check(api, id);
      } else if (choice < 9) {
        ledger.plans.stopping(id);
        await stopPlan(api, id);
      } else {
        own.pop();
        ledger.plans.deleted(id, "maybe");
        await api.query(`mutation { ${random(2) ? `deletePlan(id: ${id})` : `deleteBoard(id: ${boardId})`} }`);
        ledger.plans.deleted(id, "yes");
      }
    };
  }

  async function runClient(steps: typeof boardSteps, random: Random, pauseMs: number) {
    const step = steps(random);
    while (running) {
      try {
        await step(apis[random(apis.length)]);
        counts.answered++;
      } catch (error) {
        // fetch throws a TypeError when the process is not there.
        if (error instanceof TypeError && error.cause) counts.unreachable++;
        else if (String(error).includes("UNAVAILABLE")) counts.unavailable++;
        else unexpected.push(String(error));
      }
      await sleep(pauseMs);
    }
  }

  const clients = Array.from({ length: CLIENTS }, (_, index) =>
    runClient(boardSteps, seededRandom(seed * CLIENTS + index), PAUSE_MS),
  );
  if (withPlans) clients.push(runClient(planSteps, seededRandom(seed), PLAN_PAUSE_MS));
  return {
    counts,
    /** Waits until this many more requests have been answered. */
    async flow(more = 30) {
      const wanted = counts.answered + more;
      await eventually(`${more} more answers`, () => counts.answered >= wanted);
    },
    /** Returns the errors that no fault excuses. */
    async stop() {
      running = false;
      await Promise.all(clients);
      return unexpected;
    },
  };
}
