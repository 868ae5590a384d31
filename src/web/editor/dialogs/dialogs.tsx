import { CircleHelp, Download, FolderOpen, KeyRound, Plus, SquareTerminal, Upload } from "lucide-react";
import { useEffect, useMemo, type ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { useFileDrop } from "../../shared/files.js";
import { useKey } from "../../shared/key.js";
import { playgroundLink } from "../../shared/links.js";
import { IconButton } from "../controls.js";
import { useAlerts } from "../model/alerts.js";
import { useEditor } from "../model/state.js";
import { useConnection } from "../service/request.js";
import { isTyping, useShortcuts } from "../shortcuts.js";
import { BoardsDialog } from "./boards-dialog.js";
import { writePlaygroundTab } from "./code.js";
import { DoubtDialog } from "./doubt-dialog.js";
import { ExportDialog } from "./export-dialog.js";
import { HelpDialog } from "./help-dialog.js";
import { importFiles, ImportDialog } from "./import/import-dialog.js";
import { ChangeKeyDialog, KeyNeededDialog } from "./key-dialog.js";
import { NewDialog } from "./new-dialog.js";
import { type Dialog, showDialog, useDialog } from "./state.js";

/** Shows the open dialog. It also opens the import dialog for anything that is dropped or pasted on the page. */
export function Dialogs(): ReactNode {
  const { dialog } = useDialog();
  const question = useAlerts(({ questions }) => questions.at(0));
  const connection = useConnection();
  const id = useEditor((state) => state.id);
  const board = useEditor((state) => state.board);
  useFileDrop(importFiles);
  useEffect(() => {
    addEventListener("paste", importPasted);
    return () => removeEventListener("paste", importPasted);
  }, []);
  return (
    <>
      {dialog?.kind === "new" && <NewDialog />}
      {dialog?.kind === "import" && <ImportDialog text={dialog.text} files={dialog.files} />}
      {dialog?.kind === "export" && id !== null && board !== null && <ExportDialog id={id} board={board} />}
      {dialog?.kind === "boards" && <BoardsDialog />}
      {dialog?.kind === "key" && <ChangeKeyDialog />}
      {dialog?.kind === "help" && <HelpDialog />}
      {question && <DoubtDialog key={question.boardId} question={question} />}
      {connection.startsWith("key") && <KeyNeededDialog refused={connection === "key refused"} />}
    </>
  );
}

function importPasted(event: ClipboardEvent): void {
  if (event.clipboardData === null) return;
  const text = event.clipboardData.getData("text/plain");
  const files = [...event.clipboardData.files];
  // Cells that are copied from a spreadsheet come both as text and as a picture, so the text comes first.
  const hasText = text.trim() !== "";
  if (hasText ? isTyping(event) : files.length === 0) return;
  // Otherwise the text would be pasted again, into the dialog's field.
  event.preventDefault();
  showDialog(hasText ? { kind: "import", text } : { kind: "import", files });
}

export function DialogButtons(): ReactNode {
  const hasKey = useKey((key) => key !== "");
  const shown = useEditor(
    useShallow(({ id, board, view, isSmoothed, outcome }) => ({ id, board, view, isSmoothed, outcome })),
  );
  const { id, board } = shown;
  const playground = useMemo(
    () => (id === null || board === null ? "/" : playgroundLink(id, writePlaygroundTab(id, board, shown))),
    [id, board, shown],
  );
  const show = (kind: Dialog["kind"]) => (): void => showDialog({ kind });
  useShortcuts({ "?": show("help") });
  return (
    <nav>
      <IconButton icon={Plus} label="New" labelled onClick={show("new")} />
      <IconButton icon={Upload} label="Import" labelled onClick={show("import")} />
      <IconButton icon={Download} label="Export" labelled disabled={board === null} onClick={show("export")} />
      <IconButton icon={FolderOpen} label="Boards" labelled onClick={show("boards")} />
      <a className="quiet" href={playground} aria-label="Open in the playground" title="Open in the playground">
        <SquareTerminal size={17} />
        <span className="roomy">Playground</span>
      </a>
      {hasKey && <IconButton icon={KeyRound} label="Change the key" onClick={show("key")} />}
      <IconButton icon={CircleHelp} label="Help" keys="?" onClick={show("help")} />
    </nav>
  );
}
