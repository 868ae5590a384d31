import "../styles/board-list.css";
import { Pencil, Trash2 } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { countOf } from "../../../core/board/values.js";
import { DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { editorLink } from "../../shared/links.js";
import { IconButton } from "../controls.js";
import { MOVEMENT_NAMES } from "../model/names.js";
import { openBoard } from "../model/session.js";
import { useEditor } from "../model/state.js";
import { fetchThumbnail, type ListedBoard } from "./board-list.js";
import { Picture } from "./modal.js";
import { showDialog } from "./state.js";

const STATE_NAMES = { PENDING: "solving", UNREACHABLE: "no route", TOO_FAR: "gave up", FAILED: "failed" };
const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const LABELS_SHOWN = 3;
/** Matches a label that is too long to show whole, and captures its start. */
const LONG_LABEL = /^(.{24}).{2,}/su;

interface Props {
  readonly board: ListedBoard;
  readonly isSelected: boolean;
  readonly onSelect: (isSelected: boolean) => void;
  readonly onRename: (name: string | null) => void;
  readonly onDelete: () => void;
}

export function titleOf({ id, name }: ListedBoard): string {
  return name ?? `Board ${id}`;
}

export function BoardRow({ board, isSelected, onSelect, onRename, onDelete }: Props): ReactNode {
  const { id, width, height, movement, state, steps, labels, expiresAt } = board;
  const isOpen = useEditor((editor) => editor.id === id);
  const renameButton = useRef<HTMLButtonElement>(null);
  const [newName, setNewName] = useState<string | null>(null);
  const title = titleOf(board);

  function stopRenaming(): void {
    setNewName(null);
    renameButton.current?.focus();
  }

  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Select ${title}`}
        checked={isSelected}
        onChange={(event) => onSelect(event.currentTarget.checked)}
      />
      {newName === null ? (
        <a
          href={editorLink(id)}
          aria-current={isOpen}
          onClick={(event) => {
            if (event.ctrlKey || event.metaKey || event.shiftKey) return;
            event.preventDefault();
            openBoard(id);
            showDialog(null);
          }}
        >
          <Thumbnail board={board} />
          <strong>{title}</strong>
          <span className="hint">
            #{id} · {width}×{height} · {MOVEMENT_NAMES[movement]} ·{" "}
            {state === "SOLVED" ? countOf(steps ?? 0, "step") : STATE_NAMES[state]}
            {expiresAt !== null && ` · expires ${TIME_FORMAT.format(new Date(expiresAt))}`}
            {isOpen && " · open now"}
          </span>
        </a>
      ) : (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            onRename(newName.trim() || null);
            stopRenaming();
          }}
        >
          <input
            aria-label="New name"
            autoFocus
            value={newName}
            onChange={(event) => setNewName(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Escape") return;
              // Otherwise the key would also close the dialog.
              event.preventDefault();
              stopRenaming();
            }}
          />
          <button className="primary">Rename</button>
        </form>
      )}
      <IconButton
        ref={renameButton}
        icon={Pencil}
        label={`Rename ${title}`}
        aria-expanded={newName !== null}
        onClick={() => setNewName(newName === null ? (board.name ?? "") : null)}
      />
      <IconButton icon={Trash2} label={`Delete ${title}`} onClick={onDelete} />
      {labels.length > 0 && <Labels labels={labels} />}
    </li>
  );
}

/** The start of the first few labels, until the user asks for all of them. */
function Labels({ labels }: { labels: readonly string[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const few = labels.slice(0, LABELS_SHOWN).map((label) => label.replace(LONG_LABEL, "$1…"));
  const isCut = labels.some((label, index) => label !== few[index]);
  return (
    <div className="labels" role="group" aria-label="Labels">
      {(showsAll ? labels : few).map((label, index) => (
        <bdi key={index}>{label}</bdi>
      ))}
      {isCut && (
        <button type="button" className="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show less" : `Show ${countOf(labels.length, "label")} in full`}
        </button>
      )}
    </div>
  );
}

/** The picture is fetched when its row scrolls into view. */
function Thumbnail({ board: { id, width, height } }: { board: ListedBoard }): ReactNode {
  const frame = useRef<HTMLSpanElement>(null);
  const [svg, setSvg] = useState<string | null>(null);
  // The service draws no picture of a larger board.
  const isWanted = svg === null && width * height <= DEFAULT_BOARD_LIMITS.squares;
  useEffect(() => {
    if (!isWanted || frame.current === null) return undefined;
    let loading = new AbortController();
    const observer = new IntersectionObserver((entries) => {
      loading.abort();
      loading = new AbortController();
      if (entries.at(-1)?.isIntersecting) void fetchThumbnail(id, loading.signal).then((text) => text && setSvg(text));
    });
    observer.observe(frame.current);
    return () => {
      observer.disconnect();
      loading.abort();
    };
  }, [id, isWanted]);
  return (
    <span ref={frame} className="thumbnail">
      {svg !== null && <Picture svg={svg} />}
    </span>
  );
}
