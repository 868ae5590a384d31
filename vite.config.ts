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
      // The tables of output formats name PNG writers, which need Node. The editor renders a PNG on a canvas.
      external: (id, importer) => id === "./png.js" && /\/formats\/(plans\/)?output\.ts$/.test(importer ?? ""),
      checks: { moduleLevelDirective: false, pluginTimings: false, ineffectiveDynamicImport: false },
    },
  },
});
