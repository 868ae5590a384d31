import type { DataSource } from "typeorm";
import { removeExpired } from "../store/expiry.js";
import { createThrottledWarning, type Logger } from "../telemetry/log.js";

/** Removing a plan is what ends its worker's search, so this is as short as the wait after a deletion. */
const INTERVAL_MS = 1000;

/** Removes expired boards for as long as the database is open. Every process does, so an API needs no worker for it. */
export function keepRemovingExpired(source: DataSource, log: Logger): void {
  const warn = createThrottledWarning(log, "expired boards cannot be removed now, and this will be tried again");
  function remove(): void {
    if (!source.isInitialized) return;
    removeExpired(source, (boardIds) => log.info({ boardIds }, "removed expired boards"))
      .catch((error: unknown) => source.isInitialized && warn(error))
      .finally(() => setTimeout(remove, INTERVAL_MS).unref());
  }
  remove();
}
