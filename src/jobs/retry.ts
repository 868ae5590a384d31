import { setTimeout as sleep } from "node:timers/promises";

export type OnError = (error: unknown) => void;

/** The pause after the queue's server has refused something. */
export const RETRY_MS = 2000;

export async function retryForever<T>(attempt: () => Promise<T>, onError: OnError): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      onError(error);
      await sleep(RETRY_MS);
    }
  }
}
