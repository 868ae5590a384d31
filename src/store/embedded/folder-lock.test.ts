import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { describe, it } from "node:test";
import { scratchFolder } from "../../../test/support/processes.js";
import { needs } from "../../../test/support/programs.js";
import { lockFolder } from "./folder-lock.js";

function loadedAddon() {
  lockFolder(scratchFolder())();
  const modules = Object.values(createRequire(import.meta.url).cache);
  return modules.find((module) => module?.filename.endsWith("extensions.node")) ?? assert.fail("it is not loaded");
}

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

  it("follows the rules of Windows: the file is readable, and a held lock is EBUSY", (test) => {
    const { exports: addon } = loadedAddon();
    test.mock.method(addon, "tryLock", (file: number) => {
      fs.readSync(file, Buffer.alloc(1));
      throw Object.assign(new Error("resource busy or locked"), { code: "EBUSY" });
    });
    assert.throws(() => lockFolder(scratchFolder()), /in use by another Pathboard process/);
  });

  it("needs nothing that musl lacks", needs("musl-ldd"), () => {
    const { stdout, stderr } = spawnSync("musl-ldd", [loadedAddon().filename], { encoding: "utf8" });
    assert.match(stdout, /libc\.so\.6 => .*musl/);
    // Node itself provides these.
    assert.deepEqual(
      stderr.split("\n").filter((line) => line !== "" && !/: (napi|uv)_\w+: symbol not found$/.test(line)),
      [],
    );
  });
});
