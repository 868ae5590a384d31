// The one resolver behind every computed field. compute/fields describes the fields, and compute/answer.ts runs them.
import type { GraphQLResolveInfo } from "graphql";
import type { BoardCalls, FieldCall, FieldReply } from "../../compute/answer.js";
import { attempt, type Attempt, unwrap } from "../../compute/attempt.js";
import { spend } from "../../compute/budget.js";
import type { Cost, FieldSelection } from "../../compute/fields/field.js";
import { COMPUTED_FIELDS, type FieldAnswer, type FieldArgs, type FieldName } from "../../compute/fields/index.js";
import { checkProfileSize, countSquaresToRecode, underProfile } from "../../compute/fields/profile.js";
import { mapKeyOf, profileKeyOf } from "../../compute/map-key.js";
import type { TaskOutput } from "../../compute/tasks.js";
import { batched } from "../../core/batch.js";
import type { BoardVersion } from "../../core/board/packed.js";
import type { NewProfile } from "../../core/board/profile.js";
import { countStates, measureWork, type Workload } from "../../core/effort.js";
import type { ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import { selectionOf, type Selection } from "../graphql/selection.js";
import { bytesToBuild } from "../memory.js";
import { runTask } from "../run-task.js";

type Resolver<Name extends FieldName> = (
  board: ReadBoard,
  args: FieldArgs<Name>,
  context: RequestContext,
  info: GraphQLResolveInfo,
) => Promise<FieldAnswer<Name> | null>;

interface QueuedCall {
  readonly stored: ReadBoard;
  readonly mapKey: string;
  readonly call: FieldCall;
  readonly work: Workload;
  /** About how much memory its answer needs. */
  readonly answerBytes: number;
}

const MOST_CALLS_AT_ONCE = 1000;

/** A request's calls go to a thread in batches, so those about one board share a search, and it uses one thread at most. */
const batchers = new WeakMap<RequestContext, (call: QueuedCall) => Promise<Attempt<unknown>>>();

export const computedResolvers = Object.fromEntries(
  Object.keys(COMPUTED_FIELDS).map((name) => [name, resolveComputedField]),
) as { [Name in FieldName]: Resolver<Name> };

async function resolveComputedField(
  stored: ReadBoard,
  args: unknown,
  context: RequestContext,
  info: GraphQLResolveInfo,
): Promise<unknown> {
  const name = info.fieldName as FieldName;
  const selection = withoutSyntax(selectionOf(info));
  const profile = (args as { profile?: NewProfile | null }).profile ?? undefined;
  const request = {
    stored: profile ? underProfile(stored, profile) : stored,
    selection,
    limits: context.api.limits.board,
  };
  const profileEffort = profile ? checkProfileSize(request, profile, context.budget.limits.squares) : 0;
  const cost = COMPUTED_FIELDS[name].cost(request, args as never);
  if (cost === null) return null;
  const { effort, isMetered, advice, points = 0, fields = 0, characters = 0 } = cost;
  const amounts = { points, fields, characters };
  const squares = isMetered ? 0 : effort;
  // The board's stored fields are charged first, since they cannot be null and so must not be the ones refused.
  await Promise.resolve();
  spend(context.budget, { squares: squares + profileEffort, ...amounts }, advice);

  const send = batchers.get(context) ?? batched((batch) => runBatch(context, batch), MOST_CALLS_AT_ONCE);
  batchers.set(context, send);
  // Loading the map is charged too, if the thread does not have it.
  const meteredEffort = Math.max(effort, measureWork(request.stored, {}).effort) - squares;
  const mapKey = mapKeyOf(stored);
  const call = {
    name,
    args,
    selection,
    meteredEffort,
    profile: profile && { key: profileKeyOf(mapKey, profile), input: profile },
  };
  const work = measureCall(request.stored, cost, countSquaresToRecode(stored, profile));
  const answer = await send({ stored, mapKey, call, work, answerBytes: bytesToBuild(amounts) });
  return paceLists(context, unwrap(answer), selection);
}

function measureCall(stored: BoardVersion, cost: Cost, recodedSquares: number): Workload {
  const { effort, isLocal, isSearchFree, copiedSquares = 0, extraBytes = 0 } = cost;
  const measure = (visited: number): Workload =>
    measureWork(stored, { [isSearchFree ? "square" : "state"]: visited, copiedSquare: copiedSquares + recodedSquares });
  return {
    effort: measure(effort).effort,
    bytes: measure(isLocal ? 0 : Math.min(effort, countStates(stored))).bytes + extraBytes,
  };
}

/** The syntax tree is large, and a thread has no use for it. */
function withoutSyntax({ name, children, fields }: Selection): FieldSelection {
  return { name, fields, children: children.map(withoutSyntax) };
}

async function runBatch(context: RequestContext, batch: readonly QueuedCall[]): Promise<Attempt<unknown>[]> {
  const { api, budget } = context;
  const callsByBoard = new Map<ReadBoard, BoardCalls & { calls: FieldCall[] }>();
  let [effort, workBytes, answerBytes] = [0, 0, 0];
  for (const queued of batch) {
    const { stored, mapKey, call } = queued;
    const board = callsByBoard.get(stored) ?? { stored, mapKey, calls: [] as FieldCall[] };
    board.calls.push(call);
    callsByBoard.set(stored, board);
    effort += queued.work.effort;
    // The calls run one after another, and only their answers are kept.
    workBytes = Math.max(workBytes, queued.work.bytes);
    answerBytes += queued.answerBytes;
  }
  const boards = [...callsByBoard.values()];
  const task = { boards, budget, limits: api.limits.board, mapCacheBytes: api.settings.mapCacheBytes };
  const largest = batch.reduce((a, b) => (b.work.effort > a.work.effort ? b : a));
  const mapKey = largest.call.profile?.key ?? largest.mapKey;
  const placement = { effort, bytes: workBytes + answerBytes, mapKey, responseBytes };

  const replyTo = new Map<FieldCall, FieldReply>();
  (await runTask(context, "answer", task, placement)).forEach(({ wasCached, replies }, board) => {
    api.metrics.mapCache.inc({ result: wasCached ? "hit" : "miss" });
    replies.forEach((reply, index) => replyTo.set(boards[board].calls[index], reply));
  });
  return batch.map(({ call }) => {
    const { answer, spent } = replyTo.get(call) as FieldReply;
    // The thread had a copy of the budget, and other fields may have used the real one since.
    return attempt(() => {
      spend(budget, spent);
      return unwrap(answer);
    });
  });
}

function responseBytes(boards: TaskOutput<"answer">): number {
  return boards.flatMap(({ replies }) => replies).reduce((sum, { spent }) => sum + bytesToBuild(spent), 0);
}

/** Hands a list to GraphQL in parts, so that other requests can run in between. Any other value is returned as it is. */
function paceLists(context: RequestContext, value: unknown, selection: FieldSelection): unknown {
  if (!Array.isArray(value)) return value;
  if (!Array.isArray(value[0])) return context.pace(value, Math.max(1, selection.fields));
  // A promise for each number would cost far more than the number, so a row of numbers is not split.
  if (selection.fields === 0) return context.pace(value, value[0].length + 1);
  return value.map((row) => paceLists(context, row, selection));
}

/** The resolver of a list inside a computed field's answer. */
export function resolveList<T>(parent: object, _args: unknown, context: RequestContext, info: GraphQLResolveInfo): T {
  return paceLists(context, (parent as Record<string, unknown>)[info.fieldName], selectionOf(info)) as T;
}
