import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const inWeb = (path: string): string => fileURLToPath(new URL(`src/web/${path}`, import.meta.url));

export default defineConfig({
  root: inWeb(""),
  publicDir: false,
  logLevel: "warn",
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    reportCompressedSize: false,
    // Monaco is one large chunk, which only the playground loads.
    chunkSizeWarningLimit: 4000,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: [inWeb("index.html"), inWeb("editor.html")],
      checks: { moduleLevelDirective: false, pluginTimings: false },
    },
  },
});
