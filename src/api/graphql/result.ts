import { OperationTypeNode, getOperationAST, type DocumentNode, type FormattedExecutionResult } from "graphql";
import type { RequestContext } from "../context.js";
import { formatError } from "../errors.js";
import { UNCOUNTED_BYTES } from "../memory.js";

interface Result {
  readonly data?: Record<string, unknown> | null;
  readonly errors?: readonly unknown[];
}

/** A result as the client sees it, over HTTP or a WebSocket. */
export function formatResult({ api, logFields, warnings }: RequestContext, result: Result): FormattedExecutionResult {
  return {
    errors: result.errors?.map((error) => formatError(api, logFields, error)),
    data: result.data,
    extensions: warnings.length > 0 ? { warnings } : undefined,
  };
}

/**
 * Writes a result as JSON, and counts it against MAX_BYTES_IN_FLIGHT. If there is no room, a query is refused, since
 * the client can repeat it. Any other result must be delivered.
 */
export function serialize(
  { api, reservation }: RequestContext,
  result: FormattedExecutionResult,
  { document, operationName }: { document: DocumentNode; operationName?: string | null },
): string | Buffer {
  const json = JSON.stringify(result);
  if (json.length <= UNCOUNTED_BYTES) return json;
  const isQuery = getOperationAST(document, operationName)?.operation === OperationTypeNode.QUERY;
  // A request that was admitted earlier is not refused after its work is done.
  if (isQuery && reservation.bytes === 0 && !reservation.tryReserve(json.length)) throw api.memory.overloaded();
  // A socket would keep both the string and its own copy of the bytes.
  const bytes = Buffer.from(json);
  reservation.resize(bytes.length);
  return bytes;
}
