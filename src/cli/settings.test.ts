import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { readSettings } from "./settings.js";

describe("settings", () => {
  it("need nothing, and take an empty one as unset", () => {
    const { api, storage } = readSettings({ PORT: "", API_KEYS: " ", DATABASE_URL: "" });
    assert.deepEqual([api.host, api.port, api.keys, storage.databaseUrl], ["127.0.0.1", 8080, [], undefined]);
  });

  it("prefer PORT to LISTEN_PORT", () => {
    assert.equal(readSettings({ LISTEN_PORT: "81" }).api.port, 81);
    assert.equal(readSettings({ LISTEN_PORT: "81", PORT: "82" }).api.port, 82);
  });

  it("take a database on a Unix socket", () => {
    const DATABASE_URL = "postgresql://me@/boards?host=/run/postgresql";
    assert.equal(readSettings({ DATABASE_URL }).storage.databaseUrl, DATABASE_URL);
  });

  const BAD = [
    ["PORT", "65536"],
    ["PORT", "80.5"],
    ["MAX_BATCH", "0"],
    ["MAX_SQUARES", "-1"],
    ["LOG_LEVEL", "loud"],
    ["DATABASE_URL", "mysql://me:hunter2@db/boards"],
    ["DATABASE_URL", "postgres://me:hunter2@db:port/boards"],
    ["REDIS_URL", "redis://:hunter2@cache"],
    ["API_KEYS", "hunter2"],
    ["API_KEYS", ","],
    ["API_KEYS", "ada:"],
    ["API_KEYS", "ada:hunter2,bob:hunter2"],
    ["CORS_ORIGINS", "*"],
    ["CORS_ORIGINS", "localhost:3000"],
    ["CORS_ORIGINS", "https://example.com/page"],
  ];
  for (const [name, value] of BAD) {
    it(`refuse ${name}=${value}, by name and without a secret`, () => {
      assert.throws(
        () => readSettings({ [name]: value }),
        ({ message }: Error) => message.includes(name) && !message.includes("hunter2"),
      );
    });
  }

  it("are all in the manual, with their defaults", () => {
    const manual = readFileSync(new URL("../../docs/settings.md", import.meta.url), "utf8");
    const rows = [...manual.matchAll(/^\| `([A-Z_]+)` \| ([^|]*) \|/gm)];
    const read = new Set<string | symbol>();
    readSettings(new Proxy({}, { get: (_, name) => void read.add(name) }));
    assert.deepEqual(new Set(rows.map(([, name]) => name)), read);
    const defaults = rows
      .filter(([, , value]) => /^[\d,]+$/.test(value))
      .map(([, name, value]) => [name, value.replaceAll(",", "")]);
    assert.deepEqual(readSettings(Object.fromEntries(defaults)), readSettings({}));
  });
});
