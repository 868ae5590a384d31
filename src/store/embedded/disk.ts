// PGlite has no autovacuum and no checkpointer, and crashes when its WAL does not fit on the disk. This does the work of
// the first two, and refuses a write before the disk is full.
import { existsSync, readdirSync, rmSync, statSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { DISK_FULL } from "../outage.js";
import { TABLES, perTable, type TableName } from "../tables.js";

const MB = 2 ** 20;
/** Kept free of new boards, so that boards can still be deleted. */
const DELETION_BYTES = 4 * MB;
/** A write needs room for its row, for that row in the WAL, and for the WAL of the row that it replaces. */
const COPIES = 3;
const VACUUM_AFTER_BYTES = 16 * MB;
/** Rewriting the table blocks the process, so a larger one keeps its unused pages for later boards. */
const MAX_REWRITE_BYTES = 64 * MB;
const MIN_RECLAIMED_BYTES = 32 * MB;
/** How long a refused write is reported, unless there is room for it sooner. */
const REPORT_MS = 60_000;
const WAL_FILE = /^[0-9A-F]{24}$/;

const MEASURE_TABLE = `
  SELECT count(*) * 8192.0::float8 AS size, coalesce(sum(avail) FILTER (WHERE avail > 2048), 0)::float8 AS unused
  FROM pg_class, pg_freespace(oid)
  WHERE oid IN (to_regclass($1), (SELECT reltoastrelid FROM pg_class WHERE oid = to_regclass($1)))`;

export function freeBytes(folder: string): number {
  const { blocks, bavail, bsize } = statfsSync(folder);
  // Some network file systems report no size at all.
  return blocks === 0 ? Infinity : bavail * bsize;
}

export function diskFullError(folder: string): Error {
  const message = `the disk is full, with ${(freeBytes(folder) / MB).toFixed(1)} MB free; free some space`;
  return Object.assign(new Error(message), { code: DISK_FULL });
}

/** The disk space of one data folder. Each method that takes a client needs it to itself. */
export class Disk {
  /** Room for one more WAL file. */
  private readonly walBytes: number;
  private readonly walFolder: string;
  /** A file of zeros, which is deleted when the disk is full, so that PGlite can still start and read. */
  private readonly reserve: string;
  private hasReserve: boolean;
  /** Pages of deleted rows, which the table's new rows use before its files grow. */
  private readonly unusedBytes = perTable(() => 0);
  private bytesSinceVacuum = 0;
  private needsVacuum = true;
  private refused = { table: "boards" as TableName, bytes: 0, until: 0 };

  constructor(
    private readonly folder: string,
    cluster: string,
  ) {
    this.walFolder = join(cluster, "pg_wal");
    this.reserve = join(folder, "reserve");
    this.hasReserve = existsSync(this.reserve);
    this.walBytes = MB + Math.max(...this.listWalFiles().map((name) => statSync(join(this.walFolder, name)).size), 0);
  }

  /** Whether the smallest write would be refused, or a recent one would be refused again. */
  isFull(): boolean {
    const { table, bytes, until } = this.refused;
    if (performance.now() < until) return !this.hasRoomFor(bytes, this.unusedBytes[table]);
    return !this.hasRoomFor(0, this.unusedBytes.boards);
  }

  /** Even a read may write a little. Returns whether there is room for that. */
  ensureWorkingSpace(): boolean {
    if (this.hasRoomForWal()) return true;
    rmSync(this.reserve, { force: true });
    this.hasReserve = false;
    return this.hasRoomForWal();
  }

  /** Release 0.1 kept spare WAL files. They hold no data. */
  async deleteSpareWal(client: pg.Client): Promise<void> {
    const { rows } = await client.query<{ name: string }>(
      "SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS name",
    );
    for (const name of this.listWalFiles()) if (name > rows[0].name) rmSync(join(this.walFolder, name));
  }

  /** Call before a statement that stores about `bytes`. Throws if they do not fit. */
  async admit(client: pg.Client, table: TableName, bytes: number): Promise<void> {
    if (this.bytesSinceVacuum > VACUUM_AFTER_BYTES) await this.vacuum(client);
    this.ensureReserve();
    if (!this.hasRoomFor(bytes, this.unusedBytes[table])) {
      if (this.needsVacuum) await this.vacuum(client);
      if (!this.hasRoomFor(bytes, this.unusedBytes[table])) {
        if (!this.isFull()) this.refused = { table, bytes, until: performance.now() + REPORT_MS };
        throw diskFullError(this.folder);
      }
    }
    this.unusedBytes[table] = Math.max(0, this.unusedBytes[table] - bytes);
    this.bytesSinceVacuum += bytes;
    this.needsVacuum = true;
  }

  /** Call after rows have been deleted. */
  async afterDeletion(client: pg.Client): Promise<void> {
    this.needsVacuum = true;
    if (this.isFull()) await this.vacuum(client);
  }

  /** Frees the space of old rows and of the WAL. */
  async vacuum(client: pg.Client): Promise<void> {
    this.bytesSinceVacuum = 0;
    if (!this.hasRoomToVacuum()) await client.query("CHECKPOINT");
    this.ensureReserve();
    // VACUUM cannot run in a transaction.
    if (this.hasRoomToVacuum() && client.getTransactionStatus() === "I") {
      await client.query("VACUUM");
      await client.query("CREATE EXTENSION IF NOT EXISTS pg_freespacemap");
      for (const { name } of Object.values(TABLES)) this.unusedBytes[name] = await this.shrinkTable(client, name);
      this.needsVacuum = false;
    }
    await client.query("CHECKPOINT");
  }

  private ensureReserve(): void {
    if (this.hasReserve || freeBytes(this.folder) < 2 * this.walBytes + MB) return;
    writeFileSync(this.reserve, Buffer.alloc(this.walBytes));
    this.hasReserve = true;
  }

  /**
   * VACUUM returns only the pages at the end of a file to the disk. VACUUM FULL rewrites the file. Returns the unused bytes
   * that the table keeps.
   */
  private async shrinkTable(client: pg.Client, table: TableName): Promise<number> {
    const [{ size, unused }] = (await client.query<{ size: number; unused: number }>(MEASURE_TABLE, [table])).rows;
    const used = size - unused;
    const isWorthIt = unused > Math.max(used, MIN_RECLAIMED_BYTES) && used < MAX_REWRITE_BYTES;
    if (!isWorthIt || !this.hasRoomFor(used, 0)) return unused;
    await client.query(`VACUUM FULL ${table}`);
    return 0;
  }

  /** VACUUM can fill the disk with WAL, so without the reserve it needs more room. */
  private hasRoomToVacuum(): boolean {
    return freeBytes(this.folder) >= this.walBytes + (this.hasReserve ? 0 : DELETION_BYTES);
  }

  private hasRoomForWal(): boolean {
    return freeBytes(this.folder) >= this.walBytes;
  }

  private hasRoomFor(bytes: number, unusedBytes: number): boolean {
    const reusable = Math.min(unusedBytes, bytes + DELETION_BYTES);
    return freeBytes(this.folder) + reusable >= COPIES * bytes + DELETION_BYTES + this.walBytes;
  }

  private listWalFiles(): string[] {
    return readdirSync(this.walFolder).filter((name) => WAL_FILE.test(name));
  }
}
