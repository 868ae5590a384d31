import type { Board } from "../../../core/board/board.js";
import { type ErrorCode, PathboardError } from "../../../core/errors.js";
import type { VersionedBoard } from "../service/boards.js";
import { Draft } from "./draft.js";
import { type Finished, finishDraft } from "./finish.js";
import { applyPatch, type Patch } from "./patch.js";

/** A patch that the service has not confirmed. */
export interface UnsavedEdit {
  readonly patch: Patch;
  /** Called once the edit is saved or refused. */
  forget(): void;
}

export interface ReplicaPorts {
  fetch(): Promise<VersionedBoard>;
  /** Stores `board` and gives its version. Throws VERSION_CONFLICT unless the service still has `stored`. */
  save(stored: VersionedBoard, board: Board): Promise<number>;
  /** Called when `Replica.current` has changed. */
  onChange(): void;
  /** Something had to be adjusted to fit another window's edit. */
  onNote(note: string): void;
  /** An edit was taken back, because the service refused it or it cannot be combined with another window's. */
  onRefusal(error: unknown): void;
  /** Any other failure. Resolves to whether to try again. */
  onFailure(error: unknown): Promise<boolean>;
}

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
 * unsaved edits are applied to that, so neither window overwrites the other.
 */
export class Replica {
  private shown: Board;
  private newestVersion = 0;
  private isSyncing = false;
  /** How many edits go in one save. It is halved after a refusal, to find the edit that causes it. */
  private batchSize = Infinity;
  private solved = Promise.resolve();
  private stopWaiting = (): void => undefined;

  constructor(
    private stored: VersionedBoard,
    private unsaved: readonly UnsavedEdit[],
    private readonly ports: ReplicaPorts,
  ) {
    this.shown = stored.board;
    this.rebase();
    if (this.unsaved.length > 0) void this.sync();
  }

  /** `version` is the stored version that `board` is, or null while there are unsaved edits. */
  get current(): { board: Board; version: number | null } {
    return { board: this.shown, version: this.unsaved.length === 0 ? this.stored.version : null };
  }

  get createdAt(): string {
    return this.stored.createdAt;
  }

  /** `board` is the current board with the edit made. */
  add(edit: UnsavedEdit, board: Board): void {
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

  private async sync(): Promise<void> {
    if (this.isSyncing) return;
    this.isSyncing = true;
    while (this.unsaved.length > 0 || this.newestVersion > this.stored.version) {
      try {
        if (this.unsaved.length > 0) await this.solved;
        await (this.newestVersion > this.stored.version ? this.fetch() : this.save());
        this.ports.onChange();
      } catch (error) {
        if (!(await this.ports.onFailure(error))) break;
      }
    }
    this.isSyncing = false;
  }

  private async fetch(): Promise<void> {
    const asked = this.newestVersion;
    this.stored = await this.ports.fetch();
    // A database that was restored from a backup can go back to an older version.
    if (this.newestVersion === asked) this.newestVersion = this.stored.version;
    this.rebase();
  }

  private async save(): Promise<void> {
    const batch = this.unsaved.slice(0, this.batchSize);
    const isPart = batch.length < this.unsaved.length;
    try {
      const board = isPart ? replay(this.stored.board, batch).board : this.shown;
      const solved = new Promise<void>((resolve) => {
        this.stopWaiting = resolve;
        setTimeout(resolve, solveWaitMs(board));
      });
      const version = await this.ports.save(this.stored, board);
      if (version !== this.stored.version) this.solved = solved;
      this.stored = { ...this.stored, version, board };
      this.remove(batch);
      if (isPart) this.rebase();
      else this.batchSize = Infinity;
    } catch (error) {
      if (hasCode(error, "VERSION_CONFLICT"))
        this.newestVersion = Math.max(this.newestVersion, this.stored.version + 1);
      else if (!isRefusal(error)) throw error;
      else if (batch.length > 1) this.batchSize = Math.floor(batch.length / 2);
      else {
        this.refuse(batch[0], error);
        this.batchSize = Infinity;
        this.rebase();
      }
    }
  }

  /** Applies the unsaved edits to the stored board. */
  private rebase(): void {
    this.shown = this.stored.board;
    if (this.unsaved.length === 0 || this.tryToShow(this.unsaved) === null) return;
    for (const edit of this.unsaved) {
      const error = this.tryToShow([edit]);
      if (error !== null) this.refuse(edit, error);
    }
  }

  private tryToShow(edits: readonly UnsavedEdit[]): PathboardError | null {
    try {
      const { board, notes } = replay(this.shown, edits);
      this.shown = board;
      if (notes.length > 0) this.ports.onNote(notes.join(" "));
      return null;
    } catch (error) {
      if (error instanceof PathboardError) return error;
      throw error;
    }
  }

  private refuse(edit: UnsavedEdit, error: unknown): void {
    this.remove([edit]);
    this.ports.onRefusal(error);
  }

  private remove(edits: readonly UnsavedEdit[]): void {
    const removed = new Set(edits);
    this.unsaved = this.unsaved.filter((edit) => !removed.has(edit));
    for (const edit of edits) edit.forget();
  }
}

function replay(board: Board, edits: readonly UnsavedEdit[]): Finished {
  const draft = new Draft(board);
  for (const { patch } of edits) applyPatch(draft, patch);
  return finishDraft(draft);
}
