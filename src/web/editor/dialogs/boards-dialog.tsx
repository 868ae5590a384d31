import { Pencil, Trash2 } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { countOf } from "../../../core/board/values.js";
import { editorLink } from "../../shared/links.js";
import { IconButton } from "../controls.js";
import { openBoard } from "../model/session.js";
import { useEditor } from "../model/state.js";
import { describeError, MOVEMENT_NAMES } from "../model/words.js";
import { deleteBoard, listBoards, updateBoard, type ListedBoard, type Page } from "../service/boards.js";
import { Modal, Problem } from "./modal.js";

const STATE_NAMES = { PENDING: "solving", UNREACHABLE: "no route", TOO_FAR: "gave up", FAILED: "failed" };

export function BoardsDialog(): ReactNode {
  const [list, setList] = useState<Page<ListedBoard>>();
  const [problem, setProblem] = useState<string | null>(null);
  const onError = (error: unknown): void => setProblem(describeError(error));

  function loadMore(): void {
    listBoards(list?.pageInfo.endCursor ?? null).then(
      (page) => setList({ ...page, nodes: [...(list?.nodes ?? []), ...page.nodes] }),
      onError,
    );
  }
  const loadFirst = useEffectEvent(loadMore);
  useEffect(() => loadFirst(), []);

  function replace(board: ListedBoard, by: ListedBoard[]): void {
    setProblem(null);
    setList((old) => old && { ...old, nodes: old.nodes.flatMap((node) => (node.id === board.id ? by : node)) });
  }

  return (
    <Modal title="Boards">
      {list === undefined && problem === null && <p className="hint">Loading…</p>}
      {list?.nodes.length === 0 && <p className="hint">No boards are stored.</p>}
      <ul className="boards">
        {list?.nodes.map((board) => (
          <Row
            key={board.id}
            board={board}
            onRename={(name) =>
              void updateBoard(board.id, { name }).then(() => replace(board, [{ ...board, name }]), onError)
            }
            onDelete={() => void deleteBoard(board.id).then(() => replace(board, []), onError)}
          />
        ))}
      </ul>
      {list?.pageInfo.hasNextPage && (
        <button type="button" onClick={loadMore}>
          Show more
        </button>
      )}
      <Problem>{problem}</Problem>
    </Modal>
  );
}

interface RowProps {
  readonly board: ListedBoard;
  readonly onRename: (name: string | null) => void;
  readonly onDelete: () => void;
}

function Row({ board, onRename, onDelete }: RowProps): ReactNode {
  const { id, width, height, movement, state, steps } = board;
  const isOpen = useEditor((editor) => editor.id === id);
  const [doing, setDoing] = useState<"rename" | "delete" | null>(null);
  const [name, setName] = useState(board.name ?? "");
  const title = board.name ?? `Board ${id}`;

  if (doing !== null) {
    return (
      <li>
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            if (doing === "rename") onRename(name.trim() || null);
            else onDelete();
            setDoing(null);
          }}
        >
          {doing === "rename" ? (
            <input
              aria-label="New name"
              autoFocus
              value={name}
              onChange={(event) => setName(event.currentTarget.value)}
            />
          ) : (
            <span className="question">Delete {title} for good?</span>
          )}
          <button type="button" autoFocus={doing === "delete"} onClick={() => setDoing(null)}>
            Cancel
          </button>
          <button className={doing === "rename" ? "primary" : "danger"}>
            {doing === "rename" ? "Rename" : "Delete"}
          </button>
        </form>
      </li>
    );
  }
  return (
    <li>
      <a
        href={editorLink(id)}
        aria-current={isOpen}
        onClick={(event) => {
          if (event.ctrlKey || event.metaKey || event.shiftKey) return;
          event.preventDefault();
          openBoard(id);
        }}
      >
        <strong>{title}</strong>
        <span className="hint">
          #{id} · {width}×{height} · {MOVEMENT_NAMES[movement]} ·{" "}
          {state === "SOLVED" ? countOf(steps ?? 0, "step") : STATE_NAMES[state]}
          {isOpen && " · open now"}
        </span>
      </a>
      <IconButton icon={Pencil} label={`Rename ${title}`} onClick={() => setDoing("rename")} />
      <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setDoing("delete")} />
    </li>
  );
}
