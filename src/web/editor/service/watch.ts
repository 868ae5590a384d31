import type { SolveState } from "../../../core/board/packed.js";
import { createSocket } from "../../shared/endpoint.js";
import { authorizationHeader, readKey } from "../../shared/key.js";
import { POINTS_PER_PAGE, type Path } from "./answers.js";
import { pause, request, RETRY_MS } from "./request.js";

/** The result of solving one version of a board. */
export interface Outcome {
  readonly version: number;
  readonly state: SolveState;
  readonly failure: string | null;
  readonly steps: number | null;
  readonly cost: number | null;
  /** As it arrives, only the first page of a long path. */
  readonly path: Path;
}

const KEEP_ALIVE_MS = 10_000;
const FIELDS = `{ version state failure steps cost path(first: ${POINTS_PER_PAGE}) { x y } }`;
const SUBSCRIPTION = `subscription Watch($id: ID!) { boardChanged(id: $id) ${FIELDS} }`;
const QUERY = `query Outcome($id: ID!) { board(id: $id) ${FIELDS} }`;

/** Reports a board's outcomes, across lost connections, until `signal` aborts. Throws NOT_FOUND when it is deleted. */
export async function watchBoard(
  id: string,
  onOutcome: (outcome: Outcome) => void,
  onInterruption: () => void,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    let outcomes = 0;
    const onData = ({ boardChanged }: { boardChanged: Outcome }): void => {
      outcomes++;
      onOutcome(boardChanged);
    };
    await listen(SUBSCRIPTION, { id }, onData, signal);
    if (outcomes > 0) onInterruption();
    // A request finds out why the subscription ended: it waits for the service or a key, and throws if the board has
    // been deleted. Where a proxy blocks WebSockets, this polling is how outcomes arrive.
    onOutcome((await request<{ board: Outcome }>(QUERY, { id }, signal)).board);
    await pause(RETRY_MS);
  }
}

/** Runs a subscription, and resolves when it ends for any reason. */
export function listen<Data>(
  query: string,
  variables: Record<string, unknown>,
  onData: (data: Data) => void,
  signal: AbortSignal,
): Promise<void> {
  const socket = createSocket(authorizationHeader(readKey()).authorization, KEEP_ALIVE_MS);
  let silence: number | undefined;
  socket.on("ping", (received) => {
    if (!received) silence = window.setTimeout(() => socket.terminate(), KEEP_ALIVE_MS);
  });
  socket.on("pong", () => clearTimeout(silence));

  return new Promise((resolve) => {
    const end = (): void => {
      signal.removeEventListener("abort", end);
      clearTimeout(silence);
      unsubscribe();
      resolve();
    };
    const unsubscribe = socket.subscribe<Data>(
      { query, variables },
      { next: ({ data }) => (data ? onData(data) : end()), error: end, complete: end },
    );
    signal.addEventListener("abort", end);
  });
}
