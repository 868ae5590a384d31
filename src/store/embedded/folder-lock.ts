import { closeSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { codeOf } from "../outage.js";

/** The codes for a lock that another process holds, on Unix and on Windows. */
const HELD = /^(EAGAIN|EBUSY)$/;

interface Addon {
  /** Throws if another process has the lock. A length of 0 means the whole file. */
  tryLock(file: number, offset: number, length: number, exclusive: boolean): void;
}

/** The package's own loader looks for a musl build on Alpine and finds none, though musl can load the Linux build. */
function loadAddon(): Addon {
  const platform = `${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url)(
      `fs-native-extensions/prebuilds/${platform}/fs-native-extensions.node`,
    ) as Addon;
  } catch (cause) {
    throw new Error(`the embedded database cannot lock its folder on ${platform}; set DATABASE_URL to use Postgres`, {
      cause,
    });
  }
}

/**
 * PGlite has no lock, and two processes on one folder lose rows. This lock belongs to the operating system, so it ends
 * with its process, even after a crash. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const addon = loadAddon();
  mkdirSync(folder, { recursive: true });
  // Windows locks a file only if it is open for reading or for writing, and "a" allows only appending.
  const file = openSync(join(folder, "lock"), "a+");
  try {
    addon.tryLock(file, 0, 0, true);
    return () => closeSync(file);
  } catch (error) {
    closeSync(file);
    if (!HELD.test(codeOf(error) ?? "")) throw error;
  }
  throw new Error("it is in use by another Pathboard process; stop that one, or choose another folder");
}
