import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { eventually } from "./processes.js";

export interface Reply {
  status: number;
  data?: any;
  errors?: { message: string; path?: (string | number)[]; extensions: { code: string; [name: string]: unknown } }[];
}

export type Client = ReturnType<typeof connect>;

/** A GraphQL client, as a user of the service would write one. */
export function connect(url: string, key?: string) {
  const authorization: Record<string, string> = key === undefined ? {} : { authorization: `Bearer ${key}` };

  async function request(query: string, variables?: object, signal?: AbortSignal): Promise<Reply> {
    const headers = { "content-type": "application/json", ...authorization };
    const response = await fetch(`${url}/graphql`, {
      method: "POST",
      headers,
      body: JSON.stringify({ query, variables }),
      signal,
    });
    return { status: response.status, ...((await response.json()) as object) };
  }

  /** The data. Throws if there is an error. */
  async function query(text: string, variables?: object) {
    const { data, errors } = await request(text, variables);
    if (errors) throw new Error(`${errors[0].extensions.code}: ${errors[0].message}`);
    return data;
  }

  /** The first error, as "CODE: message". Throws if there is none. */
  async function refusal(text: string, variables?: object) {
    const { data, errors } = await request(text, variables);
    if (!errors) throw new Error(`expected an error, and got ${JSON.stringify(data).slice(0, 200)}`);
    return `${errors[0].extensions.code}: ${errors[0].message}`;
  }

  async function create(board: object, fields = "id") {
    return (await query(`mutation ($board: NewBoard) { createBoard(board: $board) { ${fields} } }`, { board }))
      .createBoard;
  }

  async function update(board: object, fields = "id") {
    return (await query(`mutation ($board: UpdateBoard!) { updateBoard(board: $board) { ${fields} } }`, { board }))
      .updateBoard;
  }

  async function read(id: string, fields: string) {
    return (await query(`query ($id: ID!) { board(id: $id) { ${fields} } }`, { id })).board;
  }

  /** Creates a board, and returns these fields of it once it is settled. */
  async function solve(board: object, fields: string) {
    return (await create(board, `settled(timeoutMs: 60000) { ${fields} }`)).settled;
  }

  async function createPlan(plan: object, fields = "id", options: { requestId?: string; waitMs?: number } = {}) {
    const text = `mutation ($plan: NewPlan!, $requestId: String, $waitMs: Int) {
      createPlan(plan: $plan, requestId: $requestId, waitMs: $waitMs) { ${fields} } }`;
    return (await query(text, { plan, ...options })).createPlan;
  }

  async function readPlan(id: string, fields: string, waitMs?: number) {
    const text = `query ($id: ID!, $waitMs: Int) { plan(id: $id, waitMs: $waitMs) { ${fields} } }`;
    return (await query(text, { id, waitMs })).plan;
  }

  function subscribe(text: string, variables?: Record<string, unknown>) {
    const socketUrl = `${url.replace("http", "ws")}/graphql`;
    const socket = createClient({
      url: socketUrl,
      webSocketImpl: WebSocket,
      connectionParams: authorization,
      retryAttempts: 0,
    });
    const subscription = {
      events: [] as Omit<Reply, "status">[],
      /** "complete", the errors, or the close event. */
      ending: undefined as any,
      waitFor: (matches: (data: any) => unknown) =>
        eventually("an event", () => subscription.events.find(({ data }) => data && matches(data))),
      waitForEnd: () => eventually("the subscription's end", () => subscription.ending),
      close: () => Promise.resolve(socket.dispose()).catch(() => undefined),
      unsubscribe: socket.subscribe(
        { query: text, variables },
        {
          next: (event) => subscription.events.push(event as Omit<Reply, "status">),
          error: (error) => (subscription.ending = error),
          complete: () => (subscription.ending = "complete"),
        },
      ),
    };
    return subscription;
  }

  return { url, request, query, refusal, create, update, read, solve, createPlan, readPlan, subscribe };
}

/** One sample from a Prometheus page, which must have it. */
export async function readMetric(url: string, sample: string) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n");
  const line = lines.find((line) => line.startsWith(`${sample} `));
  if (line === undefined) throw new Error(`${url}/metrics has no sample ${sample}`);
  return Number(line.slice(sample.length));
}
