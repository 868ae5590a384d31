import { PathboardError } from "../../core/errors.js";
import { reasonFor } from "./reasons.js";

/** The window that a person is reading. */
export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

/** Whoever was reading standard output has stopped, as `head` does. */
export class ClosedPipe extends Error {}

const BATCH_LENGTH = 64 * 1024;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

/** Null when standard output is a pipe or a file. */
export function findScreen(): Screen | null {
  if (!process.stdout.isTTY) return null;
  const colour = isTerminal(process.stdout) && !process.env.NO_COLOR;
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24, colour };
}

/** Takes lines no faster than standard output's reader does, so there may be any number of them. */
export async function print(lines: Iterable<string>): Promise<void> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH_LENGTH) continue;
    await write(batch);
    batch = "";
  }
  if (batch !== "") await write(batch);
}

function write(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (error: NodeJS.ErrnoException): void => {
      if (error.code === "EPIPE" || error.code === "ECONNRESET") reject(new ClosedPipe());
      else reject(new PathboardError("UNAVAILABLE", `cannot write the answer: ${reasonFor(error)}`));
    };
    process.stdout.once("error", fail);
    process.stdout.write(text, (error) => {
      if (error) return fail(error);
      process.stdout.off("error", fail);
      resolve();
    });
  });
}
