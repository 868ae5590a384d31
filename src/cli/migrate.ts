import { openDatabase } from "./connect.js";
import { readStorage } from "./settings.js";

export async function migrate(): Promise<void> {
  const storage = readStorage(process.env);
  const database = await openDatabase(storage, { noTimeout: true });
  if (storage.redisUrl === undefined) await database.openQueue?.();
  await database.close();
  console.log("The database is up to date.");
}
