import { getSystemErrorMap } from "node:util";

const LONGEST_MESSAGE = 500;

/** "no such file or directory" */
export function reasonFor(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Text from elsewhere, as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.slice(0, LONGEST_MESSAGE).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ");
}
