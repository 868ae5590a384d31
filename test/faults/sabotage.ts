import { fileURLToPath } from "node:url";
import { scatteredBoard } from "../support/samples.js";
import saboteur from "./saboteur.cjs";

/** The settings under which a worker falls for the boards below. */
export const SABOTAGE = { NODE_OPTIONS: `--require "${fileURLToPath(new URL("saboteur.cjs", import.meta.url))}"` };

export function sabotagedBoard(kind: keyof typeof saboteur.SIDES) {
  return scatteredBoard(saboteur.SIDES[kind], saboteur.SIDES[kind], 5);
}
