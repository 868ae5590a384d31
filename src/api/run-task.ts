import type { TaskInput, TaskName, TaskOutput } from "../compute/tasks.js";
import { laneFor, type Workload } from "../core/effort.js";
import type { RequestContext } from "./context.js";

export interface TaskOptions<Output> extends Workload {
  readonly mapKey?: string;
  /** The memory that the response will need, for a task whose output can be much larger than its work. */
  readonly responseBytes?: (output: Output) => number;
}

/** Runs a task in a thread of its lane, with memory reserved for its work and its output. */
export async function runTask<N extends TaskName>(
  { api, owner, reservation, abortSignal }: RequestContext,
  name: N,
  input: TaskInput<N>,
  { effort, bytes: workBytes, mapKey, responseBytes }: TaskOptions<TaskOutput<N>>,
): Promise<TaskOutput<N>> {
  let bytes = api.memory.capEstimate(workBytes);
  let output: TaskOutput<N> | undefined;
  // Keeping an output while waiting for memory would use that memory. So it is dropped, and computed again later.
  while (output === undefined) {
    await reservation.reserve(bytes);
    output = await api.pool.run(laneFor(effort), name, input, abortSignal, { owner, mapKey });
    bytes = responseBytes?.(output) ?? 0;
    if (!reservation.tryReserve(bytes)) output = undefined;
  }
  return output;
}
