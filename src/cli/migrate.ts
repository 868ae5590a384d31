import { openDatabase } from "./connect.js";
import { readStorage } from "./settings.js";

export async function migrate(): Promise<void> {
  const storage = readStorage(process.env);
  const database = await openDatabase(storage, { patient: true });
  if (storage.redisUrl === undefined) await database.openQueuePool();
  await database.close();
  console.log("The database is up to date.");
}
