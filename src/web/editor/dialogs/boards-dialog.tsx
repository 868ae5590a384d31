import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { countOf } from "../../../core/board/values.js";
import { formatCount } from "../../../core/limits.js";
import { renameBoard } from "../model/session.js";
import { useEditor } from "../model/state.js";
import { type BoardList, deleteBoards, listBoards } from "./board-list.js";
import { BoardRow, titleOf } from "./board-row.js";
import { Modal, useProblem } from "./modal.js";

const TYPING_PAUSE_MS = 200;

export function BoardsDialog(): ReactNode {
  const [problem, report] = useProblem();
  const searchField = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState("");
  const { list, setList, loadMore } = useBoardList(search.trim(), report);
  const [ticked, setTicked] = useState<readonly string[]>([]);
  /** The boards that the footer asks about. */
  const [toDelete, setToDelete] = useState<readonly string[]>([]);

  const openId = useEditor(({ id }) => id);
  const openName = useEditor(({ board }) => board?.name ?? null);
  // The open board's name is an edit, which may be unsaved, or be taken back.
  const boards = (list?.nodes ?? []).map((node) => (node.id === openId ? { ...node, name: openName } : node));
  // Only boards that are in the list count, so that a search never hides one that is about to be deleted.
  const selected = boards.filter(({ id }) => ticked.includes(id)).map(({ id }) => id);
  const asked = boards.filter(({ id }) => toDelete.includes(id));

  async function rename(id: string, name: string | null): Promise<void> {
    report(null);
    await renameBoard(id, name);
    setList((old) => old && { ...old, nodes: old.nodes.map((node) => (node.id === id ? { ...node, name } : node)) });
  }

  async function remove(ids: readonly string[]): Promise<void> {
    report(null);
    stopAsking();
    await deleteBoards(ids);
    setList((old) => {
      if (old === null) return null;
      const nodes = old.nodes.filter(({ id }) => !ids.includes(id));
      return { ...old, nodes, totalCount: old.totalCount - (old.nodes.length - nodes.length) };
    });
    if (ids.length === boards.length && list?.pageInfo.hasNextPage) loadMore();
  }

  function stopAsking(): void {
    setToDelete([]);
    searchField.current?.focus();
  }

  const question = asked.length > 0 && (
    <>
      <span className="question">
        Delete {asked.length === 1 ? titleOf(asked[0]) : countOf(asked.length, "board")}? This cannot be undone.
      </span>
      <button type="button" autoFocus onClick={stopAsking}>
        Cancel
      </button>
      <button type="button" className="danger" onClick={() => void remove(asked.map(({ id }) => id)).catch(report)}>
        Delete
      </button>
    </>
  );
  const selection = boards.length > 0 && (
    <>
      <label className="checkbox">
        <input
          type="checkbox"
          checked={selected.length === boards.length}
          onChange={({ currentTarget }) => setTicked(currentTarget.checked ? boards.map(({ id }) => id) : [])}
        />
        Select the {formatCount(boards.length)} listed
      </label>
      <button key="selected" type="button" disabled={selected.length === 0} onClick={() => setToDelete(selected)}>
        Delete {selected.length > 0 && formatCount(selected.length)} selected
      </button>
    </>
  );

  return (
    <Modal title="Boards" problem={problem} footer={question || selection}>
      <div className="row search">
        <input
          ref={searchField}
          type="search"
          aria-label="Search by name or id"
          placeholder="Search by name or id"
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <span className="hint" aria-live="polite">
          {list === null ? "Loading…" : countOf(list.totalCount, "board")}
        </span>
      </div>
      <ul className="boards">
        {boards.map((board) => (
          <BoardRow
            key={board.id}
            board={board}
            isSelected={ticked.includes(board.id)}
            onSelect={(isOn) => setTicked(isOn ? [...ticked, board.id] : ticked.filter((id) => id !== board.id))}
            onRename={(name) => void rename(board.id, name).catch(report)}
            onDelete={() => setToDelete([board.id])}
          />
        ))}
      </ul>
      {list?.pageInfo.hasNextPage && (
        <button type="button" onClick={loadMore}>
          Show more
        </button>
      )}
    </Modal>
  );
}

interface LoadedList {
  readonly list: BoardList | null;
  readonly setList: (change: (old: BoardList | null) => BoardList | null) => void;
  readonly loadMore: () => void;
}

function useBoardList(search: string, report: (error: unknown) => void): LoadedList {
  const [list, setList] = useState<BoardList | null>(null);
  const [wanted, setWanted] = useState<{ search: string; after: string | null }>({ search, after: null });
  /** The search that `list` answers. Its cursor is of no use for another. */
  const answered = useRef<string>(null);
  if (wanted.search !== search) setWanted({ search, after: null });
  const onError = useEffectEvent(report);

  useEffect(() => {
    const { search, after } = wanted;
    const loading = new AbortController();
    const load = async (): Promise<void> => {
      const page = await listBoards(search, after, loading.signal);
      answered.current = search;
      setList((old) => (after === null || old === null ? page : { ...page, nodes: [...old.nodes, ...page.nodes] }));
      onError(null);
    };
    const timer = setTimeout(
      () => void load().catch((error: unknown) => loading.signal.aborted || onError(error)),
      search !== "" && after === null ? TYPING_PAUSE_MS : 0,
    );
    return () => {
      clearTimeout(timer);
      loading.abort();
    };
  }, [wanted]);

  const loadMore = (): void =>
    setWanted({ search, after: answered.current === search ? (list?.pageInfo.endCursor ?? null) : null });
  return { list, setList, loadMore };
}
