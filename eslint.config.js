import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The folders of src that each may import. docs/architecture.md draws the same arrows. */
const ARROWS = {
  core: [],
  formats: ["core"],
  compute: ["core", "formats"],
  store: ["core"],
  telemetry: [],
  jobs: ["core", "store", "compute", "telemetry"],
  api: ["core", "formats", "store", "compute", "jobs", "telemetry"],
  web: ["core", "formats"],
};
const FOLDERS = [...Object.keys(ARROWS), "cli"];
const TESTS = ["**/*.test.ts", "test/**"];

function restrictImports(files, name, allowed, extra = []) {
  const forbidden = FOLDERS.filter((folder) => folder !== name && !allowed.includes(folder));
  const arrow = {
    regex: `^(\\.\\.?/)+(${forbidden.join("|")})/`,
    message: `${name} may import only from: ${allowed.join(", ") || "itself"}.`,
  };
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns: [arrow, ...extra] }] } };
}

const EXTRA = {
  core: [{ regex: "^[^.]", message: "core is pure: it imports no package, not even node:." }],
  api: [{ regex: "/jobs/(?!queue\\.js)", message: "api may use only the queue of jobs." }],
};

export default defineConfig(
  { ignores: ["dist", "**/node_modules", "src/api/generated.ts"] },
  js.configs.recommended,
  tseslint.configs.strict,
  { files: ["**/*.{js,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["src/**/*.{ts,tsx}", "migrations/**/*.ts"],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "max-lines": ["error", { max: 300 }],
    },
  },
  {
    files: TESTS,
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  ...Object.entries(ARROWS).map(([name, allowed]) => restrictImports([`src/${name}/**`], name, allowed, EXTRA[name])),
  restrictImports(["src/{index,lite,maps}.ts", "src/library/**"], "the library", ["core", "formats"]),
);
