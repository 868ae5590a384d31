import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { Api } from "../context.js";
import { Reservation, UNCOUNTED_BYTES, bytesToReserve } from "../memory.js";
import { discardInput } from "./exchange.js";

const TRY_AGAIN_LATER = 1013;

/** Back-pressure for one WebSocket, in both directions. It also closes the socket when its client has stalled. */
export class FlowControl {
  /** For the message that is arriving. */
  private reservation: Reservation | undefined;
  private bytesReceived = 0;
  private isWaitingForMemory = false;
  private wasActive = true;

  constructor(
    private readonly api: Api,
    private readonly socket: WebSocket,
    private readonly tcp: Socket,
    private readonly findOwner: () => string | undefined,
  ) {
    const { stallTimeoutMs } = api.settings;
    const heartbeat = setInterval(() => this.checkHeartbeat(), stallTimeoutMs);
    // ws reads each chunk after this listener has counted it.
    tcp.prependListener("data", (chunk: Buffer) => this.onData(chunk.length));
    tcp.on("drain", () => this.updatePause());
    // Pings keep an idle socket active, so this fires only when a write makes no progress.
    tcp.setTimeout(2 * stallTimeoutMs, () => tcp.writableLength > 0 && socket.terminate());
    socket
      .on("pong", ({ length }) => this.onControlFrame(length))
      .on("ping", ({ length }) => this.onControlFrame(length));
    socket.on("close", () => {
      clearInterval(heartbeat);
      this.reservation?.close();
    });
  }

  /** Returns the reservation of a message that has arrived. The caller closes it. */
  takeReservation(bytes: number): Reservation {
    const reservation = this.reservation ?? new Reservation(this.api.memory, this.findOwner() ?? "");
    this.reservation = undefined;
    this.bytesReceived = 0;
    reservation.resize(bytes);
    return reservation;
  }

  /**
   * Resolves when the message has been written, which slows a subscription to the speed of its client. A failed write
   * is followed by a close. A Buffer is sent as a fragment of its own, so that sockets can share it without a copy.
   */
  send(parts: readonly (string | Buffer)[]): Promise<void> {
    const fragments = parts.every((part) => typeof part === "string") ? [parts.join("")] : parts;
    return new Promise((resolve) => {
      for (const [index, fragment] of fragments.entries()) {
        const fin = index === fragments.length - 1;
        this.socket.send(fragment, { fin, binary: false }, fin ? () => resolve() : undefined);
      }
      this.updatePause();
    });
  }

  private onData(bytes: number): void {
    this.wasActive = true;
    this.bytesReceived += bytes;
    if (this.bytesReceived <= UNCOUNTED_BYTES || this.isWaitingForMemory) return;
    const owner = this.findOwner();
    // A client that has not been accepted must not take memory from those that have.
    if (owner === undefined) return this.socket.terminate();
    const reservation = (this.reservation ??= new Reservation(this.api.memory, owner));
    const needed = bytesToReserve(this.bytesReceived, this.api.limits.requestBytes);
    if (reservation.tryReserve(needed)) return;
    this.isWaitingForMemory = true;
    this.updatePause();
    reservation
      .reserve(needed)
      .catch(() => {
        // The wait also ends if the message turns out to be complete.
        if (this.reservation !== reservation) return;
        this.socket.close(TRY_AGAIN_LATER, "UNAVAILABLE: the service is busy (MAX_BYTES_IN_FLIGHT); try again later");
        // Otherwise ws would go on collecting the message, and then deliver it.
        discardInput(this.tcp.end());
      })
      .finally(() => {
        this.isWaitingForMemory = false;
        this.wasActive = true;
        this.updatePause();
      });
  }

  /** A control frame is not part of any message. From a client, it has a header of six bytes. */
  private onControlFrame(payloadBytes: number): void {
    this.bytesReceived -= payloadBytes + 6;
  }

  /** A client that does not read its responses is not read from either. */
  private updatePause(): void {
    const shouldPause = this.isWaitingForMemory || this.tcp.writableLength > UNCOUNTED_BYTES;
    if (shouldPause) this.socket.pause();
    else if (this.socket.isPaused) this.socket.resume();
    if (shouldPause) this.wasActive = true;
  }

  private checkHeartbeat(): void {
    // A pong cannot arrive while the socket is paused, or while the ping is queued behind a large message.
    if (this.socket.isPaused) return void (this.wasActive = true);
    if (!this.wasActive) return this.socket.terminate();
    this.wasActive = false;
    this.socket.ping();
  }
}
