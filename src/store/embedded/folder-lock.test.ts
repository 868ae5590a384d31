import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { describe, it } from "node:test";
import { scratchFolder } from "../../../test/support/processes.js";
import { needs } from "../../../test/support/programs.js";
import { lockFolder } from "./folder-lock.js";

describe("the data folder's lock", () => {
  it("is exclusive until it is released, also on a system that says it is Alpine", (test) => {
    const { existsSync } = fs;
    test.mock.method(fs, "existsSync", (path: string) => path === "/etc/alpine-release" || existsSync(path));
    const folder = scratchFolder();
    const unlock = lockFolder(folder);
    assert.throws(() => lockFolder(folder), /in use by another Pathboard process/);
    unlock();
    lockFolder(folder)();
  });

  it("needs nothing that musl lacks", needs("musl-ldd"), () => {
    lockFolder(scratchFolder())();
    const addon = Object.keys(createRequire(import.meta.url).cache).find((path) => path.endsWith("extensions.node"));
    const { stdout, stderr } = spawnSync("musl-ldd", [addon as string], { encoding: "utf8" });
    assert.match(stdout, /libc\.so\.6 => .*musl/);
    // Node itself provides these.
    assert.deepEqual(
      stderr.split("\n").filter((line) => line !== "" && !/: (napi|uv)_\w+: symbol not found$/.test(line)),
      [],
    );
  });
});
