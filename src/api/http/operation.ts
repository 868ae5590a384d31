import type { IncomingMessage } from "node:http";
import { badInput } from "../../core/errors.js";
import { isRecord } from "../../core/board/values.js";
import { CLIENT_GONE } from "../errors.js";
import { checkValueCount, tooManyBytes } from "../graphql/json-limits.js";
import type { Limits } from "../settings.js";
import { withStatus, type Exchange } from "./exchange.js";

export interface Operation {
  readonly query: string;
  readonly variables?: Record<string, unknown>;
  readonly operationName?: string;
}

/** Reads a GraphQL request from a POST's JSON body, or from a GET's URL. */
export async function readOperation(
  { request, search }: Exchange,
  limits: Limits,
): Promise<{ operation: Operation; bytes: number }> {
  if (request.method === "GET") {
    const { variables, ...rest } = Object.fromEntries(new URLSearchParams(search));
    const operation = checkOperation({ ...rest, variables: variables ? parseJson(variables, "variables") : null });
    return { operation, bytes: search.length };
  }
  // A web page can post any other type to this service without asking it first.
  if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) {
    throw withStatus(415, badInput("the request needs the header Content-Type: application/json"));
  }
  const body = await readBody(request, limits);
  checkValueCount(body, limits);
  const operation = checkOperation(parseJson(body.toString().replace(/^\uFEFF/, ""), "the request's body"));
  return { operation, bytes: body.length };
}

function readBody(request: IncomingMessage, limits: Limits): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const declared = Number(request.headers["content-length"]);
    if (declared > limits.requestBytes) throw withStatus(413, tooManyBytes(limits, declared));
    const chunks: Buffer[] = [];
    let bytes = 0;
    // What comes after the limit is read and dropped, since a client that is cut off never sees the answer.
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= limits.requestBytes) chunks.push(chunk);
      else if (bytes - chunk.length <= limits.requestBytes) reject(withStatus(413, tooManyBytes(limits)));
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(CLIENT_GONE));
  });
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput(`${what} is not JSON: ${(error as Error).message}`);
  }
}

function checkOperation(body: unknown): Operation {
  if (!isRecord(body) || typeof body.query !== "string" || body.query === "") {
    throw badInput('the request needs one object with a "query"; the playground is at /');
  }
  const [variables, operationName] = [body.variables ?? undefined, body.operationName ?? undefined];
  if (variables !== undefined && !isRecord(variables)) throw badInput('"variables" must be an object');
  if (operationName !== undefined && typeof operationName !== "string")
    throw badInput('"operationName" must be a string');
  return { query: body.query, variables, operationName: operationName === "" ? undefined : operationName };
}
