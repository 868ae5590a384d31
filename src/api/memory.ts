import type { Amounts } from "../compute/budget.js";
import { PathboardError } from "../core/errors.js";
import { formatCount } from "../core/limits.js";
import type { Metrics } from "../telemetry/metrics.js";
import { CLIENT_DISCONNECTED } from "./errors.js";

/** Anything this small is not counted and never waits. A socket's own buffers hold as much. */
export const UNCOUNTED_BYTES = 65_536;
/** A waiting request needs some memory too, so one that finds a queue this long is refused at once. */
const MAX_QUEUE_LENGTH = 10_000;
/** As a part of the limit. Above a third, a flow has no room for a second; below a half, another flow has room. */
const LARGEST_ESTIMATE = 0.35;

/** About how much memory a response takes while it is built. GraphQL creates several promises for each point. */
export function bytesToBuild({ points = 0, fields = 0, characters = 0 }: Partial<Amounts>): number {
  return 600 * points + 30 * fields + characters;
}

/** What to reserve for a message of unknown length: a megabyte at first, and then the most that it can have. */
export function bytesToReserve(received: number, limit: number): number {
  if (received <= UNCOUNTED_BYTES) return received;
  return Math.min(received <= 2 ** 20 ? 2 ** 20 : Infinity, limit);
}

/** The requests of one owner and one size class. They are admitted in FIFO order. */
interface Flow {
  readonly queue: Set<Waiter>;
  held: number;
}

interface Waiter {
  readonly reservation: Reservation;
  readonly flow: Flow;
  readonly bytes: number;
  /** Ends the wait, with an error unless the bytes were granted. */
  readonly finish: (error?: Error) => void;
}

/** 0 for the sizes that are not counted. Each later class holds sizes up to four times as large. */
function sizeClassOf(bytes: number): number {
  return Math.max(0, Math.ceil(Math.log2(bytes / UNCOUNTED_BYTES) / 2));
}

/**
 * Bounds the bytes of all requests and responses in progress. It shares them by the dynamic threshold rule of network
 * switches: a flow may hold no more than is free. So one flow gets at most half, and there is always room left for
 * another key, or for a smaller request of the same key.
 */
export class MemoryLimiter {
  private readonly flows = new Map<string, Flow>();
  private readonly waiters = new Set<Waiter>();
  private held = 0;
  private heldByWaiters = 0;

  constructor(
    private readonly limit: number,
    readonly timeoutMs: number,
    private readonly metrics: Pick<Metrics, "bytesInFlight" | "waitingRequests">,
  ) {}

  get bytesInFlight(): number {
    return this.held;
  }

  /**
   * What to reserve for work that is estimated to take `bytes`. At the cap, a key runs one such task at a time, and
   * leaves room for another key's. Without it, the task would wait for a moment in which no other request runs.
   */
  capEstimate(bytes: number): number {
    return Math.min(bytes, Math.floor(this.limit * LARGEST_ESTIMATE));
  }

  overloaded(): PathboardError {
    const limit = `${formatCount(this.limit)} bytes (MAX_BYTES_IN_FLIGHT)`;
    const message = `the service is busy with other large requests, which share ${limit}; try again later`;
    return new PathboardError("UNAVAILABLE", message, { limit: "MAX_BYTES_IN_FLIGHT" });
  }

  flowFor(owner: string, bytes: number): Flow {
    const key = `${sizeClassOf(bytes)}/${owner}`;
    const flow = this.flows.get(key) ?? { queue: new Set(), held: 0 };
    this.flows.set(key, flow);
    return flow;
  }

  hasRoom(flow: Flow, bytes: number): boolean {
    return flow.held + bytes <= this.limit - this.held;
  }

  add(flow: Flow, bytes: number): void {
    flow.held += bytes;
    this.held += bytes;
    this.metrics.bytesInFlight.set(this.held);
  }

  enqueue(waiter: Waiter): void {
    this.waiters.add(waiter);
    waiter.flow.queue.add(waiter);
    this.heldByWaiters += waiter.reservation.bytes;
    this.metrics.waitingRequests.inc();
  }

