// Runs the compilers in watch mode, beside a server that restarts when they write.
import { spawn } from "node:child_process";
import { watch } from "node:fs";

const run = (...args) => spawn(process.execPath, args, { stdio: "inherit" });

const children = [
  run("node_modules/typescript/bin/tsc", "--watch", "--preserveWatchOutput"),
  run("node_modules/vite/bin/vite.js", "build", "--watch", "--logLevel", "warn"),
  run(
    "--watch-path=dist/src",
    "--watch-path=schema.graphql",
    "--watch-preserve-output",
    "dist/src/cli/main.js",
    "serve",
  ),
];
const schema = watch(".", (_event, file) => file === "schema.graphql" && run("scripts/generate-types.js"));

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    schema.close();
    for (const child of children) child.kill();
  });
}
