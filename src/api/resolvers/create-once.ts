import { createHash } from "node:crypto";
import { badInput } from "../../core/errors.js";
import type { NewBoard } from "../../core/board/input.js";
import { insertBoardOnce } from "../../store/insert.js";
import { findRequest, type ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { Selection } from "../graphql/selection.js";
import { findBoard } from "../load.js";
import { defineBoard } from "./define.js";
import { partsFor, payToShow, showBoard } from "./show.js";

const LONGEST_REQUEST_ID = 200;

/** Every key of a NewBoard and of what it holds. Stored hashes depend on this order, so add only to the end. */
const HASHED_KEYS = [
  ...["name", "size", "width", "height", "grid", "legend", "walls", "movement", "corners", "offsets"],
  ...["start", "target", "targets", "maxSteps", "maxCost", "x", "y", "symbol", "cost", "wall"],
  ...["wrap", "links", "agentSize", "agentRadius", "turnCost", "heading", "from", "to", "oneWay", "exits", "entries"],
];

function hashInput(input: NewBoard): string {
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  return createHash("sha256").update(JSON.stringify(given, HASHED_KEYS)).digest("base64url");
}

function checkRequestId(requestId: string): void {
  if (requestId.length === 0 || requestId.length > LONGEST_REQUEST_ID) {
    throw badInput(`requestId has ${requestId.length} characters, and needs from 1 to ${LONGEST_REQUEST_ID}`);
  }
  if (requestId.includes("\0") || /\p{Surrogate}/u.test(requestId)) {
    throw badInput("requestId holds a NUL or a lone surrogate, which is not text");
  }
}

/** Stores the board, unless this request has been made before: then it returns that board as it now stands. */
export async function createOnce(
  context: RequestContext,
  input: NewBoard,
  requestId: string,
  selection: Selection,
): Promise<ReadBoard> {
  checkRequestId(requestId);
  const { api, owner } = context;
  const requestHash = hashInput(input);
  let board;
  // A second round is needed only if the same request is stored, or its board deleted, during the first.
  for (;;) {
    const earlier = await findRequest(api.source, owner, requestId);
    if (earlier !== null) {
      if (earlier.requestHash !== requestHash) {
        throw badInput(`requestId ${JSON.stringify(requestId)} already made board ${earlier.id}, from other input`);
      }
      const existing = await findBoard(context, earlier.id, partsFor([selection]));
      if (existing) return board ? existing : showBoard(context, existing, selection);
    }
    if (board === undefined) {
      board = await defineBoard(context, input);
      payToShow(context, [board], selection);
    }
    const defined = board;
    const stored = await api.backlog(1, () => insertBoardOnce(api.source, owner, defined, { requestId, requestHash }));
    if (stored !== null) {
      api.queue.enqueue([stored]);
      return stored;
    }
  }
}
