import assert from "node:assert/strict";
import { chmodSync, cpSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { readSettings } from "../../src/cli/settings.js";
import { scratchFolder } from "../support/processes.js";
import { ROOT, shell } from "./support.js";

export interface Stage {
  /** The folder that stands for the stage's root. */
  root: string;
  workdir: string;
  env: Record<string, string>;
  user?: string;
  volume?: string;
  entrypoint: string[];
  command: string[];
  healthcheck: string[];
}

const linesOf = (file: string) =>
  readFileSync(join(ROOT, file), "utf8")
    .split("\n")
    .filter((line) => /^[^#\s]/.test(line));

/** Runs the steps of the Dockerfile in plain folders, with this machine's Node in place of the base image. Returns the last stage. */
export async function buildWithoutDocker(): Promise<Stage> {
  const stages = new Map<string, Stage>();
  const context = linesOf(".dockerignore");
  let stage = {} as Stage;

  function copy(words: string[]) {
    const from = words[0].startsWith("--from=") ? stages.get(words[0].slice("--from=".length)) : undefined;
    for (const name of words.slice(from ? 1 : 0, -1)) {
      assert.ok(from || context.includes(`!${name}`), `.dockerignore leaves out ${name}`);
      const [source, target] = [join(from?.root ?? ROOT, name), join(stage.workdir, words[words.length - 1])];
      cpSync(source, statSync(source).isDirectory() ? target : join(target, basename(name)), { recursive: true });
    }
  }

  const INSTRUCTIONS: Record<string, (rest: string, words: string[]) => unknown> = {
    FROM(_rest, [, , name = "last"]) {
      stage = { root: scratchFolder(), workdir: "", env: {}, entrypoint: [], command: [], healthcheck: [] };
      chmodSync(stage.root, 0o755);
      stages.set(name, stage);
    },
    WORKDIR: (path) => mkdirSync((stage.workdir = join(stage.root, path)), { recursive: true }),
    ENV: (_rest, words) => Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split("=")))),
    COPY: (_rest, words) => copy(words),
    RUN: (line) =>
      shell(line.replace(/^--mount=\S+ /, ""), stage.workdir, { ...stage.env, npm_config_prefer_offline: "true" }),
    USER: (user) => (stage.user = user),
    VOLUME: (path) => (stage.volume = path),
    EXPOSE: (port) => assert.equal(Number(port), readSettings(stage.env).api.port),
    HEALTHCHECK: (rest) => (stage.healthcheck = JSON.parse(rest.slice(rest.indexOf("[")))),
    ENTRYPOINT: (list) => (stage.entrypoint = JSON.parse(list)),
    CMD: (list) => (stage.command = JSON.parse(list)),
  };

  for (const line of linesOf("Dockerfile")) {
    const [name, ...words] = line.split(" ");
    await (INSTRUCTIONS[name] ?? assert.fail(`${name} is not supported by this test`))(words.join(" "), words);
  }
  return stage;
}
