import { CircleHelp, ClipboardPaste, FolderOpen, Plus, SquareTerminal } from "lucide-react";
import { useEffect, useMemo, type ReactNode } from "react";
import { useFileDrop } from "../../shared/file-drop.js";
import { playgroundLink } from "../../shared/links.js";
import { IconButton } from "../controls.js";
import { writeGraphql } from "../model/graphql-view.js";
import { useEditor } from "../model/state.js";
import { useConnection } from "../service/request.js";
import { isTyping, useShortcuts } from "../shortcuts.js";
import { BoardsDialog } from "./boards-dialog.js";
import { HelpDialog } from "./help-dialog.js";
import { ImportDialog, importFile } from "./import-dialog.js";
import { KeyDialog } from "./key-dialog.js";
import { NewDialog } from "./new-dialog.js";
import { showDialog, useDialog, type Dialog } from "./state.js";

/** Shows the open dialog. It also opens the import dialog for anything that is dropped or pasted on the page. */
export function Dialogs(): ReactNode {
  const { dialog } = useDialog();
  const connection = useConnection();
  useFileDrop(importFile);
  useEffect(() => {
    addEventListener("paste", importPasted);
    return () => removeEventListener("paste", importPasted);
  }, []);
  return (
    <>
      {dialog?.kind === "new" && <NewDialog />}
      {dialog?.kind === "import" && <ImportDialog text={dialog.text} />}
      {dialog?.kind === "boards" && <BoardsDialog />}
      {dialog?.kind === "help" && <HelpDialog />}
      {connection.startsWith("key") && <KeyDialog refused={connection === "key refused"} />}
    </>
  );
}

function importPasted(event: ClipboardEvent): void {
  if (event.clipboardData === null || isTyping(event)) return;
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files];
  // Cells copied from a spreadsheet come as text and as a picture of them.
  if (text.trim() !== "") showDialog({ kind: "import", text });
  else if (files.length > 0) showDialog({ kind: "import", files });
}

export function DialogButtons(): ReactNode {
  const id = useEditor((state) => state.id);
  const board = useEditor((state) => state.board);
  const view = useEditor((state) => state.view);
  const outcome = useEditor((state) => state.outcome);
  const playground = useMemo(
    () => (id === null || board === null ? "/" : playgroundLink(id, writeGraphql(id, board, view, outcome))),
    [id, board, view, outcome],
  );
  const show = (kind: Dialog["kind"]) => (): void => showDialog({ kind });
  useShortcuts({ "?": show("help") });
  return (
    <nav>
      <IconButton icon={Plus} label="New" labelled onClick={show("new")} />
      <IconButton icon={ClipboardPaste} label="Import" labelled onClick={show("import")} />
      <IconButton icon={FolderOpen} label="Boards" labelled onClick={show("boards")} />
      <a className="quiet" href={playground} aria-label="Open in the playground" title="Open in the playground">
        <SquareTerminal size={17} />
        <span className="roomy">Playground</span>
      </a>
      <IconButton icon={CircleHelp} label="Help" keys="?" onClick={show("help")} />
    </nav>
  );
}
