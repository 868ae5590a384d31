import type { Board } from "../../../core/board/board.js";
import { computeDistances, computeFlow } from "./field.js";
import { compareSearches, recordSearch } from "./recording.js";

const TASKS = {
  distances: computeDistances,
  flow: computeFlow,
  comparison: compareSearches,
  BFS: (board: Board) => recordSearch(board, "BFS"),
  DIJKSTRA: (board: Board) => recordSearch(board, "DIJKSTRA"),
  A_STAR: (board: Board) => recordSearch(board, "A_STAR"),
};

export type Task = keyof typeof TASKS;
export type ResultOf<Name extends Task> = ReturnType<(typeof TASKS)[Name]>;

addEventListener("message", ({ data }: MessageEvent<{ task: Task; board: Board }>) => {
  const result = TASKS[data.task](data.board);
  const arrays = Object.values<unknown>({ ...result }).filter((value) => ArrayBuffer.isView(value));
  postMessage(result, { transfer: arrays.map(({ buffer }) => buffer) });
});
