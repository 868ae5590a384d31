import { Nodes } from "./nodes.js";
import { OpenList } from "./open-list.js";

/** Memory that searches share, so that a short one pays only for the squares that it touches. */
export interface Scratch {
  /** A byte a square, all 0 between searches. */
  readonly marks: Uint8Array;
  /** A number a square. It holds whatever the last search left. */
  readonly numbers: Int32Array;
  /** They find their squares through `numbers`, so a search uses one or the other. */
  readonly nodes: Nodes;
  readonly open: OpenList;
}

/** After a search that reaches more squares than this, new memory is cheap by comparison, and the old is let go. */
const LARGE_SEARCH = 2 ** 19;

let spare: Scratch | null = null;

/** The borrower has it alone, so a search that throws cannot leave marks for the next. */
export function borrowScratch(squares: number): Scratch {
  const scratch = spare;
  spare = null;
  if (scratch !== null && scratch.marks.length >= squares) return scratch;
  const numbers = new Int32Array(squares);
  return { marks: new Uint8Array(squares), numbers, nodes: new Nodes(numbers), open: new OpenList() };
}

/** The search must have cleared its marks. `reached` decides whether the memory is kept. */
export function returnScratch(scratch: Scratch, reached: number): void {
  if (reached > LARGE_SEARCH) return;
  scratch.nodes.count = 0;
  scratch.open.clear();
  spare = scratch;
}
