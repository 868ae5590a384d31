import { useEffect, useRef, useState } from "react";
import type { Board } from "../../../core/board/board.js";
import { DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { notify } from "../model/state.js";
import type { Field } from "./field.js";

/** Only an open knight board can have more squares than can be searched. */
export function isSearchable({ width, height, squares }: Board): boolean {
  return squares !== null || width * height <= DEFAULT_BOARD_LIMITS.squares;
}

interface Measurer {
  measure(board: Board): void;
  stop(): void;
}

/** Measures one board at a time, and of those that arrive meanwhile only the last. */
function startMeasurer(onField: (field: Field) => void): Measurer {
  const worker = new Worker(new URL("./field-worker.ts", import.meta.url), { type: "module" });
  let busy = false;
  let next: Board | null = null;
  const proceed = (): void => {
    busy = next !== null;
    if (busy) worker.postMessage(next);
    next = null;
  };
  worker.onmessage = ({ data }: MessageEvent<Field>) => {
    onField(data);
    proceed();
  };
  worker.onerror = () => {
    notify("The distances could not be worked out in this browser");
    proceed();
  };
  return {
    measure(board) {
      next = board;
      if (!busy) proceed();
    },
    stop: () => worker.terminate(),
  };
}

/** The board's field, worked out off the main thread. For a moment after a change, it is the field before it. */
export function useField(board: Board, wanted: boolean): Field | null {
  const [field, setField] = useState<Field | null>(null);
  const measurer = useRef<Measurer>(null);
  const active = wanted && isSearchable(board);

  useEffect(() => {
    const started = startMeasurer(setField);
    measurer.current = started;
    return () => started.stop();
  }, []);
  useEffect(() => {
    if (active) measurer.current?.measure(board);
    else setField(null);
  }, [board, active]);

  return active && field?.width === board.width && field.height === board.height ? field : null;
}
