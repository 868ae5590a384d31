import assert from "node:assert/strict";
import { after, before, describe, it, type TestContext } from "node:test";
import { SABOTAGE, sabotagedBoard } from "../faults/sabotage.js";
import { openSocket } from "../support/connections.js";
import { eventually } from "../support/processes.js";
import { KNIGHT } from "../support/samples.js";
import { startService, type Service } from "../support/service.js";

const subscribe = (id: string, query: string) => ({ id, type: "subscribe", payload: { query } });
const complete = (id: string) => ({ id, type: "complete" });

describe("an id that a graphql-ws client uses again, at once after its own complete", () => {
  let service: Service;
  before(async () => (service = await startService({ env: { ...SABOTAGE, MAX_SUBSCRIPTIONS: "1" } })));
  after(() => service?.child.kill());

  async function open(test: TestContext) {
    const socket = await openSocket(service.url);
    test.after(() => socket.terminate());
    const received: any[] = [];
    socket.on("message", (text) => received.push(JSON.parse(String(text))));
    return {
      received,
      waitFor: (text: string) => eventually(text, () => JSON.stringify(received).includes(text)),
      /** Sends the messages in one packet. */
      send(...messages: object[]) {
        const tcp = (socket as any)._socket;
        tcp.cork();
        for (const message of messages) socket.send(JSON.stringify(message));
        tcp.uncork();
      },
    };
  }

  for (const id of ["1", "long".repeat(500)]) {
    it(`delivers the new subscription and not the old, with an id of ${id.length} characters`, async (test) => {
      const boards = await Promise.all(["old", "new"].map((name) => service.solve({ ...KNIGHT, name }, "id")));
      const [old, fresh] = boards.map((board) => `subscription { boardChanged(id: ${board.id}) { name } }`);
      const { send, waitFor, received } = await open(test);
      send(subscribe(id, old));
      await waitFor('"old"');
      send(complete(id), subscribe(id, fresh));
      await waitFor('"new"');
      await service.update({ id: boards[0].id, name: "unwanted" });
      await service.update({ id: boards[1].id, name: "newer" });
      await waitFor('"newer"');
      await service.query(`mutation { deleteBoard(id: ${boards[1].id}) }`);
      await waitFor('"complete"');
      const names = received.map(({ type, payload }) => payload?.data.boardChanged.name ?? type);
      assert.deepEqual([...new Set(names)], ["old", "new", "newer", "complete"]);
    });
  }

  it("answers only the last of several queries that were cancelled before their answers", async (test) => {
    const { id } = await service.create(sabotagedBoard("slow"));
    const waiting = subscribe("1", `{ board(id: ${id}) { settled { state } } }`);
    const { send, waitFor, received } = await open(test);
    send(waiting, complete("1"), waiting, complete("1"), subscribe("1", `{ board(id: ${id}) { id } }`));
    await waitFor('"complete"');
    await service.read(id, "settled { state }");
    assert.deepEqual(received, [{ id: "1", type: "next", payload: { data: { board: { id } } } }, complete("1")]);
  });
});
