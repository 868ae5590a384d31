import { PathboardError } from "../../../core/errors.js";
import type { BoardChange, NewBoard } from "../../../core/board/input.js";
import { editorLink, linkedBoard } from "../../shared/links.js";
import { fetchPathPart } from "../service/answers.js";
import { createBoard, fetchBoard, updateBoard } from "../service/boards.js";
import { watchBoard, type Outcome } from "../service/watch.js";
import { EXAMPLES } from "./examples.js";
import { createReplica, type Replica } from "./replica.js";
import { NO_BOARD, showError, useEditor } from "./state.js";
import { describeError } from "./words.js";

const LAST_BOARD = "pathboard:last-board";

let opened = new AbortController();
let replica: Replica | null = null;

/** Shows the board in the address. Without one, that is the board last shown here, or else a new example. */
export async function openFromAddress(): Promise<void> {
  const linked = linkedBoard();
  if (linked !== null) return show(linked).catch(showAbsence);
  const last = localStorage.getItem(LAST_BOARD);
  const showExample = async (): Promise<void> => show(await createBoard(EXAMPLES[0].make()));
  return (last === null ? showExample() : show(last).catch(showExample)).catch(showAbsence);
}

export function openBoard(id: string): void {
  if (id !== linkedBoard()) history.pushState(null, "", editorLink(id));
  useEditor.setState({ dialog: null });
  void openFromAddress();
}

export async function openNewBoard(board: NewBoard): Promise<void> {
  openBoard(await createBoard(board));
}

export async function renameBoard(id: string, name: string | null): Promise<void> {
  if (id === useEditor.getState().id) changeOpenBoard({ name });
  else await updateBoard(id, { name });
}

/** Throws if the change is not valid. */
export function changeOpenBoard(change: BoardChange): void {
  replica?.change(change);
}

export function hasUnsavedChanges(): boolean {
  const { board, version } = useEditor.getState();
  return board !== null && version === null;
}

function showAbsence(error: unknown): void {
  opened.abort();
  replica = null;
  useEditor.setState({ ...NO_BOARD, absence: describeError(error) });
}

async function show(id: string): Promise<void> {
  opened.abort();
  opened = new AbortController();
  const { signal } = opened;
  replica = null;
  useEditor.setState(NO_BOARD);

  const first = await fetchBoard(id, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (first === undefined) return;
  history.replaceState(null, "", editorLink(id));
  localStorage.setItem(LAST_BOARD, id);

  const onError = (error: unknown): void => {
    if (signal.aborted) return;
    const isGone = error instanceof PathboardError && error.code === "NOT_FOUND";
    if (isGone) showAbsence(`board ${id} has been deleted`);
    else showError(error);
  };
  // It has no signal, so that changes still on their way are stored after another board is opened.
  const copy = createReplica(first, {
    fetch: () => fetchBoard(id),
    update: (change) => updateBoard(id, change),
    onChange: (board, version) => signal.aborted || useEditor.setState({ board, version }),
    onError,
  });
  replica = copy;
  useEditor.setState({ id, ...first });

  const onOutcome = (outcome: Outcome): void => {
    copy.hear(outcome.version, outcome.state !== "PENDING");
    if (outcome.state !== "PENDING") accept(id, outcome, signal).catch(onError);
  };
  watchBoard(id, onOutcome, signal).catch(onError);
}

/** Fetches the rest of a long path, then shows the outcome unless a newer one has overtaken it. */
async function accept(id: string, outcome: Outcome, signal: AbortSignal): Promise<void> {
  let { path } = outcome;
  while (outcome.steps !== null && path.length <= outcome.steps) {
    const part = await fetchPathPart(id, outcome.version, path.length, signal);
    if (part === null) return;
    path = path.concat(part);
  }
  const newest = useEditor.getState().outcome?.version ?? 0;
  if (!signal.aborted && outcome.version > newest) useEditor.setState({ outcome: { ...outcome, path } });
}
