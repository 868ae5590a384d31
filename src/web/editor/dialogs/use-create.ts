import { useEffect, useRef, useState } from "react";
import type { NewBoard } from "../../../core/board/input.js";
import { openBoard } from "../model/session.js";
import { createBoard, type Metadata } from "../service/boards.js";
import { useConnection } from "../service/request.js";
import { deleteBoards } from "./board-list.js";
import { showDialog } from "./state.js";

/** `onCreated` is called before the board is opened. */
type Create = (input: NewBoard & Partial<Metadata>, onCreated?: (id: string) => void) => void;

/** Stores a board, opens it and closes the dialog. If the user closes the dialog first, no board is left behind. */
export function useCreate(onError: (error: unknown) => void): { isBusy: boolean; create: Create } {
  const [isBusy, setBusy] = useState(false);
  const cancel = useRef<() => void>(undefined);
  useEffect(() => () => cancel.current?.(), []);

  async function store(...[input, onCreated]: Parameters<Create>): Promise<void> {
    const retries = new AbortController();
    let isCancelled = false;
    cancel.current = () => {
      isCancelled = true;
      // A request that is on its way may still store the board. It must finish, so that the board can be deleted.
      if (useConnection.getState() !== "fine") retries.abort();
    };
    const id = await createBoard(input, retries.signal);
    if (isCancelled) return deleteBoards([id]);
    onCreated?.(id);
    openBoard(id);
    showDialog(null);
  }

  return {
    isBusy,
    create(input, onCreated) {
      if (isBusy) return;
      setBusy(true);
      onError(null);
      store(input, onCreated).catch((error: unknown) => {
        onError(error);
        setBusy(false);
      });
    },
  };
}
