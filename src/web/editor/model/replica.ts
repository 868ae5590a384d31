import type { Board } from "../../../core/board/board.js";
import { type ErrorCode, PathboardError } from "../../../core/errors.js";
import type { VersionedBoard } from "../service/boards.js";
import { describeIntents } from "./intents.js";
import { merge, replay } from "./merge.js";
import type { Patch } from "./patch.js";

/** A patch that the service has not confirmed. Every tab that opens its board may try to save it. */
export interface UnsavedEdit {
  readonly patch: Patch;
  /** For each save that held it and got no answer, the version that the save was based on. */
  sentOn: readonly number[];
  /** Whether another tab has saved it or given it up. */
  isDone: boolean;
}

export interface ReplicaPorts<Edit> {
  fetch(): Promise<VersionedBoard>;
  /** While the service is away, waits for it and gives the board's version. Otherwise gives 0 at once. */
  reconnect(): Promise<number>;
  /**
   * Stores `board` and gives its version, or null if no answer came. Throws VERSION_CONFLICT unless the service still
   * has `stored`.
   */
  save(stored: VersionedBoard, board: Board): Promise<number | null>;
  /** Brings these edits up to date with the other tabs, and changes each one's `sentOn` for all of them. */
  share(edits: readonly Edit[], change?: (sentOn: readonly number[]) => readonly number[]): Promise<void>;
  /** Called once these edits are saved or given up. */
  forget(edits: readonly Edit[]): void;
  /** Asks whether to apply edits that may have been saved before, and resolves to the answer. */
  ask(missing: string): Promise<boolean>;
  /** Called when `Replica.current` has changed. */
  onChange(): void;
  /** Edits had to be dropped or altered to fit the stored board. */
  onLoss(sentences: readonly string[]): void;
  /** An edit was taken back, because the service refused it. */
  onRefusal(error: unknown): void;
  /** Any other failure. Resolves to whether to try again. */
  onFailure(error: unknown): Promise<boolean>;
}

/**
 * A browser silently repeats a request whose connection breaks. So a conflict that is this late, or that follows an
 * interruption, may be with the save's own first copy.
 */
const LATE_CONFLICT_MS = 2000;

/** The longest time that a save waits for the one before it to be solved. Without it, steady editing would never show a path. */
function solveWaitMs({ squares }: Board): number {
  return Math.min(300 + (squares?.length ?? 0) / 500, 10_000);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  return error instanceof PathboardError && codes.includes(error.code);
}

/** Whether sending the same change again would fail too. A full backlog is the one limit that passes with time. */
function isRefusal(error: unknown): boolean {
  return hasCode(error, "BAD_USER_INPUT", "LIMIT_EXCEEDED") && (error as PathboardError).limit !== "MAX_BACKLOG";
}

/**
 * This window's copy of a stored board: the service's version, with the unsaved edits applied to it in order.
 * A save names the version that it is based on. If another window has saved first, the board is fetched again and the
 * unsaved edits are applied to that, so neither window overwrites the other. An edit whose save got no answer is not applied
 * again until it is clear that the save did not arrive.
 */
export class Replica<Edit extends UnsavedEdit> {
  private shown: Board;
  private newestVersion = 0;
  private isSyncing = false;
  private interruptedAt = -Infinity;
  /** How many edits go in one save. It is halved after a refusal, to find the edit that causes it. */
  private batchSize = Infinity;
  private solved = Promise.resolve();
  private stopWaiting = (): void => undefined;

  constructor(
    private stored: VersionedBoard,
    private unsaved: readonly Edit[],
    private readonly ports: ReplicaPorts<Edit>,
  ) {
    this.shown = stored.board;
    this.rebase();
    if (this.unsaved.length > 0) void this.sync();
  }

  /** `version` is the stored version that `board` is, or null while there are unsaved edits. */
  get current(): { board: Board; version: number | null } {
    return { board: this.shown, version: this.unsaved.length === 0 ? this.stored.version : null };
  }

  /** The service's version, as it was last seen. */
  get base(): VersionedBoard {
    return this.stored;
  }

  /** `board` is the current board with the edit made. */
  add(edit: Edit, board: Board): void {
    this.unsaved = [...this.unsaved, edit];
    this.shown = board;
    this.ports.onChange();
    void this.sync();
  }

  noteVersion(version: number): void {
    this.newestVersion = Math.max(this.newestVersion, version);
    if (version > this.stored.version) void this.sync();
  }

  noteSolved(version: number): void {
    if (version >= this.stored.version) this.stopWaiting();
  }

  noteInterruption(): void {
    this.interruptedAt = performance.now();
  }

  private get isBehind(): boolean {
    return this.newestVersion > this.stored.version;
  }

  /** Whether the stored version may have come from a save that held this edit. */
  private isInDoubt({ sentOn }: Edit): boolean {
    return sentOn.some((version) => version < this.stored.version);
  }

