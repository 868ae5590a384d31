import { type ErrorCode, PathboardError } from "../../core/errors.js";
import type { NewBoard } from "../../core/board/input.js";
import type { SolveState } from "../../core/board/packed.js";
import type { Point } from "../../core/point.js";
import { printable } from "./reasons.js";
import { ask, notPathboard, type Outcome, type Service } from "./service.js";
import type { Answer } from "./words.js";

interface Settled {
  readonly version: number;
  readonly state: SolveState;
  readonly failure: string | null;
  readonly steps: number | null;
  readonly cost: number | null;
  readonly path: readonly Point[];
}

interface Stored {
  readonly board?: { readonly id: string; readonly settled: Settled | null };
}

/** The most points that the service puts in one answer. */
const PAGE = 100_000;
const PATIENCE_MINUTES = 10;

const FIELDS = `id settled { version state failure steps cost path(offset: $offset, first: ${PAGE}) { x y } }`;
const CREATE = `mutation ($board: NewBoard!, $offset: Int! = 0) { board: createBoard(board: $board) { ${FIELDS} } }`;
const READ = `query ($id: ID!, $offset: Int!) { board(id: $id) { ${FIELDS} } }`;

/** Stores the board, and waits for the service's answer. */
export async function solveRemotely(service: Service, input: NewBoard): Promise<Answer> {
  const created = await ask<Stored>(service, CREATE, { board: input });
  const id = created.data?.board?.id ?? "";
  if (!/^\d+$/.test(id)) throw created.refusal ?? notPathboard(service.endpoint, "no board in the reply");
  const read = async (offset: number): Promise<Settled> => settledIn(await ask(service, READ, { id, offset }), id);

  const deadline = Date.now() + PATIENCE_MINUTES * 60_000;
  let board = settledIn(created, id);
  while (board.state === "PENDING" && Date.now() < deadline) board = await read(0);

  const { state, failure, steps, cost } = board;
  if (state === "PENDING") throw storedBut(id, `no worker solved it in ${PATIENCE_MINUTES} minutes`);
  if (state === "FAILED") throw storedBut(id, `its solve failed: ${printable(failure ?? "")}`);
  const pages = [board.path];
  for (let offset = PAGE; offset <= (steps ?? 0); offset += PAGE) pages.push((await read(offset)).path);
  return { id, state, steps, cost, path: pages.flat() };
}

function settledIn({ data, refusal }: Outcome<Stored>, id: string): Settled {
  if (refusal !== null) throw storedBut(id, refusal.message, refusal.code);
  const settled = data?.board?.settled;
  if (settled?.version === 1) return settled;
  throw storedBut(id, "was changed before its answer could be read", "VERSION_CONFLICT");
}

/** The id lets the user come back for the answer. */
function storedBut(id: string, problem: string, code: ErrorCode = "UNAVAILABLE"): PathboardError {
  return new PathboardError(code, `board ${id} was stored, but ${problem}`);
}
