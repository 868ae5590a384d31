// Runs every test file. Node 20's runner finds no TypeScript files by itself, and a shell's `find` is not on Windows.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureCluster } from "../dist/src/store/embedded/instance.js";

const files = ["test", "src"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".test.ts"))
    .map((name) => join(folder, name)),
);
// Many tests wait for a server, so three at a time keep two cores busy.
const flags = ["--import", "tsx", "--test", "--test-reporter=spec", "--test-concurrency=3", "--test-timeout=900000"];

const scratch = mkdtempSync(join(tmpdir(), "pathboard-"));
const env = { ...process.env, EMPTY_CLUSTER: join(scratch, "postgres") };
await ensureCluster(env.EMPTY_CLUSTER);
const { status } = spawnSync(process.execPath, [...flags, ...files], { env, stdio: "inherit" });
rmSync(scratch, { recursive: true });
process.exitCode = status ?? 1;
