import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import type { DataSource } from "typeorm";
import { badInput } from "../core/errors.js";
import { readAllRows } from "../store/transfer.js";
import { HEADER, describeContents, writeLines, type Footer } from "./archive.js";
import { openDatabase } from "./connect.js";
import { readStorage } from "./settings.js";

type Write = (text: string) => Promise<void>;

export async function exportBoards(file: string): Promise<void> {
  const storage = readStorage(process.env);
  // Opening the database would create the folder, so a mistyped name would give an empty backup.
  if (storage.databaseUrl === undefined && !existsSync(storage.dataDir)) {
    throw badInput(`there is no data folder at ${storage.dataDir}; set DATA_DIR or DATABASE_URL`);
  }
  const database = await openDatabase(storage, { noTimeout: true });
  try {
    const footer = file === "-" ? await writeToOutput(database.source) : await writeToFile(database.source, file);
    console.error(`Exported ${describeContents(footer)}.`);
  } finally {
    await database.close();
  }
}

function writeToOutput(source: DataSource): Promise<Footer> {
  // The write that finds the pipe closed reports the error.
  process.stdout.on("error", () => undefined);
  const write: Write = (text) =>
    new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
  return writeArchive(source, write);
}

/** An earlier backup with the same name is replaced only once the new one is complete. */
async function writeToFile(source: DataSource, file: string): Promise<Footer> {
  const draft = `${file}.partial`;
  const handle = await open(draft, "w");
  try {
    const footer = await writeArchive(source, (text) => handle.writeFile(text));
    await handle.sync();
    await rename(draft, file);
    return footer;
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

async function writeArchive(source: DataSource, write: Write): Promise<Footer> {
  const hash = createHash("sha256");
  const counts = { boards: 0, plans: 0 };
  await write(`${JSON.stringify(HEADER)}\n`);
  const lastIds = await readAllRows(source, async (page) => {
    const lines = writeLines(page);
    for (const line of lines) hash.update(line);
    counts[page.table] += lines.length;
    await write(`${lines.join("\n")}\n`);
  });
  const footer = { ...counts, lastId: lastIds.boards, lastPlanId: lastIds.plans, sha256: hash.digest("hex") };
  await write(`${JSON.stringify(footer)}\n`);
  return footer;
}
