import { countBoardReads, openSocket } from "../../test/support/connections.js";
import { eventually } from "../../test/support/processes.js";
import { scatteredBoard } from "../../test/support/samples.js";
import { startService } from "../../test/support/service.js";
import { figure } from "../print.js";
import { POSTGRES_AND_REDIS, medianMs, peakMegabytes, printTable } from "./tools.js";

const SUBSCRIPTIONS = 5000;
const UPDATES = 5;
/** An update changes a board twice: it becomes PENDING, and then SOLVED. */
const CHANGES = 2 * UPDATES;

/** The subscribers have an API process of their own, so every read that it makes is for them. */
export async function measureSubscribers() {
  const { env, stop } = await POSTGRES_AND_REDIS.prepare();
  const writer = await startService({ env });
  const rows = [["sockets", "dropped", "ms until all have the new path", "reads for each change", "peak MB"]];
  for (const socketCount of [SUBSCRIPTIONS, 50]) {
    const counter = await countBoardReads(env.DATABASE_URL);
    const api = await startService({ role: "api", env: { ...env, DATABASE_URL: counter.url } });
    const { id } = await writer.solve(scatteredBoard(512, 512, 20), "id");
    const sockets = await Promise.all(Array.from({ length: socketCount }, () => openSocket(api.url)));
    let [paths, dropped] = [0, 0];
    for (const socket of sockets) {
      socket.on("close", () => (dropped += SUBSCRIPTIONS / socketCount));
      socket.on("message", (message: Buffer) => {
        if (!message.includes('"type":"next"')) dropped++;
        else if (message.includes('"SOLVED"')) paths++;
      });
    }
    const untilAllHavePath = async () => {
      await eventually("every subscriber's path", () => paths + dropped >= SUBSCRIPTIONS, 120_000);
      paths = 0;
    };
    const query = `subscription { boardChanged(id: ${id}) { version state path { x y } } }`;
    for (let count = 0; count < SUBSCRIPTIONS; count++) sockets[count % socketCount].subscribe(query);
    await untilAllHavePath();

    counter.reads = 0;
    const ms = await medianMs(UPDATES, () => writer.update({ id, name: "changed" }).then(untilAllHavePath));
    rows.push([socketCount, dropped, ms, counter.reads / CHANGES, peakMegabytes(api.child.pid)].map(figure));
    for (const socket of sockets) socket.terminate();
    await api.stop();
  }
  await writer.stop();
  await stop();
  printTable("5,000 subscriptions to the path of one 512×512 board", [...rows, ["target", "0", "", "≤ 1", ""]]);
}
