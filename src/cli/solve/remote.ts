import { PathboardError } from "../../core/errors.js";
import type { NewBoard } from "../../core/input.js";
import type { Point } from "../../core/point.js";
import type { RouteState } from "../../core/route.js";
import { printable } from "./reasons.js";
import { ask, notPathboard, type Service } from "./service.js";
import type { Answer } from "./words.js";

interface Settled {
  readonly version: number;
  readonly state: RouteState | "PENDING" | "FAILED";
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
  const request = async (query: string, variables: object): Promise<Settled & { id: string }> => {
    const { board } = await ask<Stored>(service, query, variables);
    if (!board?.settled || !/^\d+$/.test(board.id)) throw notPathboard(service.endpoint, "no board in the reply");
    if (board.settled.version === 1) return { ...board.settled, id: board.id };
    throw new PathboardError("VERSION_CONFLICT", `board ${board.id} was changed before its answer could be read`);
  };

  const deadline = Date.now() + PATIENCE_MINUTES * 60_000;
  let board = await request(CREATE, { board: input });
  const { id } = board;
  while (board.state === "PENDING" && Date.now() < deadline) board = await request(READ, { id, offset: 0 });

  const { state, failure, steps, cost } = board;
  if (state === "PENDING") {
    throw new PathboardError(
      "UNAVAILABLE",
      `board ${id} is stored, but no worker solved it in ${PATIENCE_MINUTES} minutes`,
    );
  }
  if (state === "FAILED") {
    throw new PathboardError("UNAVAILABLE", `board ${id} is stored, but its solve failed: ${printable(failure ?? "")}`);
  }
  const pages = [board.path];
  for (let offset = PAGE; offset <= (steps ?? 0); offset += PAGE)
    pages.push((await request(READ, { id, offset })).path);
  return { id, state, steps, cost, path: pages.flat() };
}
