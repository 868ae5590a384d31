import { type ReactNode, useEffect } from "react";
import type { Board } from "../../core/board/board.js";
import { toNewBoard } from "../../formats/write.js";
import icon from "../shared/icon.svg";
import { type Answers, useAnswers } from "./answers/use-answers.js";
import { useScene } from "./canvas/scene.js";
import { Stage } from "./canvas/stage.js";
import { DraftInput } from "./controls.js";
import { DialogButtons, Dialogs } from "./dialogs/dialogs.js";
import { showDialog } from "./dialogs/state.js";
import { useCreate } from "./dialogs/use-create.js";
import { ignoreDoublePresses } from "./double-press.js";
import { useAbsence } from "./model/absence.js";
import { edit } from "./model/history.js";
import { showError, useEditor } from "./model/state.js";
import { BoardPanel } from "./panels/board-panel.js";
import { Messages } from "./panels/messages.js";
import { Status } from "./panels/status.js";
import { ToolBar } from "./panels/tool-bar.js";
import { ViewPanel } from "./panels/view-panel.js";
import type { VersionedBoard } from "./service/boards.js";
import { hasPassed } from "./service/request.js";

export function App(): ReactNode {
  const id = useEditor((state) => state.id);
  const board = useEditor((state) => state.board);
  useEffect(() => {
    const mounted = new AbortController();
    ignoreDoublePresses(mounted.signal);
    return () => mounted.abort();
  }, []);
  return (
    <>
      <header>
        <title>{board === null ? "Pathboard editor" : `${board.name ?? `Board ${id}`} · Pathboard`}</title>
        <img src={icon} alt="" width={26} height={26} />
        <h1 className="roomy">Pathboard</h1>
        {board !== null && (
          <DraftInput
            key={id}
            className="name"
            aria-label="Name of the board"
            placeholder={`Board ${id}`}
            value={board.name ?? ""}
            onCommit={(name) => edit((draft) => draft.set({ name: name.trim() || null }))}
          />
        )}
        <DialogButtons />
      </header>
      {id !== null && board !== null ? <Workspace key={id} id={id} board={board} /> : <NoBoard />}
      <Messages />
      <Dialogs />
    </>
  );
}

function Workspace({ id, board }: { id: string; board: Board }): ReactNode {
  const answers = useAnswers(id, board);
  return (
    <main className="workspace">
      <SceneView board={board} answers={answers} toolBar={<ToolBar board={board} />} />
      <aside>
        <ViewPanel board={board} answers={answers} />
        <BoardPanel id={id} board={board} />
      </aside>
    </main>
  );
}

/** The scene changes with the pointer, so it is made here, where that renders neither the tools nor the panels again. */
function SceneView({ board, answers, toolBar }: { board: Board; answers: Answers; toolBar: ReactNode }): ReactNode {
  const scene = useScene(board, answers);
  return (
    <>
      <Status board={board} headline={scene.headline} />
      <div className="stage">
        {toolBar}
        <Stage scene={scene} />
      </div>
    </>
  );
}

function NoBoard(): ReactNode {
  const absence = useAbsence();
  return (
    <main className="no-board">
      <p role="status">{absence?.reason ?? "Loading…"}</p>
      {absence !== null && (
        <div className="row">
          <button type="button" className="primary" onClick={() => showDialog({ kind: "new" })}>
            Make a new board
          </button>
          <button type="button" onClick={() => showDialog({ kind: "boards" })}>
            Open another
          </button>
          {absence.copy && <RestoreButton copy={absence.copy} />}
        </div>
      )}
    </main>
  );
}

function RestoreButton({ copy: { board, labels, expiresAt } }: { copy: VersionedBoard }): ReactNode {
  const { isBusy, create } = useCreate((error) => error === null || showError(error));
  function restore(): void {
    // The service refuses an expiry in the past, and its last answer may be old.
    const isOver = expiresAt !== null && (hasPassed(expiresAt) || Date.parse(expiresAt) <= Date.now());
    create({ ...toNewBoard(board), labels, expiresAt: isOver ? null : expiresAt });
  }
  return (
    <button type="button" aria-disabled={isBusy} onClick={restore}>
      Restore this window’s copy
    </button>
  );
}
