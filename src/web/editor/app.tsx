import type { ReactNode } from "react";
import type { Board } from "../../core/board/board.js";
import { useFileDrop } from "../shared/file-drop.js";
import { useFindings } from "./answers/use-findings.js";
import { Stage } from "./canvas/stage.js";
import { BoardsDialog } from "./dialogs/boards-dialog.js";
import { HelpDialog } from "./dialogs/help-dialog.js";
import { ImportDialog, importFile } from "./dialogs/import-dialog.js";
import { KeyDialog } from "./dialogs/key-dialog.js";
import { NewDialog } from "./dialogs/new-dialog.js";
import { showDialog, useEditor } from "./model/state.js";
import { BoardPanel } from "./panels/board-panel.js";
import { Header } from "./panels/header.js";
import { Messages } from "./panels/messages.js";
import { Status } from "./panels/status.js";
import { ToolBar } from "./panels/tool-bar.js";
import { ViewPanel } from "./panels/view-panel.js";
import { useConnection } from "./service/request.js";

export function App(): ReactNode {
  const id = useEditor((state) => state.id);
  const board = useEditor((state) => state.board);
  useFileDrop(importFile);
  return (
    <>
      <Header />
      {id !== null && board !== null ? <Workspace key={id} id={id} board={board} /> : <NoBoard />}
      <Messages />
      <Dialogs />
    </>
  );
}

function Workspace({ id, board }: { id: string; board: Board }): ReactNode {
  const findings = useFindings(id, board);
  return (
    <main className="workspace">
      <Status board={board} findings={findings} />
      <div className="stage">
        <ToolBar />
        <Stage board={board} findings={findings} />
      </div>
      <aside>
        <ViewPanel board={board} findings={findings} />
        <BoardPanel board={board} />
      </aside>
    </main>
  );
}

function NoBoard(): ReactNode {
  const absence = useEditor((state) => state.absence);
  return (
    <main className="no-board">
      <p role="status">{absence ?? "Loading…"}</p>
      {absence !== null && (
        <div className="row">
          <button type="button" className="primary" onClick={() => showDialog({ kind: "new" })}>
            Make a new board
          </button>
          <button type="button" onClick={() => showDialog({ kind: "boards" })}>
            Open another
          </button>
        </div>
      )}
    </main>
  );
}

function Dialogs(): ReactNode {
  const dialog = useEditor((state) => state.dialog);
  const connection = useConnection();
  return (
    <>
      {dialog?.kind === "new" && <NewDialog />}
      {dialog?.kind === "import" && <ImportDialog text={dialog.text} name={dialog.name} />}
      {dialog?.kind === "boards" && <BoardsDialog />}
      {dialog?.kind === "help" && <HelpDialog />}
      {connection.startsWith("key") && <KeyDialog refused={connection === "key refused"} />}
    </>
  );
}
