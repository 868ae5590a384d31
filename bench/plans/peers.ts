// Runs a built lacam0 or lacam3 (github.com/Kei18) on an instance, held to one core.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Instance } from "./instances.js";

/** What the program reports. Null if the variable names none, or if it found no plan. */
export function runPeer(
  variable: "LACAM0" | "LACAM3",
  { grid, agents }: Instance,
  seconds: number,
  ...options: string[]
): { sumOfCosts: number; ms: number } | null {
  const program = process.env[variable];
  if (!program) return null;
  const folder = mkdtempSync(join(tmpdir(), "pathboard-peer-"));
  try {
    const [map, scenario, output] = ["floor.map", "floor.scen", "result.txt"].map((file) => join(folder, file));
    const [width, height] = [grid[0].length, grid.length];
    const rows = grid.map((row) => row.map((square) => ".@"[square]).join(""));
    const lines = agents.map(({ start, target }) =>
      [0, "floor.map", width, height, start.x, start.y, target.x, target.y, 0].join("\t"),
    );
    writeFileSync(map, ["type octile", `height ${height}`, `width ${width}`, "map", ...rows, ""].join("\n"));
    writeFileSync(scenario, ["version 1", ...lines, ""].join("\n"));
    const flags = { "-m": map, "-i": scenario, "-N": agents.length, "-t": seconds, "-o": output };
    execFileSync("taskset", ["-c", "0", program, ...Object.entries(flags).flat().map(String), "-l", ...options]);
    const lineOf = (line: string): [string, number] => [line.split("=")[0], Number(line.split("=")[1])];
    const result = Object.fromEntries(readFileSync(output, "utf8").split("\n").map(lineOf));
    return result.solved === 1 ? { sumOfCosts: result.soc, ms: result.comp_time } : null;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
