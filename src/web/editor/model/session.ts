// Opens boards, and connects the open one to its replica and to the service's outcomes.
import type { Board } from "../../../core/board/board.js";
import type { NewBoard } from "../../../core/board/input.js";
import { readLastBoard, saveLastBoard } from "../../shared/key.js";
import { editorLink, linkedBoard } from "../../shared/links.js";
import { fetchPathPart } from "../service/answers.js";
import { createBoard, fetchBoard, updateBoard } from "../service/boards.js";
import { offerKey, pause, request } from "../service/request.js";
import { type Outcome, watchBoard } from "../service/watch.js";
import { changeBetween } from "./change.js";
import { EXAMPLES } from "./examples.js";
import { forgetEdits, readEdits, storeEdit } from "./outbox.js";
import { diffBoards, type Patch } from "./patch.js";
import { hasCode, Replica } from "./replica.js";
import { NO_BOARD, notify, showError, useEditor } from "./state.js";
import { describeError } from "./words.js";

const FAILURE_PAUSE_MS = 2000;

/** The open board's replica, and those of other boards until their edits are saved. */
const replicas = new Map<string, Replica>();
let opened = new AbortController();

/** Opens a board, and then saves the edits that an earlier visit left unsaved on any other. */
export async function startSession(): Promise<void> {
  await openFromAddress();
  const edits = (await readEdits()).filter(({ hasCurrentKey }) => hasCurrentKey);
  for (const id of new Set(edits.map(({ boardId }) => boardId))) {
    await loadReplica(id).then(releaseReplicas, (error: unknown) => reportFailure(id, error));
  }
}

/** An empty key removes it. The unsaved edits of the old key stay in the browser until that key is used again. */
export function switchKey(key: string): void {
  replicas.clear();
  offerKey(key);
  history.pushState(null, "", editorLink(null));
  void startSession();
}

/** Shows the board in the address. Without one, that is the board last shown here, or else a new example. */
export async function openFromAddress(): Promise<void> {
  opened.abort();
  opened = new AbortController();
  const { signal } = opened;
  useEditor.setState(NO_BOARD);
  releaseReplicas();
  try {
    const id = linkedBoard() ?? (await findFirstBoard());
    const replica = await loadReplica(id);
    if (!signal.aborted) show(id, replica, signal);
  } catch (error) {
    if (!signal.aborted) useEditor.setState({ absence: { reason: describeError(error), copy: null } });
  }
}

async function findFirstBoard(): Promise<string> {
  // Each key has its own last board, so the key is asked for first, if the service needs one.
  await request("{ __typename }", {});
  const last = readLastBoard();
  try {
    if (last !== null) return await loadReplica(last).then(() => last);
  } catch (error) {
    if (!hasCode(error, "NOT_FOUND")) throw error;
  }
  return createBoard(EXAMPLES[0].make());
}

export function openBoard(id: string): void {
  if (id !== linkedBoard()) history.pushState(null, "", editorLink(id));
  void openFromAddress();
}

export async function openNewBoard(board: NewBoard): Promise<void> {
  openBoard(await createBoard(board));
}

/** The open board is renamed by an edit, which works while the service is away. */
export async function renameBoard(id: string, name: string | null): Promise<void> {
  const { id: openId, board } = useEditor.getState();
  if (id !== openId || board === null) return void (await updateBoard(id, { name }));
  const renamed = { ...board, name };
  const patch = diffBoards(board, renamed);
  if (patch !== null) changeOpenBoard(patch, renamed);
}

/** `board` is the open board with the patch applied. */
export function changeOpenBoard(patch: Patch, board: Board): void {
  const { id } = useEditor.getState();
  const replica = id === null ? undefined : replicas.get(id);
  if (id !== null) replica?.add(storeEdit(id, replica.createdAt, patch), board);
}

export function hasUnsavedEdits(): boolean {
  return [...replicas.values()].some((replica) => replica.current.version === null);
}

function releaseReplicas(): void {
  for (const [id, replica] of replicas) {
    if (replica.current.version !== null && id !== (linkedBoard() ?? readLastBoard())) replicas.delete(id);
  }
}

async function loadReplica(id: string): Promise<Replica> {
  const known = replicas.get(id);
  if (known) return known;
  const stored = await fetchBoard(id);
  const edits = (await readEdits()).filter(
    ({ boardId, createdAt }) => boardId === id && createdAt === stored.createdAt,
  );
  const isOpen = (): boolean => useEditor.getState().id === id;
  // Another call may have loaded it in the meantime.
  const replica: Replica =
    replicas.get(id) ??
    new Replica(stored, edits, {
      fetch: () => fetchBoard(id),
      async save({ board: before, version }, board) {
        const change = changeBetween(before, board);
        return change === null ? version : updateBoard(id, change, version);
      },
      onChange: () => (isOpen() ? useEditor.setState(replica.current) : releaseReplicas()),
      onNote: notify,
      onRefusal: (error) =>
        notify(`A change${isOpen() ? "" : ` to board ${id}`} was not saved. ${describeError(error)}`),
      onFailure: (error) => reportFailure(id, error),
    });
  replicas.set(id, replica);
  return replica;
}

/** Resolves to whether it is worth trying again. */
async function reportFailure(id: string, error: unknown): Promise<boolean> {
  if (!hasCode(error, "NOT_FOUND")) {
    showError(error);
    return pause(FAILURE_PAUSE_MS).then(() => true);
  }
  replicas.delete(id);
  const { id: openId, board: copy } = useEditor.getState();
  if (openId === id) {
    opened.abort();
    useEditor.setState({ ...NO_BOARD, absence: { reason: `Board ${id} has been deleted`, copy } });
  }
  if ((await forgetEdits(id)) > 0)
    notify(`Board ${id} has been deleted, so your last changes to it could not be saved.`);
  return false;
}

function show(id: string, replica: Replica, signal: AbortSignal): void {
  history.replaceState(null, "", editorLink(id));
  saveLastBoard(id);
  replicas.set(id, replica);
  useEditor.setState({ id, ...replica.current });

  const onOutcome = (outcome: Outcome): void => {
    replica.noteVersion(outcome.version);
    if (outcome.state === "PENDING") return;
    showOutcome(id, outcome, signal).then(
      () => replica.noteSolved(outcome.version),
      (error: unknown) => signal.aborted || reportFailure(id, error),
    );
  };
  const watch = (): Promise<void> =>
    watchBoard(id, onOutcome, signal).catch(async (error: unknown) => {
      if (!signal.aborted && (await reportFailure(id, error))) return watch();
    });
  void watch();
}

/** Fetches the rest of a long path, then shows the outcome unless a newer one has arrived. */
async function showOutcome(id: string, outcome: Outcome, signal: AbortSignal): Promise<void> {
  let { path } = outcome;
  while (outcome.steps !== null && path.length <= outcome.steps) {
    const part = await fetchPathPart(id, outcome.version, path.length, signal);
    if (part === null) return;
    path = path.concat(part);
  }
  const newest = useEditor.getState().outcome?.version ?? 0;
  if (!signal.aborted && outcome.version > newest) useEditor.setState({ outcome: { ...outcome, path } });
}
