import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { buildSchema, getNamedType, getNullableType, isEnumType, isInputObjectType, isListType } from "graphql";
import { identifyRequest } from "./request-id.js";

const read = (file: string) => readFileSync(new URL(`../../../${file}`, import.meta.url), "utf8");
const hashOf = (input: any) => identifyRequest("any", input).requestHash;

/** Values of a GraphQL input type. Each after the first differs from the first in one place. */
function variantsOf(wrapped: any): any[] {
  const type: any = getNullableType(wrapped);
  if (isListType(type)) return variantsOf(type.ofType).map((item) => [item]);
  if (isEnumType(type)) return type.getValues().map(({ name }) => name);
  if (!isInputObjectType(type))
    return { String: ["a", "b"], Boolean: [true, false] }[getNamedType(type).name] ?? [1, 2];
  const fields = Object.values(type.getFields()).map(({ name, type }) => [name, variantsOf(type)] as const);
  const first = Object.fromEntries(fields.map(([name, values]) => [name, values[0]]));
  return [first, ...fields.flatMap(([name, values]) => values.slice(1).map((value) => ({ ...first, [name]: value })))];
}

describe("the hash of a request", () => {
  it("is what each release stored", () => {
    const lines = [1, 2].flatMap((format) => read(`test/releases/request-hashes-${format}.jsonl`).trim().split("\n"));
    assert.equal(lines.length, 3 + 27);
    for (const { input, hash } of lines.map((line) => JSON.parse(line))) assert.equal(hashOf(input), hash);
  });

  it("changes with every field of NewBoard, at any depth", () => {
    const inputs = variantsOf(buildSchema(read("schema.graphql")).getType("NewBoard"));
    assert.ok(inputs.length > 60);
    assert.equal(new Set(inputs.map(hashOf)).size, inputs.length);
  });
});
