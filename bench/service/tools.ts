import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Client } from "../../test/support/client.js";
import { SET_UPS } from "../../test/support/service.js";
import { table } from "../print.js";

export const [EMBEDDED, POSTGRES, POSTGRES_AND_REDIS] = SET_UPS;
export const CREATE = "mutation ($board: NewBoard) { createBoard(board: $board) { id } }";
export const CREATE_MANY = "mutation ($boards: [NewBoard!]!) { createBoards(boards: $boards) { id } }";

const agent = new Agent({ keepAlive: true });

/** Lighter than fetch, so that the client takes less of the machine from what it measures. Rejects on any error. */
export function post(url: string, body: string | Buffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { method: "POST", agent, headers: { "content-type": "application/json" } };
    const sent = request(`${url}/graphql`, options, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk) => (text += chunk));
      response.on("end", () => (text.startsWith('{"data"') ? resolve(text) : reject(new Error(text.slice(0, 400)))));
    });
    sent.on("error", reject).end(body);
  });
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export async function medianMs(times: number, work: () => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < times) samples.push(await timeMs(work));
  return median(samples);
}

export async function untilAllFinal(client: Client): Promise<void> {
  const text = "{ boardConnection(state: PENDING, first: 1) { nodes { id } } }";
  while ((await client.query(text)).boardConnection.nodes.length > 0) await sleep(10);
}

export async function countIn(client: Client, state: string): Promise<number> {
  return (await client.query(`{ boardConnection(state: ${state}) { totalCount } }`)).boardConnection.totalCount;
}

/** The peak resident memory of a process. Linux only. */
export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Starts another client, which solves one small board after another. */
export function startProber(url: string, key = "") {
  const thread = new Worker(new URL("prober.js", import.meta.url), { workerData: { url, key }, execArgv: [] });
  return {
    /** Its longest wait since the last call, in ms. */
    async takeLongestWait(): Promise<number> {
      thread.postMessage("");
      return (await once(thread, "message"))[0];
    },
    stop: () => thread.terminate(),
  };
}

export function printTable(title: string, [head, ...body]: string[][]): void {
  console.log(`\n${title}\n\n${table(head, body)}`);
}
