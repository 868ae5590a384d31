import { setTimeout as sleep } from "node:timers/promises";
import type { DataSource } from "typeorm";
import type { Pool } from "../compute/pool.js";
import { TASKS } from "../compute/tasks.js";
import { isOpenKnightBoard } from "../core/board/board.js";
import { failedOutcome, type Outcome } from "../core/board/packed.js";
import type { Lane } from "../core/effort.js";
import { PathboardError } from "../core/errors.js";
import { releaseClaims, renewLeases, writeOutcomes } from "../store/claims.js";
import type { Claim, ClaimOutcome, ClaimedBoard } from "../store/claims.js";
import { isOutage } from "../store/outage.js";
import type { Logger } from "../telemetry/log.js";
import type { Metrics } from "../telemetry/metrics.js";

export interface WorkerSettings {
  /** How many batches of one owner are solved at once in each lane. */
  readonly threads: number;
  readonly maxAttempts: number;
  readonly leaseMs: number;
  readonly sweepMs: number;
}

export interface WorkerParts {
  readonly source: DataSource;
  readonly pool: Pool;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly settings: WorkerSettings;
}

export interface WorkerContext extends WorkerParts {
  /** Aborts when a shutdown can wait no longer, and running solves must release their claims. */
  readonly shutdown: AbortSignal;
  readonly onStoreError: (error: unknown) => void;
}

/** Boards that were claimed together. */
export interface Batch {
  readonly lane: Lane;
  /** Whose share of the threads it uses. */
  readonly owner: string;
  readonly boards: readonly ClaimedBoard[];
}

/** After a failed attempt, other boards go first. */
const RETRY_DELAY_MS = 250;
const OUTAGE_PAUSE_MS = 250;
const MAX_TRIVIAL_SIDE = 32;

/** Brings claimed boards to a final state, or leaves them for another attempt. */
export async function settleBatch(context: WorkerContext, batch: Batch): Promise<void> {
  const { source, log, settings, shutdown, onStoreError } = context;
  const { boards } = batch;
  const stop = new AbortController();
  const stopSolving = (): void => stop.abort();
  shutdown.addEventListener("abort", stopSolving);
  const heartbeat = setInterval(() => {
    // If no claim is valid, every board was updated, deleted or taken by another worker, and the solve is useless.
    renewLeases(source, boards, settings.leaseMs).then((valid) => valid === 0 && stopSolving(), onStoreError);
  }, settings.leaseMs / 4);

  try {
    const { outcomes, retries } = await solveBatch(context, batch, stop.signal);
    if (outcomes.length > 0) await storeOutcomes(context, outcomes);
    clearInterval(heartbeat);
    if (retries.length > 0) await renewLeases(source, retries, RETRY_DELAY_MS);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    if (shutdown.aborted) await releaseClaims(source, boards);
    log.info({ boardIds: boards.map(({ id }) => id) }, shutdown.aborted ? "handed back" : "dropped an outdated solve");
  } finally {
    clearInterval(heartbeat);
    shutdown.removeEventListener("abort", stopSolving);
  }
}

/** `retries` are the boards that failed and have attempts left. It rejects only when `signal` aborts. */
async function solveBatch(
  { pool, log, metrics, settings }: WorkerContext,
  { lane, owner, boards }: Batch,
  signal: AbortSignal,
): Promise<{ outcomes: ClaimOutcome[]; retries: Claim[] }> {
  const outcomes: ClaimOutcome[] = [];
  const retries: Claim[] = [];

  function add({ id, version, attempts }: Claim, outcome: Outcome): void {
    outcomes.push({ id, version, attempts, ...outcome });
  }

  function fail(board: Claim, reason: string): void {
    const attempts = Math.min(board.attempts, settings.maxAttempts);
    add(board, failedOutcome(`gave up after ${attempts} ${attempts === 1 ? "attempt" : "attempts"}: ${reason}`));
  }

  async function solve(group: readonly ClaimedBoard[]): Promise<void> {
    try {
      const startedAt = performance.now();
      const solved = group.every(isTrivial)
        ? TASKS.solve(group)
        : await pool.run(lane, "solve", group, signal, { owner });
      const secondsEach = (performance.now() - startedAt) / 1000 / group.length;
      group.forEach((board, index) => {
        metrics.solves.observe({ lane }, secondsEach);
        add(board, solved[index]);
      });
    } catch (error) {
      signal.throwIfAborted();
      if (group.length > 1) return solveSeparately(group);
      const [board] = group;
      log.warn({ boardId: board.id, version: board.version, attempt: board.attempts, error }, "a solve failed");
      // A solve that passed its deadline or a limit would do the same again. Only a crash is worth a retry.
      if (error instanceof PathboardError) fail(board, error.message);
      else if (board.attempts >= settings.maxAttempts) fail(board, "the solve ended its thread");
      else retries.push(board);
    }
  }

  /** Each board has its own deadline, and one that fails does not affect the others. */
  async function solveSeparately(group: readonly ClaimedBoard[]): Promise<void> {
    for (const board of group) await solve([board]);
  }

  const solvable: ClaimedBoard[] = [];
  for (const board of boards) {
    if (board.attempts > settings.maxAttempts) fail(board, "the worker stopped during the solve");
    else solvable.push(board);
  }
  // A small board takes less time to solve than to send to a thread, so those share one task.
  await (lane === "small" ? solve(solvable) : solveSeparately(solvable));
  return { outcomes, retries };
}

/** Such a board is solved in a few microseconds, so it needs no thread. */
function isTrivial(board: ClaimedBoard): boolean {
  return (
    isOpenKnightBoard(board) && board.otherTargets === null && Math.max(board.width, board.height) <= MAX_TRIVIAL_SIDE
  );
}

/** Retries during a database outage, so that the outage costs no attempt. */
async function storeOutcomes(context: WorkerContext, outcomes: readonly ClaimOutcome[]): Promise<void> {
  for (;;) {
    try {
      const written = await writeOutcomes(context.source, outcomes);
      for (const { id, version, state, steps } of outcomes) {
        if (!written.has(id)) continue;
        context.metrics.outcomes.inc({ state });
        context.log.info({ boardId: id, version, state, steps }, "board settled");
      }
      return;
    } catch (error) {
      if (!isOutage(error)) throw error;
      context.onStoreError(error);
      await sleep(OUTAGE_PAUSE_MS, undefined, { signal: context.shutdown });
    }
  }
}
