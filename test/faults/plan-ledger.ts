import type { Client } from "../support/client.js";
import { PATHS } from "../support/crowds.js";
import { checkPaths } from "../support/plans.js";
import { eventually } from "../support/processes.js";

const FIELDS = `state revision sumOfCosts ${PATHS}`;

interface Entry {
  /** A map and its agents, for which a plan exists. */
  input: { map: object; agents: readonly object[] };
  /** As it was last read. */
  seen: { state: string; revision: number; sumOfCosts: number | null };
  mayBeStopped: boolean;
  deleted: "no" | "maybe" | "yes";
}

const isFinal = ({ state }: { state: string }) => state !== "PENDING" && state !== "IMPROVING";

/** The plans that the service has acknowledged. A stale one has invalid paths, or has gone back on what was read before. */
export function createPlanLedger() {
  const entries = new Map<string, Entry>();
  const lost = new Set<string>();
  const stale = new Set<string>();

  function isRight({ input, seen, mayBeStopped }: Entry, plan: any) {
    const isSame = plan.state === seen.state && plan.sumOfCosts === seen.sumOfCosts;
    if (isSame ? plan.revision !== seen.revision : plan.revision <= seen.revision || isFinal(seen)) return false;
    if (plan.sumOfCosts === null) {
      return seen.sumOfCosts === null && (plan.state === "PENDING" || (plan.state === "GAVE_UP" && mayBeStopped));
    }
    try {
      const { sumOfCosts } = checkPaths(input.map, input, plan.paths);
      return sumOfCosts === plan.sumOfCosts && sumOfCosts <= (seen.sumOfCosts ?? Infinity);
    } catch {
      return false;
    }
  }

  /** Reads a plan and checks it. Returns null if there is none. Only one caller at a time may do so for each plan. */
  async function check(client: Client, id: string, waitMs = 0) {
    const entry = entries.get(id);
    const plan = await client.readPlan(id, FIELDS, waitMs).catch((error) => {
      if (String(error).includes("NOT_FOUND")) return null;
      throw error;
    });
    if (plan === null && entry.deleted === "no") lost.add(id);
    if (plan !== null && (entry.deleted === "yes" || !isRight(entry, plan))) stale.add(id);
    entry.seen = plan ?? entry.seen;
    return plan;
  }

  return {
    check,
    acknowledge(id: string, input: Entry["input"]) {
      if (entries.has(id)) lost.add(id);
      const seen = { state: "PENDING", revision: 1, sumOfCosts: null };
      entries.set(id, { input, seen, mayBeStopped: false, deleted: "no" });
    },
    stopping: (id: string) => void (entries.get(id).mayBeStopped = true),
    deleted: (id: string, deleted: "maybe" | "yes") => void (entries.get(id).deleted = deleted),

    async audit(client: Client, withinMs: number) {
      for (const id of entries.keys()) {
        const isSettled = async () => isFinal((await check(client, id, 1000)) ?? { state: "deleted" });
        await eventually(`plan ${id} to be final`, isSettled, withinMs);
      }
      const named = (ids: Set<string>) => [...ids].map((id) => `plan ${id}`);
      return { acknowledged: entries.size, lost: named(lost), stale: named(stale) };
    },
  };
}
