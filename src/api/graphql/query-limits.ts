import { GraphQLError, Kind, parse, type DocumentNode, type FieldNode, type SelectionSetNode } from "graphql";
import { limitExceeded } from "../../core/limits.js";
import type { Limits } from "../settings.js";

const MOST_REMEMBERED = 500;
const LONGEST_REMEMBERED = 10_000;
const CHARACTERS_PER_TOKEN = 4;
const USE_VARIABLES = "send long lists and grids as variables";

export type QueryChecker = (query: string) => DocumentNode;

/** Parses a query and holds it to the limits, before GraphQL validates it: that alone can take minutes. */
export function createQueryChecker(limits: Limits): QueryChecker {
  const remembered = new Map<string, DocumentNode>();
  return (query) => {
    const known = query.length <= LONGEST_REMEMBERED ? remembered.get(query) : undefined;
    if (known) return known;
    const document = parseWithinLimits(query, limits);
    checkShape(document, limits);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    if (query.length <= LONGEST_REMEMBERED) remembered.set(query, document);
    return document;
  };
}

function tooManyTokens(limits: Limits): Error {
  return limitExceeded("the query has too many tokens", limits.queryTokens, "MAX_QUERY_TOKENS", USE_VARIABLES);
}

function tooDeep(limits: Limits): Error {
  return limitExceeded("the query is nested too deeply", limits.depth, "MAX_DEPTH");
}

function parseWithinLimits(query: string, limits: Limits): DocumentNode {
  // Lines, comments and escapes cost the parser as much as tokens do, but it does not count them.
  const costly = /[\n\r\\]/g;
  for (let count = 0; costly.test(query); count++) if (count >= limits.queryTokens) throw tooManyTokens(limits);
  try {
    return parse(query, { maxTokens: limits.queryTokens });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep(limits);
    if (error instanceof GraphQLError && error.message.endsWith("Parsing aborted.")) throw tooManyTokens(limits);
    throw error;
  }
}

/** Counts with fragments spread out, and stops at the first limit, so that no nesting of them can multiply the work. */
function checkShape(document: DocumentNode, limits: Limits): void {
  const fragments = new Map<string, SelectionSetNode>();
  for (const node of document.definitions) {
    if (node.kind === Kind.FRAGMENT_DEFINITION) fragments.set(node.name.value, node.selectionSet);
  }
  const visited = new Set<SelectionSetNode>();
  const open = new Set<SelectionSetNode>();
  const withArguments = new Map<string, Set<FieldNode>>();
  let selections = 0;
  let aliases = 0;

  function walk(set: SelectionSetNode | undefined, depth: number): void {
    // Validation reports a missing fragment, or a ring of them.
    if (set === undefined || open.has(set)) return;
    if (depth > limits.depth) throw tooDeep(limits);
    visited.add(set);
    open.add(set);
    for (const node of set.selections) {
      if (++selections > limits.queryFields) {
        throw limitExceeded("the query selects too many fields", limits.queryFields, "MAX_QUERY_FIELDS");
      }
      if (node.kind !== Kind.FIELD) {
        walk(node.kind === Kind.FRAGMENT_SPREAD ? fragments.get(node.name.value) : node.selectionSet, depth);
        continue;
      }
      if (node.alias && ++aliases > limits.aliases) {
        throw limitExceeded("the query has too many aliases", limits.aliases, "MAX_ALIASES");
      }
      const key = (node.alias ?? node.name).value;
      if (node.arguments?.length) withArguments.set(key, (withArguments.get(key) ?? new Set()).add(node));
      walk(node.selectionSet, depth + 1);
    }
    open.delete(set);
  }

  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION]) {
    for (const node of document.definitions) {
      if (node.kind === kind && "selectionSet" in node && !visited.has(node.selectionSet)) walk(node.selectionSet, 1);
    }
  }
  if (tokensCompared(withArguments.values()) > limits.queryTokens) throw tooManyTokens(limits);
}

/** Validation compares the arguments of each field with those of every other under the same name. */
function tokensCompared(groups: Iterable<Set<FieldNode>>): number {
  let characters = 0;
  for (const fields of groups) {
    for (const { loc } of [...fields].flatMap((field) => field.arguments ?? [])) {
      characters += (fields.size - 1) * (loc ? loc.end - loc.start : 0);
    }
  }
  return characters / CHARACTERS_PER_TOKEN;
}
