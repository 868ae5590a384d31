// The limits on a request's JSON and on its query. They are checked before GraphQL spends time on either.
import { GraphQLError, Kind, parse, type DocumentNode, type FieldNode, type SelectionSetNode } from "graphql";
import { LRUCache } from "lru-cache";
import { checkListLength, formatCount, limitExceeded } from "../../core/limits.js";
import type { Limits } from "../settings.js";

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');
const MAX_CACHED_QUERIES = 500;
const MAX_CACHED_QUERY_LENGTH = 10_000;
const CHARACTERS_PER_TOKEN = 4;
/** A value is parsed, copied by GraphQL, and copied again for a thread. */
const BYTES_PER_VALUE = 100;

export function tooManyBytes(limits: Limits, bytes?: number): Error {
  const found = bytes === undefined ? "the request has too many bytes" : `the request has ${formatCount(bytes)} bytes`;
  return limitExceeded(found, limits.requestBytes, "MAX_REQUEST_BYTES");
}

/**
 * Counts a request's values before it is parsed. Parsing 40 MB of small objects would block the event loop for seconds.
 * Returns about how much memory they will take.
 */
export function checkValueCount(json: Uint8Array, limits: Limits): number {
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      for (at++; at < json.length && json[at] !== QUOTE; at++) if (json[at] === BACKSLASH) at++;
    } else if ((byte === COMMA || byte === BRACKET || byte === BRACE) && ++values > limits.requestValues) {
      const advice = "send fewer or shorter lists, and any walls as a grid";
      throw limitExceeded("the request has too many JSON values", limits.requestValues, "MAX_REQUEST_VALUES", advice);
    }
  }
  return values * BYTES_PER_VALUE;
}

/** Refuses a long list before GraphQL checks each of its entries. */
export function checkVariables(variables: unknown, limits: Limits): void {
  const pending: [string, unknown][] = [["variables", variables]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [name, value] = next;
    if (Array.isArray(value)) {
      checkListLength(name.slice(0, 40), value.length, limits.board.listEntries);
      for (const entry of value) if (typeof entry === "object") pending.push([name, entry]);
    } else if (typeof value === "object" && value !== null) {
      const fields = value as Record<string, unknown>;
      for (const key in fields) if (typeof fields[key] === "object") pending.push([key, fields[key]]);
    }
  }
}

export type QueryChecker = (query: string) => DocumentNode;

/** Parses a query and checks its limits. Without them, GraphQL's validation alone can take minutes. */
export function createQueryChecker(limits: Limits): QueryChecker {
  function check(query: string): DocumentNode {
    const document = parseWithinLimits(query, limits);
    checkShape(document, limits);
    return document;
  }
  const cache = new LRUCache<string, DocumentNode>({ max: MAX_CACHED_QUERIES, memoMethod: check });
  return (query) => (query.length <= MAX_CACHED_QUERY_LENGTH ? cache.memo(query) : check(query));
}

function tooManyTokens(limits: Limits): Error {
  const advice = "send long lists and grids as variables";
  return limitExceeded("the query has too many tokens", limits.queryTokens, "MAX_QUERY_TOKENS", advice);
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

/** Counts with fragments expanded. It stops at the first limit, so nested fragments cannot multiply its own work. */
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
    // Validation reports a missing fragment, or a cycle of fragments.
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
