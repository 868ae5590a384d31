import { CircleHelp, ClipboardPaste, FolderOpen, Plus, SquareTerminal } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import icon from "../../shared/icon.svg";
import { playgroundLink } from "../../shared/links.js";
import { DraftInput, IconButton } from "../controls.js";
import { writeGraphql } from "../model/graphql-view.js";
import { edit } from "../model/history.js";
import { showDialog, useEditor } from "../model/state.js";
import { useShortcuts } from "../shortcuts.js";

export function Header(): ReactNode {
  const id = useEditor((state) => state.id);
  const board = useEditor((state) => state.board);
  const view = useEditor((state) => state.view);
  const outcome = useEditor((state) => state.outcome);
  const playground = useMemo(
    () => (id === null || board === null ? "/" : playgroundLink(id, writeGraphql(id, board, view, outcome))),
    [id, board, view, outcome],
  );
  const showHelp = (): void => showDialog({ kind: "help" });
  useShortcuts({ "?": showHelp });
  return (
    <header>
      <title>{board === null ? "Pathboard editor" : `${board.name ?? `Board ${id}`} · Pathboard`}</title>
      <img src={icon} alt="" width={26} height={26} />
      <h1 className="roomy">Pathboard</h1>
      {board !== null && (
        <DraftInput
          className="name"
          aria-label="Name of the board"
          placeholder={`Board ${id}`}
          value={board.name ?? ""}
          onCommit={(name) => edit(() => ({ name: name.trim() || null }))}
        />
      )}
      <nav>
        <IconButton icon={Plus} label="New" labelled onClick={() => showDialog({ kind: "new" })} />
        <IconButton icon={ClipboardPaste} label="Import" labelled onClick={() => showDialog({ kind: "import" })} />
        <IconButton icon={FolderOpen} label="Boards" labelled onClick={() => showDialog({ kind: "boards" })} />
        <a className="quiet" href={playground} aria-label="Open in the playground" title="Open in the playground">
          <SquareTerminal size={17} />
          <span className="roomy">Open in the playground</span>
        </a>
        <IconButton icon={CircleHelp} label="Help" keys="?" onClick={showHelp} />
      </nav>
    </header>
  );
}
