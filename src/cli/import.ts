import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { badInput } from "../core/errors.js";
import { countOf } from "../core/board/values.js";
import { createDecoder, type Decoder } from "../formats/decode.js";
import { isOutage } from "../store/outage.js";
import { addAllBoards, type AddBoards, type MovedBoard } from "../store/transfer.js";
import { reasonOf } from "../telemetry/log.js";
import { HEADER, readBoardRecord, withoutOutdatedResult, type Footer } from "./archive.js";
import { openDatabase } from "./connect.js";
import { readStorage } from "./settings.js";

const BOARDS_AT_ONCE = 1000;
const CHARACTERS_AT_ONCE = 8_000_000;

export async function importBoards(file: string, encoding?: string): Promise<void> {
  const storage = readStorage(process.env);
  const input = file === "-" ? process.stdin : await openFile(file);
  const database = await openDatabase(storage, { noTimeout: true });
  try {
    let count = 0;
    await addAllBoards(database.source, async (add) => {
      const footer = await readArchive(decode(input, encoding), add);
      count = footer.boards;
      return footer.lastId;
    });
    console.error(`Imported ${countOf(count, "board")}.`);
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

async function readArchive(text: AsyncIterable<string>, add: AddBoards): Promise<Footer> {
  const hash = createHash("sha256");
  let footer: Footer | undefined;
  let waiting: MovedBoard[] = [];
  let [count, characters] = [0, 0];

  for await (const { line, number, record, version } of readRecords(text)) {
    if (footer !== undefined) throw refuse(`line ${number} comes after the export's last line`);
    if ("sha256" in record) {
      footer = record as unknown as Footer;
    } else {
      hash.update(line);
      waiting.push(readBoardRecord(record));
      count++;
      characters += line.length;
    }
    if (footer !== undefined || waiting.length >= BOARDS_AT_ONCE || characters >= CHARACTERS_AT_ONCE) {
      await addOrRefuse(add, waiting, version, number);
      [waiting, characters] = [[], 0];
    }
  }
  if (footer === undefined) throw refuse("the export is cut short: its last line is missing");
  if (footer.boards !== count || footer.sha256 !== hash.digest("hex") || !/^\d{1,18}$/.test(footer.lastId)) {
    throw refuse("the export has been changed since it was written: its checksum does not match");
  }
  return footer;
}

async function addOrRefuse(
  add: AddBoards,
  boards: readonly MovedBoard[],
  version: number,
  lastLine: number,
): Promise<void> {
  let taken: MovedBoard | undefined;
  try {
    taken = await add(boards.map((board) => withoutOutdatedResult(board, version)));
  } catch (error) {
    throw isOutage(error) ? error : refuse(`a board before line ${lastLine + 1} of the export is damaged`);
  }
  if (taken === undefined) return;
  const what = taken.requestId === null ? "that id" : "that id or its requestId";
  throw refuse(`board ${taken.id} cannot be added, as this database already has a board with ${what}`);
}
