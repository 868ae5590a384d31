import { createRequire } from "node:module";

/** The release, as package.json names it. */
export const { version: VERSION } = createRequire(import.meta.url)("pathboard/package.json") as { version: string };
