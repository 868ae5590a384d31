// Runs the searches that the views need in a Web Worker, so that the page stays responsive on a large board.
import { useEffect, useState } from "react";
import { type Board, hasEnds } from "../../../core/board/board.js";
import { DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { showError } from "../model/state.js";
import type { ResultOf, Task } from "./worker.js";

/** It is loaded with the page, so that the views work while the service is away. */
const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
let queue = Promise.resolve();

/** Only an open knight board can have more squares than can be searched. */
export function isTooLarge({ squares, width, height }: Board): boolean {
  return squares === null && width * height > DEFAULT_BOARD_LIMITS.squares;
}

export function isSearchable(board: Board): boolean {
  return hasEnds(board) && !isTooLarge(board);
}

function run<Name extends Task>(task: Name, board: Board): Promise<ResultOf<Name>> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<ResultOf<Name>>) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`this browser could not compute the view (${message})`));
    worker.postMessage({ task, board });
  });
}

export interface Computed<Value> {
  /** The board that `value` is about. After an edit it is an earlier version, of the same size, until the task ends. */
  readonly board: Board;
  readonly value: Value;
}

/** Computes nothing while `task` is null. Tasks run one at a time, and one that is not wanted by its turn is skipped. */
export function useTask<Name extends Task>(task: Name | null, board: Board): Computed<ResultOf<Name>> | null {
  const [result, setResult] = useState<(Computed<ResultOf<Name>> & { task: Name }) | null>(null);
  useEffect(() => {
    if (task === null) return setResult(null);
    let isWanted = true;
    queue = queue
      .then(async () => {
        if (isWanted) setResult({ task, board, value: await run(task, board) });
      })
      .catch(showError);
    return () => void (isWanted = false);
  }, [task, board]);
  return result?.task === task && result.board.width === board.width && result.board.height === board.height
    ? result
    : null;
}
