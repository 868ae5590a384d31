// Opens boards, and connects the open one to its replica and to the service's outcomes.
import type { Board } from "../../../core/board/board.js";
import { keyScope, readLastBoard, saveLastBoard } from "../../shared/key.js";
import { editorLink, linkedBoard } from "../../shared/links.js";
import { fetchPathPart } from "../service/answers.js";
import { createBoard, fetchBoard, fetchHead, updateBoard } from "../service/boards.js";
import { hasPassed, offerKey, pause, request, useConnection } from "../service/request.js";
import { type Outcome, watchBoard } from "../service/watch.js";
import { useAbsence } from "./absence.js";
import { askToApply, showAlert } from "./alerts.js";
import { changeBetween } from "./change.js";
import { Draft } from "./draft.js";
import { EXAMPLES } from "./examples.js";
import { finishDraft } from "./finish.js";
import { forgetEdits, readEdits, shareEdits, type StoredEdit, storeEdit } from "./outbox.js";
import { diffBoards, type Patch } from "./patch.js";
import { hasCode, Replica } from "./replica.js";
import { NO_BOARD, showError, useEditor } from "./state.js";
import { describeError } from "./words.js";

const FAILURE_PAUSE_MS = 2000;

interface Loaded {
  readonly id: string;
  readonly replica: Replica<StoredEdit>;
  /** The `keyScope` of the last key under which the service had the board. */
  scope: string;
}

/** The open board, and other boards until their edits are saved. */
const loaded = new Map<string, Loaded>();
let opened = new AbortController();

/** Opens a board, and then saves the edits that an earlier visit left unsaved on any other. */
export async function startSession(): Promise<void> {
  await openFromAddress();
  const scope = keyScope();
  const edits = (await readEdits()).filter((edit) => edit.scope === scope);
  for (const id of new Set(edits.map(({ boardId }) => boardId))) {
    await load(id).then(releaseSaved, (error: unknown) => reportFailure({ id, scope }, error));
  }
}

/** An empty key removes it. The unsaved edits of the old key stay in the browser until that key is used again. */
export function switchKey(key: string): void {
  loaded.clear();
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
  useAbsence.setState(null, true);
  releaseSaved();
  try {
    const board = await load(linkedBoard() ?? (await findFirstBoard(signal)));
    if (!signal.aborted) show(board, signal);
  } catch (error) {
    if (!signal.aborted) useAbsence.setState({ reason: describeError(error) }, true);
  }
}

async function findFirstBoard(signal: AbortSignal): Promise<string> {
  // Each key has its own last board, so the key is asked for first, if the service needs one.
  await request("{ __typename }", {}, signal);
  const last = readLastBoard();
  try {
    if (last !== null) return (await load(last)).id;
  } catch (error) {
    if (!hasCode(error, "NOT_FOUND")) throw error;
  }
  return createBoard(EXAMPLES[0].make(), signal);
}

export function openBoard(id: string): void {
  if (id !== linkedBoard()) history.pushState(null, "", editorLink(id));
  void openFromAddress();
}

/** A board that is loaded is renamed by an edit, which works while the service is away. */
export async function renameBoard(id: string, name: string | null): Promise<void> {
  const board = loaded.get(id)?.replica.current.board;
  if (board === undefined) return renameStored(id, name);
  const draft = new Draft(board);
  draft.set({ name });
  const renamed = finishDraft(draft).board;
  const patch = diffBoards(board, renamed);
  if (patch !== null) addEdit(id, patch, renamed);
}

/** Every try names the same version, so that a repeated one cannot overwrite a later name. */
async function renameStored(id: string, name: string | null): Promise<void> {
  const { version } = await fetchHead(id);
  try {
    while ((await updateBoard(id, { name }, version)) === null);
  } catch (error) {
    if (!hasCode(error, "VERSION_CONFLICT")) throw error;
    const stored = (await fetchHead(id)).name;
    if (stored === name) return;
    const result = stored === null ? "has no name" : `is named “${stored}”`;
    throw new Error(`board ${id} was changed elsewhere while it was being renamed, and ${result}`, { cause: error });
  }
}

/** `board` is the open board with the patch applied. */
export function changeOpenBoard(patch: Patch, board: Board): void {
  const { id } = useEditor.getState();
  if (id !== null) addEdit(id, patch, board);
}

