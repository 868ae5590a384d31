import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { badInput } from "../core/errors.js";
import { createDecoder, type Decoder } from "../formats/decode.js";
import { isOutage } from "../store/outage.js";
import { TABLES, type TableName } from "../store/tables.js";
import { addAllRows, type AddRows } from "../store/transfer.js";
import { reasonOf } from "../telemetry/log.js";
import { HEADER, describeContents, readFooter, readPage, tableOf, type Footer } from "./archive.js";
import { openDatabase } from "./connect.js";
import { readStorage } from "./settings.js";

const ROWS_AT_ONCE = 1000;
const CHARACTERS_AT_ONCE = 8_000_000;

export async function importBoards(file: string, encoding?: string): Promise<void> {
  const storage = readStorage(process.env);
  const input = file === "-" ? process.stdin : await openFile(file);
  const database = await openDatabase(storage, { noTimeout: true });
  try {
    let contents = "";
    await addAllRows(database.source, async (add) => {
      const footer = await readArchive(decode(input, encoding), add);
      contents = describeContents(footer);
      return { boards: footer.lastId, plans: footer.lastPlanId };
    });
    console.error(`Imported ${contents}.`);
  } finally {
    await database.close();
  }
}

async function openFile(file: string): Promise<Readable> {
  try {
    return (await open(file)).createReadStream();
  } catch (error) {
    throw badInput(`cannot read the export: ${reasonOf(error)}`);
  }
}

function refuse(reason: string): Error {
  return badInput(`${reason}; nothing was imported`);
}

/** An export is ASCII, but PowerShell or an editor may have saved it in another encoding. */
async function* decode(input: AsyncIterable<Buffer>, encoding: string | undefined): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  for await (const chunk of input) yield (decoder ??= await createDecoder(chunk, encoding)).write(chunk);
  yield decoder?.end() ?? "";
}

async function* readRecords(
  text: AsyncIterable<string>,
): AsyncGenerator<{ line: string; number: number; record: Record<string, unknown>; version: number }> {
  let number = 0;
  let version: number | undefined;
  for await (const padded of createInterface({ input: Readable.from(text), crlfDelay: Infinity })) {
    number++;
    const line = padded.trim();
    if (line === "") continue;
    const record = parseRecord(line);
    if (version === undefined) version = readHeader(record);
    else if (record === undefined) throw refuse(`line ${number} of the export is damaged or cut short`);
    else yield { line, number, record, version };
  }
  if (version === undefined) throw refuse("the export is empty");
}

function parseRecord(line: string): Record<string, unknown> | undefined {
  try {
    return line.startsWith("{") ? (JSON.parse(line) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the file's version. */
function readHeader(record: Record<string, unknown> | undefined): number {
  const version = record?.format === HEADER.format ? record.version : undefined;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw refuse(
      `the first line is not one that "pathboard export" writes (if the file is an export in an unusual encoding, name that with --encoding)`,
    );
  }
  if (version > HEADER.version) throw refuse(`the export is of format ${version}, which needs a newer Pathboard`);
  return version;
}

async function readArchive(text: AsyncIterable<string>, add: AddRows): Promise<Footer> {
  const hash = createHash("sha256");
  const counts = { boards: 0, plans: 0 };
  let footer: Footer | undefined;
  let waiting: Waiting = { table: "boards", records: [], characters: 0 };

  for await (const { line, number, record, version } of readRecords(text)) {
    if (footer !== undefined) throw refuse(`line ${number} comes after the export's last line`);
    if ("sha256" in record) footer = readFooter(record);
    const table = tableOf(record);
    const isFull = waiting.records.length >= ROWS_AT_ONCE || waiting.characters >= CHARACTERS_AT_ONCE;
    if (footer !== undefined || isFull || table !== waiting.table) {
      await addOrRefuse(add, waiting, version, number);
      waiting = { table, records: [], characters: 0 };
    }
    if (footer !== undefined) continue;
    hash.update(line);
    counts[table]++;
    waiting.records.push(record);
    waiting.characters += line.length;
  }
  if (footer === undefined) throw refuse("the export is cut short: its last line is missing");
  const { boards, plans, sha256, lastId, lastPlanId } = footer;
  const hasIds = [lastId, lastPlanId].every((id) => /^\d{1,18}$/.test(id));
  if (boards !== counts.boards || plans !== counts.plans || sha256 !== hash.digest("hex") || !hasIds) {
    throw refuse("the export has been changed since it was written: its checksum does not match");
  }
  return footer;
}

/** Lines of one table that have been read, and will be added together. */
interface Waiting {
  readonly table: TableName;
  readonly records: Record<string, unknown>[];
  characters: number;
}

async function addOrRefuse(
  add: AddRows,
  { table, records }: Waiting,
  version: number,
  nextLine: number,
): Promise<void> {
  const { noun } = TABLES[table];
  let taken: Awaited<ReturnType<AddRows>>;
  try {
    taken = await add(readPage(table, records, version));
  } catch (error) {
    throw isOutage(error) ? error : refuse(`a ${noun} before line ${nextLine} of the export is damaged`);
  }
  if (taken === undefined) return;
  const what = !taken.requestHash ? "that id" : "that id or its requestId";
  throw refuse(`${noun} ${taken.id} cannot be added, as this database already has a ${noun} with ${what}`);
}
