import { PathboardError, badField } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { findRequest } from "../../store/requests.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { findRows } from "../load.js";
import type { ReadJob } from "../rows.js";
import type { Kind } from "./kind.js";
import type { Request } from "./request-id.js";

export interface Creation<Row, Defined> {
  readonly selection: Selection;
  readonly request?: Request;
  /** How many rows it makes. */
  readonly count: number;
  /** Checks the input, and charges the budget for the response. */
  readonly define: () => Promise<Defined>;
  /** Stores the rows and queues them. Null if the request has been stored already. */
  store(defined: Defined): Promise<Row[] | null>;
}

/** Stores new rows. A request that was made before returns its rows instead. */
export async function createOnce<Row extends ReadJob<P>, P extends string, Defined>(
  context: RequestContext,
  kind: Kind<Row, P>,
  creation: Creation<Row, Defined>,
): Promise<Row[]> {
  const { selection, request, count } = creation;
  let defined: Defined | undefined;
  // This repeats only if the same request is stored, or its rows are deleted, between the lookup and the insert.
  for (;;) {
    const earlier = request && (await findEarlier(context, kind, request, count, selection));
    if (earlier && defined === undefined) kind.charge(context, earlier, selection);
    const rows = earlier ?? (await creation.store((defined ??= await creation.define())));
    if (rows === null) continue;
    kind.log(context, rows);
    return rows;
  }
}

async function findEarlier<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  kind: Kind<Row, P>,
  { requestId, requestHash }: Request,
  count: number,
  selection: Selection,
): Promise<Row[] | undefined> {
  const rows = kind.rowsOf(context.api);
  const { table } = rows;
  const earlier = await findRequest(context.api.source, table, context.owner, requestId);
  if (earlier.length === 0) return undefined;
  const quoted = JSON.stringify(requestId);
  const other = earlier.find((row) => row.requestHash !== requestHash);
  if (other) throw badField("requestId", `${quoted} already made ${table.noun} ${other.id}, from other input`);

  const ids = earlier.map(({ id }) => id);
  const found = await findRows(context, rows, ids, kind.partsFor([selection]));
  if (found.length === 0) return undefined;
  if (found.length === count) return [...found];
  const gone = count - found.length;
  const message =
    `requestId ${quoted} already made these ${formatCount(count)} ${table.name}, and ${formatCount(gone)} of them ` +
    `${gone === 1 ? "has" : "have"} since been deleted or expired; nothing was created`;
  throw new PathboardError("NOT_FOUND", message, { field: "requestId" });
}
