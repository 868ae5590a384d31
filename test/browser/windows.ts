// Editor windows whose network can fail.
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import { expectStatus, openPage } from "../support/browser.js";
import type { setUpEditor } from "./editor.js";

const NETWORK_ERRORS = /ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_)|WebSocket|establish a connection|was interrupted/;
const WORKING = { isUp: true, losesAnswers: false, holdsAnswers: false, losesRequests: false };

/** The window reaches the service through a TCP relay of its own. */
export async function openWindow(t: TestContext, editor: ReturnType<typeof setUpEditor>, id: string) {
  const sockets = new Set<Socket>();
  const network = { ...WORKING, lostSaves: 0 };
  const relay = createServer((client) => {
    const server = connect(Number(new URL(editor.service.url).port), "127.0.0.1");
    for (const socket of [client, server]) {
      sockets.add(socket);
      socket.on("error", () => undefined).on("close", () => [client, server].forEach((end) => end.destroy()));
    }
    client.on("data", (data) => {
      if (!network.losesRequests) server.write(data);
      else if (data.includes("updateBoard")) network.lostSaves++;
    });
    server.on("data", (data) => (network.losesAnswers ? client.destroy() : network.holdsAnswers || client.write(data)));
    if (!network.isUp) client.destroy();
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}/editor`;
  const page = await openPage(t, editor.browser, `${url}?board=${id}`, { expectedErrors: NETWORK_ERRORS });
  const breakConnections = () => {
    network.isUp = false;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => (breakConnections(), relay.close()));
  page.on("dialog", (dialog) => dialog.accept());
  await expectStatus(page, /./);
  return {
    page,
    url,
    network,
    breakConnections,
    /** Resolves when the page has noticed. */
    async goOffline() {
      breakConnections();
      await page.getByText("The service is away").waitFor();
    },
    goOnline: () => void Object.assign(network, WORKING),
  };
}

/** Counts the records in the page's IndexedDB. */
export function countStoredEdits(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const opening = indexedDB.open("pathboard");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const counting = opening.result.transaction("edits").objectStore("edits").count();
    await new Promise((resolve) => (counting.onsuccess = resolve));
    return counting.result;
  });
}
