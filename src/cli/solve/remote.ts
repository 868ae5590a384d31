// Solves a board on a running service, for --server.
import type { NewBoard } from "../../core/board/input.js";
import type { SolveState } from "../../core/board/packed.js";
import { badInput, type ErrorCode, PathboardError } from "../../core/errors.js";
import type { Point } from "../../core/point.js";
import { badFlag, type Flags } from "./flags.js";
import type { Answer } from "./report.js";
import { printable, reasonFor } from "./terminal.js";

export interface Service {
  readonly endpoint: URL;
  readonly key: string | undefined;
}

interface Reply<T> {
  readonly data?: T | null;
  readonly errors?: readonly { readonly message?: unknown; readonly extensions?: { readonly code?: ErrorCode } }[];
}

/** A result can have both data and an error: a board may be stored although the wait for its path fails. */
interface RequestResult<T> {
  readonly data: T | null;
  readonly error: PathboardError | null;
}

const REQUEST_TIMEOUT_MS = 120_000;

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
const PAGE_SIZE = 100_000;
const MAX_WAIT_MINUTES = 10;

const FIELDS = `id settled { version state failure steps cost path(offset: $offset, first: ${PAGE_SIZE}) { x y } }`;
const CREATE = `mutation ($board: NewBoard!, $offset: Int! = 0) { board: createBoard(board: $board) { ${FIELDS} } }`;
const READ = `query ($id: ID!, $offset: Int!) { board(id: $id) { ${FIELDS} } }`;

/** The service that the flags name, if any. */
export function findService({ server, key: keyFlag }: Flags): Service | null {
  if (server === undefined) {
    if (keyFlag !== undefined) throw badInput("--key applies only with --server");
    return null;
  }
  const endpoint = URL.parse(server.includes("://") ? server : `http://${server}`);
  if (endpoint?.username || endpoint?.password) throw badInput("--server may not hold a password; use --key");
  if (endpoint === null || !["http:", "https:"].includes(endpoint.protocol)) {
    throw badFlag("--server", server, "a URL such as http://127.0.0.1:8080");
  }
  const path = endpoint.pathname.replace(/\/+$/, "");
  endpoint.pathname = /\/(graphql|query)$/.test(path) ? path : `${path}/graphql`;

  const key = (keyFlag ?? process.env.PATHBOARD_KEY)?.trim() || undefined;
  if (key !== undefined && /[^ -~]/.test(key)) throw badInput("the key may hold only printable ASCII characters");
  return { endpoint, key };
}

/** Stores the board, and waits for the service's answer. */
export async function solveRemotely(service: Service, input: NewBoard): Promise<Answer> {
  const created = await request<Stored>(service, CREATE, { board: input });
  const id = created.data?.board?.id ?? "";
  if (!/^\d+$/.test(id)) throw created.error ?? notPathboard(service.endpoint, "no board in the reply");
  const read = async (offset: number): Promise<Settled> => settledIn(await request(service, READ, { id, offset }), id);

  const deadline = Date.now() + MAX_WAIT_MINUTES * 60_000;
  let board = settledIn(created, id);
  while (board.state === "PENDING" && Date.now() < deadline) board = await read(0);

  const { state, failure, steps, cost } = board;
  if (state === "PENDING") throw storedBut(id, `no worker solved it in ${MAX_WAIT_MINUTES} minutes`);
  if (state === "FAILED") throw storedBut(id, `its solve failed: ${printable(failure ?? "")}`);
  const pages = [board.path];
  for (let offset = PAGE_SIZE; offset <= (steps ?? 0); offset += PAGE_SIZE) pages.push((await read(offset)).path);
  return { id, state, steps, cost, path: pages.flat() };
}

function settledIn({ data, error }: RequestResult<Stored>, id: string): Settled {
  if (error !== null) throw storedBut(id, error.message, error.code);
  const settled = data?.board?.settled;
  if (settled?.version === 1) return settled;
  throw storedBut(id, "was changed before its answer could be read", "VERSION_CONFLICT");
}

/** The id lets the user come back for the answer. */
function storedBut(id: string, problem: string, code: ErrorCode = "UNAVAILABLE"): PathboardError {
  return new PathboardError(code, `board ${id} was stored, but ${problem}`);
}

async function request<T>({ endpoint, key }: Service, query: string, variables: object): Promise<RequestResult<T>> {
  let response: Response;
  try {
    response = await fetch(endpoint, {
      method: "POST",
      headers: { "content-type": "application/json", ...(key !== undefined && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ query, variables }),
      // A redirect would carry the board somewhere that the user did not name.
      redirect: "manual",
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
  } catch (error) {
    const reason = reasonFor((error as Error).cause ?? error) || "connection failed";
    const message = `cannot reach ${endpoint.href}: ${printable(reason)}`;
    return { data: null, error: new PathboardError("UNAVAILABLE", message) };
  }

  const reply = (await response.json().catch(() => null)) as Reply<T> | null;
  const data = reply?.data ?? null;
  const first = reply?.errors?.[0];
  if (typeof first?.message !== "string") {
    return { data, error: data === null ? notPathboard(endpoint, `HTTP ${response.status}`) : null };
  }
  const code = first.extensions?.code ?? "UNAVAILABLE";
  const problem = key === undefined ? "needs a key" : "does not accept this key";
  const message =
    code === "UNAUTHENTICATED"
      ? `the service ${problem}; give one with --key or PATHBOARD_KEY`
      : `the service says: ${printable(first.message)}`;
  return { data, error: new PathboardError(code, message) };
}

function notPathboard(endpoint: URL, found: string): PathboardError {
  return new PathboardError("UNAVAILABLE", `${endpoint.href} did not answer as a Pathboard service does (${found})`);
}