  dequeue(waiter: Waiter): void {
    this.waiters.delete(waiter);
    waiter.flow.queue.delete(waiter);
    this.heldByWaiters -= waiter.reservation.bytes;
    this.metrics.waitingRequests.dec();
  }

  admitWaiters(): void {
    for (let waiter = this.findNext(); waiter !== undefined; waiter = this.findNext()) waiter.finish();
  }

  private findNext(): Waiter | undefined {
    if (this.waiters.size === 0) return undefined;
    let next: Waiter | undefined;
    for (const flow of this.flows.values()) {
      const [first] = flow.queue;
      if (first && this.hasRoom(flow, first.bytes) && flow.held < (next?.flow.held ?? Infinity)) next = first;
    }
    if (next !== undefined || this.held > this.heldByWaiters) return next;
    // No request is running, so no bytes would ever be released. One may pass the limit, which prevents a deadlock.
    return [...this.waiters].reduce((a, b) => (b.reservation.bytes > a.reservation.bytes ? b : a));
  }
}

/** The bytes that one request holds: the size of the largest thing that it has received, read or will send. */
export class Reservation {
  bytes = 0;
  private flow: Flow | undefined;
  private waiter: Waiter | undefined;
  private waiting: Promise<void> | undefined;
  private isClosed = false;

  constructor(
    private readonly limiter: MemoryLimiter,
    private readonly owner: string,
  ) {}

  /** Grows to at least `bytes` if there is room now, and says whether there was. */
  tryReserve(bytes: number): boolean {
    if (bytes <= Math.max(this.bytes, UNCOUNTED_BYTES)) return true;
    if (this.isClosed || this.waiter) return false;
    const flow = this.limiter.flowFor(this.owner, bytes);
    const isAlone = this.limiter.bytesInFlight === this.bytes;
    // A request does not wait in its own flow, where it could be waiting for the bytes that it holds itself.
    const isAdmitted = flow === this.flow || (flow.queue.size === 0 && (isAlone || this.limiter.hasRoom(flow, bytes)));
    if (isAdmitted) this.hold(bytes);
    return isAdmitted;
  }

  /** Grows to at least `bytes` once there is room. Rejects with UNAVAILABLE if that takes too long. */
  async reserve(bytes: number): Promise<void> {
    while (!this.tryReserve(bytes)) {
      if (this.isClosed) throw CLIENT_DISCONNECTED;
      await (this.waiting ??= this.wait(bytes).finally(() => (this.waiting = undefined)));
    }
  }

  /** Holds exactly `bytes`, even past the limit. This is for memory that is in use already. */
  resize(bytes: number): void {
    if (this.bytes === 0 && !this.waiter && bytes <= UNCOUNTED_BYTES) return;
    this.waiter?.finish(CLIENT_DISCONNECTED);
    this.hold(this.isClosed ? 0 : bytes);
    this.limiter.admitWaiters();
  }

  /** Releases the bytes, and rejects any later request for more. */
  close(): void {
    this.isClosed = true;
    this.resize(0);
  }

  private hold(bytes: number): void {
    if (this.flow) this.limiter.add(this.flow, -this.bytes);
    this.flow = bytes > UNCOUNTED_BYTES ? this.limiter.flowFor(this.owner, bytes) : undefined;
    this.bytes = this.flow ? bytes : 0;
    if (this.flow) this.limiter.add(this.flow, bytes);
  }

  private wait(bytes: number): Promise<void> {
    const { limiter } = this;
    const flow = limiter.flowFor(this.owner, bytes);
    if (flow.queue.size >= MAX_QUEUE_LENGTH) return Promise.reject(limiter.overloaded());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        waiter.finish(limiter.overloaded());
        limiter.admitWaiters();
      }, limiter.timeoutMs);
      const waiter: Waiter = {
        reservation: this,
        flow,
        bytes,
        finish: (error) => {
          clearTimeout(timer);
          limiter.dequeue(waiter);
          this.waiter = undefined;
          if (error) return reject(error);
          this.hold(bytes);
          resolve();
        },
      };
      limiter.enqueue((this.waiter = waiter));
      limiter.admitWaiters();
    });
  }
}
