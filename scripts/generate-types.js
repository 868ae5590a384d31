// Derives the resolvers' types from schema.graphql.
import { readFileSync, writeFileSync } from "node:fs";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import * as resolvers from "@graphql-codegen/typescript-resolvers";
import { parse } from "graphql";

const filename = "src/api/generated.ts";
const types = await codegen({
  filename,
  schema: parse(readFileSync("schema.graphql", "utf8")),
  documents: [],
  plugins: [{ typescript: {} }, { resolvers: {} }],
  pluginMap: { typescript, resolvers },
  config: {
    useTypeImports: true,
    enumsAsTypes: true,
    immutableTypes: true,
    skipTypename: true,
    scalars: { ID: "string", BigInt: "string", DateTime: "Date" },
    contextType: "./context.js#RequestContext",
    mappers: {
      Board: "../store/read.js#ReadBoard",
      Terrain: "../core/board/terrain.js#Terrain as StoredTerrain",
      BoardConnection: "./resolvers/query.js#BoardPage",
      Plan: "../store/read.js#ReadPlan",
      PlanConnection: "./plans/list.js#PlanPage",
    },
  },
});
writeFileSync(filename, `// Generated from schema.graphql by scripts/generate-types.js.\n${types}`);
