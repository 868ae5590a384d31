import { LANES, perLane, type Lane } from "../core/effort.js";

/** Each has its own BullMQ queue and its own threads, so no board waits for a plan. */
export type JobLane = Lane | "plans";
export const JOB_LANES: readonly JobLane[] = [...LANES, "plans"];

/** How many rows a worker claims at once. One notification has room for the ids of 256. */
export const BATCH_SIZES: Readonly<Record<JobLane, number>> = { small: 256, medium: 4, large: 1, plans: 1 };

export function perJobLane<T>(make: (lane: JobLane) => T): Record<JobLane, T> {
  return { ...perLane(make), plans: make("plans") };
}
