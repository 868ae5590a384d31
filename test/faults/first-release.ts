import type { Env } from "../support/service.js";
import { buildRelease, needsHistory } from "./old-releases.js";

export const NEEDS_HISTORY = needsHistory();

export async function buildFirstRelease() {
  const { startService } = await buildRelease("0.1");
  return (role: "serve" | "api", env: Env) => startService({ role, env });
}
