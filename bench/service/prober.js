// An ordinary client, on a thread of its own. It solves small boards, and reports its longest wait when asked.
import { parentPort, workerData } from "node:worker_threads";

const fields = "steps shortestPaths { totalCount }";
const query = `mutation { createBoard(board: {grid: "S0\\n1E"}) { settled(timeoutMs: 60000) { ${fields} } } }`;
const headers = { "content-type": "application/json", authorization: `Bearer ${workerData.key}` };
const request = { method: "POST", headers, body: JSON.stringify({ query }) };
let longest = 0;
let isAsked = false;
parentPort.on("message", () => (isAsked = true));

for (;;) {
  const startedAt = performance.now();
  const { data } = await (await fetch(`${workerData.url}/graphql`, request)).json();
  if (data.createBoard.settled.steps !== 2) throw new Error("the small board was not solved");
  longest = Math.max(longest, performance.now() - startedAt);
  if (isAsked) {
    parentPort.postMessage(longest);
    [longest, isAsked] = [0, false];
  }
  await new Promise((resolve) => setTimeout(resolve, 10));
}
