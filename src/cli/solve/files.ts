import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { badInput, PathboardError } from "../../core/errors.js";
import { decodeText } from "../../formats/decode.js";
import { printable, reasonFor } from "./terminal.js";

/** Enough for the largest board in its longest format, and less than the longest string that Node allows. */
const MOST_MEGABYTES = 400;

/** The text of a file, or for "-" of standard input. */
export async function readText(file: string): Promise<string> {
  const name = file === "-" ? "standard input" : `"${printable(file)}"`;
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > MOST_MEGABYTES * 1e6) break;
    }
  } catch (error) {
    throw badInput(`cannot read ${name}: ${reasonFor(error)}`);
  }
  if (bytes <= MOST_MEGABYTES * 1e6) return decodeText(Buffer.concat(chunks));
  throw new PathboardError(
    "LIMIT_EXCEEDED",
    `${name} is longer than ${MOST_MEGABYTES} MB, the most that a board may take`,
  );
}

export async function saveFile(file: string, content: string | Uint8Array): Promise<void> {
  try {
    await writeFile(file, content);
  } catch (error) {
    throw badInput(`cannot write "${printable(file)}": ${reasonFor(error)}`);
  }
}
