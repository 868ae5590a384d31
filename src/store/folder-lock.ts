import { closeSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { tryLock } = createRequire(import.meta.url)("fs-native-extensions") as { tryLock: (fd: number) => boolean };

/**
 * PGlite has no lock, and two processes on one folder lose rows. This one is the operating system's, so it ends with
 * its process, however that ends. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true });
  const file = openSync(join(folder, "lock"), "a");
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new Error("it is in use by another Pathboard process; stop that one, or choose another folder");
}
