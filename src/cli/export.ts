import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import type { DataSource } from "typeorm";
import { badInput } from "../core/errors.js";
import { countOf } from "../core/board/values.js";
import { readAllBoards } from "../store/transfer.js";
import { HEADER, writeBoardLine, type Footer } from "./archive.js";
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
    const count = file === "-" ? await writeToOutput(database.source) : await writeToFile(database.source, file);
    console.error(`Exported ${countOf(count, "board")}.`);
  } finally {
    await database.close();
  }
}

function writeToOutput(source: DataSource): Promise<number> {
  // The write that finds the pipe closed reports the error.
  process.stdout.on("error", () => undefined);
  const write: Write = (text) =>
    new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
  return writeArchive(source, write);
}

/** An earlier backup with the same name is replaced only once the new one is complete. */
async function writeToFile(source: DataSource, file: string): Promise<number> {
  const draft = `${file}.partial`;
  const handle = await open(draft, "w");
  try {
    const count = await writeArchive(source, (text) => handle.writeFile(text));
    await handle.sync();
    await rename(draft, file);
    return count;
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

async function writeArchive(source: DataSource, write: Write): Promise<number> {
  const hash = createHash("sha256");
  let boards = 0;
  await write(`${JSON.stringify(HEADER)}\n`);
  const lastId = await readAllBoards(source, async (page) => {
    const lines = page.map(writeBoardLine);
    for (const line of lines) hash.update(line);
    boards += lines.length;
    await write(`${lines.join("\n")}\n`);
  });
  await write(`${JSON.stringify({ boards, lastId, sha256: hash.digest("hex") } satisfies Footer)}\n`);
  return boards;
}
