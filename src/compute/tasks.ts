import type { BoardChange, GridWarning, NewBoard } from "../core/board/input.js";
import type { BoardVersion, Outcome, PackedBoard } from "../core/board/packed.js";
import { packMoves } from "../core/graph/path.js";
import type { BoardLimits } from "../core/limits.js";
import type { PlanInProgress } from "../core/plans/packed.js";
import { findPath } from "../core/solve.js";
import { changeBoard, defineBoard } from "../formats/define.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../formats/output.js";
import { PLAN_FORMATS, type PlanFormat } from "../formats/plans/output.js";
import { answerFields } from "./answer.js";
import { attempt, type Attempt } from "./attempt.js";
import { pathToDraw } from "./fields/drawing.js";
import { packBoard, unpackBoard } from "./packing.js";
import { pictureOf } from "./plans/packing.js";
import { definePlan, readPaths, readPositions, runPlan } from "./plans/tasks.js";

export interface DefineTask {
  readonly current?: PackedBoard;
  readonly input: NewBoard & BoardChange;
  readonly limits: BoardLimits;
}

export interface DrawTask {
  readonly stored: BoardVersion;
  readonly format: OutputFormat;
  readonly maxSide?: number;
}

export interface DrawPlanTask {
  readonly plan: PlanInProgress;
  readonly format: PlanFormat;
  readonly maxSide?: number;
}

function toBytes(picture: string | Uint8Array): Uint8Array {
  return typeof picture === "string" ? new TextEncoder().encode(picture) : picture;
}

/** Everything that a thread can be asked to do. Arguments and results are plain data. */
export const TASKS = {
  /** Makes a new board, or the next version of `current`. The warnings are kept even if the input is refused. */
  define({ current, input, limits }: DefineTask): { board: Attempt<PackedBoard>; warnings: GridWarning[] } {
    const warnings: GridWarning[] = [];
    const onWarning = ({ message, line }: GridWarning): void => void warnings.push({ message, line });
    const board = attempt(() =>
      packBoard(
        current ? changeBoard(unpackBoard(current), input, limits, onWarning) : defineBoard(input, limits, onWarning),
      ),
    );
    return { board, warnings };
  },

  solve(boards: readonly PackedBoard[]): Outcome[] {
    return boards.map((board) => {
      const { state, moves, cost } = findPath(unpackBoard(board));
      const solved = state === "SOLVED";
      return {
        state,
        failure: null,
        cost,
        steps: solved ? moves.length : null,
        moves: solved ? packMoves(moves) : null,
      };
    });
  },

  answer: answerFields,

  async draw({ stored, format, maxSide }: DrawTask): Promise<Uint8Array> {
    const write = await OUTPUT_FORMATS[format].load();
    const board = unpackBoard(stored);
    return toBytes(write(board, pathToDraw(stored, board), { maxSide }));
  },

  async drawPlan({ plan, format, maxSide }: DrawPlanTask): Promise<Uint8Array> {
    const write = await PLAN_FORMATS[format].load();
    return toBytes(write(pictureOf(plan), { maxSide }));
  },

  definePlan,
  runPlan,
  readPaths,
  readPositions,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<N extends TaskName> = Parameters<(typeof TASKS)[N]>[0];
export type TaskOutput<N extends TaskName> = Awaited<ReturnType<(typeof TASKS)[N]>>;
