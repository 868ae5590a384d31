import { fileURLToPath } from "node:url";
import { scatteredBoard } from "../support/samples.js";
import type { Cluster } from "./cluster.js";
import type { Ledger } from "./ledger.js";
import saboteur from "./saboteur.cjs";

/** The settings under which a worker falls for the boards below. */
export const SABOTAGE = { NODE_OPTIONS: `--require "${fileURLToPath(new URL("saboteur.cjs", import.meta.url))}"` };

export function sabotagedBoard(kind: keyof typeof saboteur.SIDES) {
  return scatteredBoard(saboteur.SIDES[kind], saboteur.SIDES[kind], 5);
}

/** Creates a board that is slow to solve, and resolves while a worker is at it. */
export async function startSlowSolveOn(cluster: Cluster, ledger: Ledger, kind: "slow" | "endlessAndLarge" = "slow") {
  const board = await cluster.apis[0].create(ledger.named(sabotagedBoard(kind)), "id version name");
  ledger.acknowledge(board);
  return { id: board.id as string, worker: await cluster.findSolver(board.id) };
}