  private async sync(): Promise<void> {
    if (this.isSyncing) return;
    this.isSyncing = true;
    while (this.unsaved.length > 0 || this.isBehind) {
      try {
        if (this.unsaved.some((edit) => this.isInDoubt(edit)) && !this.isBehind) await this.resolveDoubt();
        else {
          if (this.unsaved.length > 0) {
            await this.solved;
            // An edit that is not sent while the service is away cannot come into doubt.
            this.noteVersion(await this.ports.reconnect());
          }
          await (this.isBehind ? this.fetch() : this.save());
        }
        this.ports.onChange();
      } catch (error) {
        if (!(await this.ports.onFailure(error))) break;
      }
    }
    this.isSyncing = false;
  }

  private async fetch(): Promise<void> {
    const asked = this.newestVersion;
    const stored = await this.ports.fetch();
    await this.ports.share(this.unsaved);
    this.stored = stored;
    // A database that was restored from a backup can go back to an older version.
    if (this.newestVersion === asked) this.newestVersion = stored.version;
    this.rebase();
  }

  private async save(): Promise<void> {
    const { stored } = this;
    // An unanswered save is repeated as it was, because its first copy may still arrive.
    const repeated = this.unsaved.findLastIndex(({ sentOn }) => sentOn.length > 0) + 1;
    const batch = this.unsaved.slice(0, Math.min(repeated || Infinity, this.batchSize));
    const isPart = batch.length < this.unsaved.length;
    try {
      const board = isPart ? replay(stored.board, patchesOf(batch)).board : this.shown;
      const solved = new Promise<void>((resolve) => {
        this.stopWaiting = resolve;
        setTimeout(resolve, solveWaitMs(board));
      });
      const version = await this.send(batch, board);
      if (version === null) return;
      if (version !== stored.version) this.solved = solved;
      this.stored = { ...stored, version, board };
      this.remove(batch);
      if (isPart) this.rebase();
      else this.batchSize = Infinity;
    } catch (error) {
      if (hasCode(error, "VERSION_CONFLICT")) this.noteVersion(stored.version + 1);
      else if (!isRefusal(error)) throw error;
      else if (batch.length > 1) this.batchSize = Math.floor(batch.length / 2);
      else {
        this.remove(batch);
        this.ports.onRefusal(error);
        this.batchSize = Infinity;
        this.rebase();
      }
    }
  }

  /** Records the save before it is sent, and withdraws the record if it certainly stored nothing. */
  private async send(batch: readonly Edit[], board: Board): Promise<number | null> {
    const { version } = this.stored;
    await this.ports.share(batch, (sentOn) => [...sentOn, version]);
    const began = performance.now();
    try {
      if (batch.some((edit) => edit.isDone || this.isInDoubt(edit)))
        throw new PathboardError("VERSION_CONFLICT", "another tab has sent these edits");
      return await this.ports.save(this.stored, board);
    } catch (error) {
      const mayBeRepeat = this.interruptedAt >= began || performance.now() - began > LATE_CONFLICT_MS;
      if (error instanceof PathboardError && !(error.code === "VERSION_CONFLICT" && mayBeRepeat))
        await this.ports.share(batch, (sentOn) => sentOn.filter((_, index) => index !== sentOn.indexOf(version)));
      throw error;
    }
  }

  /**
   * If the board lacks nothing of the edits in doubt, they are done. If it lacks something and is one version on, that
   * version is another window's, so they never arrived. With more versions, they may also have arrived and been
   * changed again, and only the user can say which board is wanted.
   */
  private async resolveDoubt(): Promise<void> {
    const { board, version } = this.stored;
    const doubtful = this.unsaved.filter((edit) => this.isInDoubt(edit));
    const patches = patchesOf(this.unsaved);
    const merged = merge(board, patches);
    const missing = describeIntents(patches, (intent) =>
      intent.isIn(merged.board) && !intent.isIn(this.shown) ? "Missing from the board" : null,
    ).at(0);
    const isOneVersionOn = doubtful.every(({ sentOn }) => sentOn.every((base) => base >= version - 1));

    if (missing === undefined && merged.losses.length > 0) this.ports.onLoss(merged.losses);
    if (missing !== undefined && (isOneVersionOn || (await this.ports.ask(missing))))
      await this.ports.share(doubtful, (sentOn) => sentOn.filter((base) => base >= version));
    else this.remove(doubtful);
    this.rebase();
  }

  /** Applies the unsaved edits to the stored board. While any is in doubt, the result is only for show. */
  private rebase(): void {
    this.unsaved = this.unsaved.filter(({ isDone }) => !isDone);
    const certain = this.unsaved.filter((edit) => !this.isInDoubt(edit));
    const { board, refused, losses } = merge(this.stored.board, patchesOf(certain));
    this.shown = board;
    if (certain.length < this.unsaved.length) return;
    this.remove(certain.filter(({ patch }) => refused.includes(patch)));
    if (losses.length > 0) this.ports.onLoss(losses);
  }

  private remove(edits: readonly Edit[]): void {
    const removed = new Set(edits);
    this.unsaved = this.unsaved.filter((edit) => !removed.has(edit));
    if (edits.length > 0) this.ports.forget(edits);
  }
}

function patchesOf(edits: readonly UnsavedEdit[]): Patch[] {
  return edits.map(({ patch }) => patch);
}
