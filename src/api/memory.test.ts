import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Gauge } from "prom-client";
import { MemoryLimiter, Reservation, UNCOUNTED_BYTES } from "./memory.js";

const MB = 1_000_000;

/** A limit of 40 MB. */
function createLimiter(timeoutMs = 60_000) {
  const gauge = () => new Gauge({ name: "unused", help: "unused", registers: [] });
  const limiter = new MemoryLimiter(40 * MB, timeoutMs, { bytesInFlight: gauge(), waitingRequests: gauge() });
  const reserve = (owner: string, bytes: number) => {
    const reservation = new Reservation(limiter, owner);
    return Object.assign(reservation, { admitted: reservation.reserve(bytes) });
  };
  return { limiter, reserve };
}

const heldBy = (reservations: Reservation[]) => reservations.map(({ bytes }) => bytes / MB);

describe("the memory limiter", () => {
  it("gives one owner's requests of one size half of the limit, in the order of arrival", async () => {
    const { limiter, reserve } = createLimiter();
    const requests = [10, 10, 10, 10].map((size) => reserve("ada", size * MB));
    assert.deepEqual(heldBy(requests), [10, 10, 0, 0]);
    requests[1].close();
    await requests[2].admitted;
    assert.deepEqual(heldBy(requests), [10, 0, 10, 0]);
    for (const request of requests.toReversed()) request.close();
    await assert.rejects(requests[3].admitted, /disconnected/);
    assert.equal(limiter.bytesInFlight, 0);
  });

  it("leaves room for another owner and for a smaller request, and does not count a tiny one", () => {
    const { reserve } = createLimiter();
    const requests = [reserve("ada", 10 * MB), reserve("ada", 10 * MB)];
    requests.push(reserve("bob", 10 * MB), reserve("ada", MB), reserve("ada", UNCOUNTED_BYTES));
    assert.deepEqual(heldBy(requests), [10, 10, 10, 1, 0]);
  });

  it("admits a request above the limit when it is alone, and refuses one that waits too long", async () => {
    const { limiter, reserve } = createLimiter(10);
    const first = reserve("ada", 50 * MB);
    await assert.rejects(reserve("bob", MB).admitted, { code: "UNAVAILABLE", message: /MAX_BYTES_IN_FLIGHT/ });
    first.close();
    assert.equal(limiter.bytesInFlight, 0);
  });

  it("gives nothing to a request whose client left while it waited", async () => {
    const { limiter, reserve } = createLimiter();
    const [first, second] = [reserve("ada", 30 * MB), reserve("ada", 30 * MB)];
    second.close();
    await assert.rejects(second.admitted, /disconnected/);
    first.close();
    assert.equal(limiter.bytesInFlight, 0);
  });

  it("does not deadlock when every request that holds memory waits for more", async () => {
    const { limiter, reserve } = createLimiter();
    const requests = [reserve("ada", 10 * MB), reserve("ada", 10 * MB)];
    await Promise.all(
      requests.map((request) => request.reserve(35 * MB).then(() => nextTurn().then(() => request.close()))),
    );
    assert.equal(limiter.bytesInFlight, 0);
  });
});
