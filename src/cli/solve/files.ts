// Reads and writes files, with errors that name the file and the cause.
import { createReadStream, readFileSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { badInput, PathboardError } from "../../core/errors.js";
import { printable, reasonFor } from "./terminal.js";

/** Enough for the largest board in its longest format, and less than the longest string that Node allows. */
const MAX_BYTES = 400e6;

/** "-" is standard input. */
export async function readBytes(file: string, maxBytes = MAX_BYTES): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      checkLength(file, (length += chunk.length), maxBytes);
    }
  } catch (error) {
    throw cannotRead(file, error);
  }
  return Buffer.concat(chunks);
}

/** Reads a file that a map refers to, such as its image. A relative name starts from the map's folder. */
export function readReferencedFile(mapFile: string, name: string): Uint8Array {
  const file = isAbsolute(name) ? name : join(dirname(mapFile), name);
  try {
    const stats = statSync(file);
    // The name comes from the map, and reading a device or a pipe might never end.
    if (!stats.isFile()) throw new Error("it is not a regular file");
    checkLength(file, stats.size, MAX_BYTES);
    return readFileSync(file);
  } catch (error) {
    throw cannotRead(file, error);
  }
}

export async function saveFile(file: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFile(file, content);
  } catch (error) {
    throw badInput(`cannot write "${printable(file)}": ${reasonFor(error)}`);
  }
}

function checkLength(file: string, length: number, maxBytes: number): void {
  if (length <= maxBytes) return;
  throw new PathboardError("LIMIT_EXCEEDED", `${nameOf(file)} is longer than the limit of ${maxBytes / 1e6} MB`, {
    limit: "fileSize",
  });
}

function cannotRead(file: string, error: unknown): Error {
  return error instanceof PathboardError ? error : badInput(`cannot read ${nameOf(file)}: ${reasonFor(error)}`);
}

function nameOf(file: string): string {
  return file === "-" ? "standard input" : `"${printable(file)}"`;
}
