import { destination, pino, stdTimeFunctions, type Logger } from "pino";

export type { Logger };

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export const LOG_FORMATS = ["json", "pretty"] as const;

/** If nothing reads the log, lines past this are dropped, so that they cannot fill the memory. */
const MAX_UNWRITTEN_BYTES = 32_000_000;

export interface LogOptions {
  readonly level: (typeof LOG_LEVELS)[number];
  readonly format: (typeof LOG_FORMATS)[number];
}

/** Users' text goes only in fields, which both formats quote, and never in the message. */
export async function createLogger({ level, format }: LogOptions): Promise<Logger> {
  const stream =
    format === "json"
      ? destination({ sync: false, maxLength: MAX_UNWRITTEN_BYTES })
      : (await import("pino-pretty")).build({ singleLine: true, sync: true, translateTime: "SYS:HH:MM:ss" });
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: serializeError },
    },
    stream,
  );
}

/** The error of a failed query includes its parameters, which are whole boards, so only these fields are logged. */
function serializeError(error: unknown): unknown {
  if (!(error instanceof Error)) return String(error);
  return { message: error.message, code: "code" in error ? error.code : undefined, stack: error.stack };
}

/** For an error that repeats. It logs a warning at once, and then at most every ten seconds. */
export function createThrottledWarning(log: Logger, message: string): (error: unknown) => void {
  let lastAt = -Infinity;
  return (error) => {
    if (performance.now() - lastAt < 10_000) return;
    lastAt = performance.now();
    log.warn({ reason: reasonOf(error) }, message);
  };
}

export function reasonOf(error: unknown): string {
  // A refused connection to a name with several addresses has no message of its own.
  if (error instanceof AggregateError && error.errors.length > 0) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
