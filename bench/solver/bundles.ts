// What the library adds to a game's browser bundle, minified.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compiled } from "./release.js";
import type { Cases, Measurement } from "./timing.js";

async function measure(imports: string, entry = "index.js"): Promise<Measurement[]> {
  const { build } = await import("vite");
  const root = mkdtempSync(join(tmpdir(), "pathboard-bundle-"));
  try {
    const input = join(root, "game.js");
    const names = imports === "*" ? "* as all" : `{ ${imports} }`;
    const used = imports === "*" ? "all" : imports;
    writeFileSync(input, `import ${names} from ${JSON.stringify(compiled(entry))};\nconsole.log(${used});\n`);
    const options = { write: false, modulePreload: false, rolldownOptions: { input } };
    const result = await build({ root, configFile: false, logLevel: "error", build: options });
    const chunks = "output" in result ? result.output : [];
    const code = chunks.map((chunk) => (chunk.type === "chunk" ? chunk.code : "")).join("");
    const title = `import ${names}${entry === "lite.js" ? " from pathboard/lite" : ""}`;
    return [
      { title, unit: "kB", ours: Buffer.byteLength(code) / 1000 },
      { title, unit: "kB gzipped", ours: gzipSync(code).length / 1000 },
    ];
  } finally {
    rmSync(root, { recursive: true });
  }
}

export const BUNDLES: Cases = {
  solve: () => measure("defineBoard, solve"),
  router: () => measure("createRouter"),
  lite: () => measure("createRouter", "lite.js"),
  tour: () => measure("createRouter, findTour"),
  plan: () => measure("createRouter, findPlan, createFleet"),
  all: () => measure("*"),
};
