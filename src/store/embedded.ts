import { join } from "node:path";
import { createDataSource, type Database } from "./database.js";
import { SharedConnection, createBoardsPool, createQueuePool } from "./embedded/connection.js";
import { Disk, diskFullError, freeBytes } from "./embedded/disk.js";
import { lockFolder } from "./embedded/folder-lock.js";
import { ensureCluster } from "./embedded/instance.js";
import { checkInsert } from "./insert.js";
import { migrateBoards, migrateQueue } from "./migrate.js";
import { describeOutage } from "./outage.js";

const VACUUM_MS = 60_000;
/** With less free space than this, a failure to create the cluster is blamed on the disk. */
const NEARLY_FULL_BYTES = 2 ** 21;

/** PGlite in a folder, which holds both the boards and BullMQ's queue. */
export async function openEmbedded(folder: string, warn: (message: string) => void): Promise<Database> {
  const unlock = lockFolder(folder);
  const cluster = join(folder, "postgres");
  await ensureCluster(cluster).catch((error: unknown) => {
    throw freeBytes(folder) < NEARLY_FULL_BYTES ? diskFullError(folder) : error;
  });
  const disk = new Disk(folder, cluster);
  const connection = new SharedConnection(cluster, disk);
  await connection.inTurn((client) => disk.deleteSpareWal(client));
  connection.on("restart", () => warn("the embedded database crashed, and has recovered; check the disk's free space"));

  const source = await createDataSource(createBoardsPool(connection)).initialize();
  await migrateBoards(source, warn);
  // If one fails, the next does its work.
  const vacuum = (): void => void connection.inTurn((client) => disk.vacuum(client)).catch(() => undefined);
  const vacuuming = setInterval(vacuum, VACUUM_MS).unref();
  const localFault = (): string | undefined => (disk.isFull() ? describeOutage(diskFullError(folder)) : undefined);

  return {
    source,
    deploymentId: "embedded",
    async openQueue() {
      const tables = { pool: createQueuePool(connection), schema: "bullmq" };
      await migrateQueue(tables.pool, tables.schema);
      return tables;
    },
    async listen(channel, listener) {
      async function listen(): Promise<void> {
        await source.query(`LISTEN ${channel}`);
        listener.onListening();
      }
      connection.on("notification", (heard, payload: string) => heard === channel && listener.onMessage(payload));
      // If this fails, there was another crash, and another restart will follow.
      connection.on("restart", () => void listen().catch(() => undefined));
      await listen();
    },
    checkHealth: async () => (await checkInsert(source)) ?? localFault(),
    localFault,
    async close() {
      clearInterval(vacuuming);
      await source.destroy();
      await connection.close();
      unlock();
    },
  };
}
