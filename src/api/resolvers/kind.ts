import type { Api, RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import type { Rows } from "../rows.js";

/** What differs between boards and plans when a request creates, waits for or follows one. */
export interface Kind<Row, P> {
  readonly typeName: "Board" | "Plan";
  readonly rowsOf: (api: Api) => Rows<Row, P>;
  /** The large columns that the selections need. */
  readonly partsFor: (selections: readonly Selection[]) => P[];
  /** Charges the budget for returning the rows, without their `resultFields`. */
  readonly charge: (context: RequestContext, rows: readonly Row[], selection: Selection) => void;
  /** The fields that grow with the result and cannot be null, so that an error in one removes the whole row. */
  readonly resultFields: readonly string[];
  /** Adds them to the request's log line. */
  readonly log: (context: RequestContext, rows: readonly Row[]) => void;
  /** It differs between two reads of a row whenever a client would see a change. */
  readonly stampOf: (row: Row) => string;
  /** Whether it can change after it is final. If not, a subscription ends then. */
  readonly canBeUpdated: boolean;
  /** The event that a subscriber must get before `row`, if any, when the last one that it got was of `sentVersion`. */
  readonly missedEvent?: (row: Row, sentVersion: number | undefined) => Row | undefined;
}
