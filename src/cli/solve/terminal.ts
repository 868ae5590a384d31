import { getSystemErrorMap } from "node:util";
import { PathboardError } from "../../core/errors.js";

/** The terminal window. */
export interface Screen {
  readonly columns: number;
  readonly rows: number;
  readonly colour: boolean;
}

/** The program that reads standard output has closed it, as `head` does. */
class ClosedPipe extends Error {}

const BATCH_LENGTH = 64 * 1024;
const LONGEST_MESSAGE = 2000;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && process.env.TERM !== "dumb";
}

/** Null when standard output is a pipe or a file. */
export function findScreen(): Screen | null {
  if (!process.stdout.isTTY) return null;
  const colour = isTerminal(process.stdout) && !process.env.NO_COLOR;
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24, colour };
}

/** Waits for each write, so that an endless list of lines does not fill the memory. */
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

/** A reader that has seen enough is no failure. */
export function ignoreClosedPipe(error: unknown): void {
  if (!(error instanceof ClosedPipe)) throw error;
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

/** The cause of a system error, such as "no such file or directory". */
export function reasonFor(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Untrusted text as one line, without the control characters that a terminal would act on. */
export function printable(text: string): string {
  return text.slice(0, LONGEST_MESSAGE).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ");
}
