// A worker's log lines name the request that queued each job, as the API's line for that request does.
import type { ClaimedJob } from "../store/claims.js";
import type { JobTable } from "../store/tables.js";

export function requestOf({ queuedBy }: Pick<ClaimedJob, "queuedBy">): { requestId?: string } {
  return { requestId: queuedBy ?? undefined };
}

export function fieldsOfJobs({ noun }: JobTable, jobs: readonly ClaimedJob[]): object {
  const requestIds = new Set(jobs.flatMap(({ queuedBy }) => queuedBy ?? []));
  return { [`${noun}Ids`]: jobs.map(({ id }) => id), requestIds: [...requestIds] };
}