function addEdit(id: string, patch: Patch, board: Board): void {
  const replica = loaded.get(id)?.replica;
  replica?.add(storeEdit(id, replica.base.createdAt, patch), board);
}

export function hasMetadata(id: string): boolean {
  const stored = loaded.get(id)?.replica.base;
  return stored !== undefined && (stored.labels.length > 0 || stored.expiresAt !== null);
}

export function hasUnsavedEdits(): boolean {
  return [...loaded.values()].some(({ replica }) => replica.current.version === null);
}

function releaseSaved(): void {
  for (const { id, replica } of loaded.values()) {
    if (replica.current.version !== null && id !== (linkedBoard() ?? readLastBoard())) loaded.delete(id);
  }
}

async function load(id: string): Promise<Loaded> {
  const known = loaded.get(id);
  if (known) return known;
  const stored = await fetchBoard(id);
  const edits = (await readEdits()).filter(
    ({ boardId, createdAt }) => boardId === id && createdAt === stored.createdAt,
  );
  // Another call may have loaded it in the meantime.
  const board: Loaded = loaded.get(id) ?? {
    id,
    scope: keyScope(),
    replica: new Replica(stored, edits, {
      fetch: () => fetchBoard(id),
      reconnect: async () =>
        useConnection.getState() === "fine" && navigator.onLine ? 0 : (await fetchHead(id)).version,
      async save({ board: before, version }, after) {
        const change = changeBetween(before, after);
        return change === null ? version : updateBoard(id, change, version);
      },
      share: shareEdits,
      forget: forgetEdits,
      ask: (missing) => askToApply(id, missing),
      onChange: () => (isOpen(board) ? useEditor.setState(board.replica.current) : releaseSaved()),
      onLoss: (sentences) => showAlert(`Some of your changes no longer fit board ${id}. ${sentences.join(" ")}`),
      onRefusal: (error) =>
        showAlert(`A change${isOpen(board) ? "" : ` to board ${id}`} was not saved. ${describeError(error)}`),
      onFailure: (error) => reportFailure(board, error),
    }),
  };
  loaded.set(id, board);
  return board;
}

function isOpen(board: Pick<Loaded, "id">): boolean {
  return useEditor.getState().id === board.id && loaded.get(board.id) === board;
}

/** Resolves to whether it is worth trying again. */
async function reportFailure(board: Omit<Loaded, "replica"> & Partial<Loaded>, error: unknown): Promise<boolean> {
  if (!hasCode(error, "NOT_FOUND")) {
    showError(error);
    return pause(FAILURE_PAUSE_MS).then(() => true);
  }
  const { id, scope, replica } = board;
  // The service gives the same answer for another key's board as for a deleted one.
  const hasOtherKey = scope !== keyScope();
  const fate = hasPassed(replica?.base.expiresAt ?? null) ? "has expired" : "has been deleted";
  const reason = `Board ${id} ${hasOtherKey ? "was opened with another key" : fate}`;
  if (replica && isOpen(board)) {
    opened.abort();
    useEditor.setState(NO_BOARD);
    useAbsence.setState({ reason, copy: { ...replica.base, board: replica.current.board } }, true);
  }
  if (loaded.get(id) === board) loaded.delete(id);

  const edits = (await readEdits()).filter((edit) => edit.boardId === id && edit.scope === scope);
  if (edits.length === 0) return false;
  if (hasOtherKey) showAlert(`Your last changes to board ${id} will be saved when you open it with its own key.`);
  else {
    forgetEdits(edits);
    showAlert(`${reason}, so your last changes to it could not be saved.`);
  }
  return false;
}

function show(board: Loaded, signal: AbortSignal): void {
  const { id, replica } = board;
  history.replaceState(null, "", editorLink(id));
  saveLastBoard(id);
  loaded.set(id, board);
  useEditor.setState({ id, createdAt: replica.base.createdAt, ...replica.current });

  const onOutcome = (outcome: Outcome): void => {
    board.scope = keyScope();
    replica.noteVersion(outcome.version);
    if (outcome.state === "PENDING") return;
    showOutcome(id, outcome, signal).then(
      () => replica.noteSolved(outcome.version),
      (error: unknown) => signal.aborted || reportFailure(board, error),
    );
  };
  const watch = (): Promise<void> =>
    watchBoard(id, onOutcome, () => replica.noteInterruption(), signal).catch(async (error: unknown) => {
      if (!signal.aborted && (await reportFailure(board, error))) return watch();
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
