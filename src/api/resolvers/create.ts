import { badField } from "../../core/errors.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { findRow } from "../load.js";
import type { ReadJob } from "../rows.js";
import type { Kind } from "./kind.js";
import type { Request } from "./request-id.js";

export interface Creation<Row, Defined> {
  readonly selection: Selection;
  /** It is for one row. */
  readonly request?: Request;
  /** Checks the input, and charges the budget for the response. */
  define(): Promise<Defined>;
  /** Stores the rows and queues them. Null if the request has been stored already. */
  store(defined: Defined): Promise<Row[] | null>;
}

/** Stores new rows. A request that was made before returns its row instead. */
export async function createOnce<Row extends ReadJob<P>, P extends string, Defined>(
  context: RequestContext,
  kind: Kind<Row, P>,
  creation: Creation<Row, Defined>,
): Promise<Row[]> {
  const { selection, request } = creation;
  let defined: Defined | undefined;
  // This repeats only if the same request is stored, or its row is deleted, between the lookup and the insert.
  for (;;) {
    const earlier = request && (await findEarlier(context, kind, request, selection));
    if (earlier && defined === undefined) kind.charge(context, [earlier], selection);
    const rows = earlier ? [earlier] : await creation.store((defined ??= await creation.define()));
    if (rows === null) continue;
    kind.log(context, rows);
    return rows;
  }
}

async function findEarlier<Row extends ReadJob<P>, P extends string>(
  context: RequestContext,
  kind: Kind<Row, P>,
  { requestId, requestHash }: Request,
  selection: Selection,
): Promise<Row | undefined> {
  const rows = kind.rowsOf(context.api);
  const earlier = await rows.findRequest(context.owner, requestId);
  if (earlier === null) return undefined;
  if (earlier.requestHash !== requestHash) {
    const problem = `${JSON.stringify(requestId)} already made ${rows.table.noun} ${earlier.id}, from other input`;
    throw badField("requestId", problem);
  }
  return findRow(context, rows, earlier.id, kind.partsFor([selection]));
}
