import assert from "node:assert/strict";
import { referenceSearch } from "../../src/core/search/reference.js";
import { defineBoard } from "../../src/formats/define.js";
import type { Client } from "../support/client.js";
import { eventually } from "../support/processes.js";
import { assertLegalPath } from "../support/reference.js";
import { createPlanLedger } from "./plan-ledger.js";

export const AUDITED_FIELDS = "id version name state cost path { x y }";

interface Entry {
  /** The last version that was acknowledged, and its name. */
  version: number;
  name: string;
  /** The names of updates that got no answer. Any of them may be applied, at any time. */
  unanswered: Set<string>;
  deleted: "no" | "maybe" | "yes";
}

export type Ledger = ReturnType<typeof createLedger>;

/** What the service has acknowledged. Each input gets a name of its own, which tells what a stored board should be. */
export function createLedger() {
  const inputs = new Map<string, object>();
  const entries = new Map<string, Entry>();
  const lost = new Set<string>();
  const stale = new Set<string>();
  const plans = createPlanLedger();
  const entryOf = (id: string) => entries.get(id) ?? assert.fail(`board ${id} was never acknowledged`);

  /** Whether a board as read has the result that the plain search gives for its own version. */
  function isRight({ name, state, cost, path }: any) {
    if (state === "PENDING") return path.length === 0;
    const board = defineBoard(inputs.get(name) ?? assert.fail(`no input is named ${name}`));
    const expected = referenceSearch(board);
    if (state !== expected.state || cost !== expected.cost) return false;
    try {
      return state === "SOLVED" ? assertLegalPath(board, path) === cost : path.length === 0;
    } catch {
      return false;
    }
  }

  /** Checks a board as read, or its absence, against all that was acknowledged before the reading. */
  function check(id: string, board: any) {
    const entry = entryOf(id);
    if (board === undefined) {
      if (entry.deleted === "no") lost.add(id);
      return;
    }
    const isLatest =
      board.version === entry.version
        ? board.name === entry.name
        : board.version > entry.version && entry.unanswered.has(board.name);
    if (entry.deleted === "yes" || !isLatest || !isRight(board)) stale.add(id);
  }

  async function readAll(client: Client) {
    const boards = new Map<string, any>();
    const text = `query ($after: String) { boardConnection(first: 200, after: $after) {
      nodes { ${AUDITED_FIELDS} } pageInfo { hasNextPage endCursor } } }`;
    for (let after = null, more = true; more;) {
      const { boardConnection: page }: any = await client.query(text, { after });
      for (const board of page.nodes) boards.set(board.id, board);
      ({ endCursor: after, hasNextPage: more } = page.pageInfo);
    }
    return boards;
  }

  return {
    plans,
    check,
    named<T extends object>(input: T) {
      const named = { ...input, name: `input ${inputs.size}` };
      inputs.set(named.name, named);
      return named;
    },
    acknowledge({ id, version, name }: { id: string; version: number; name: string }) {
      // The same id for a second board means that the first is gone.
      if (version === 1 && entries.has(id)) lost.add(id);
      entries.set(id, { unanswered: new Set(), deleted: "no", ...entries.get(id), version, name });
    },
    unansweredUpdate: (id: string, name: string) => void entryOf(id).unanswered.add(name),
    deleted: (id: string, deleted: "maybe" | "yes") => void (entryOf(id).deleted = deleted),

    /** Waits the promised 30 seconds at most for every board and plan to be final, and then checks them all. */
    async audit(client: Client, withinMs = 30_000) {
      const pending = "{ boardConnection(state: PENDING, first: 1) { nodes { id } } }";
      const isSettled = async () => (await client.request(pending)).data?.boardConnection.nodes.length === 0;
      await eventually("every board to be final", isSettled, withinMs);
      const boards = await readAll(client);
      for (const id of entries.keys()) check(id, boards.get(id));
      const ofPlans = await plans.audit(client, withinMs);
      return {
        acknowledged: entries.size,
        plans: ofPlans.acknowledged,
        lost: [...lost, ...ofPlans.lost],
        stale: [...stale, ...ofPlans.stale],
      };
    },
  };
}

export async function assertNothingLostOrStale(ledger: Ledger, client: Client, withinMs?: number) {
  const { acknowledged, lost, stale } = await ledger.audit(client, withinMs);
  assert.ok(acknowledged > 0);
  assert.deepEqual({ lost, stale }, { lost: [], stale: [] });
}
