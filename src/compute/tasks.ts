import { createSurvey } from "../core/queries/index.js";
import type { BoardChange, NewBoard } from "../core/board/input.js";
import type { BoardLimits } from "../core/limits.js";
import type { Outcome, PackedBoard } from "../core/board/packed.js";
import { packMoves } from "../core/graph/path.js";
import { findPath, solve } from "../core/solve.js";
import { changeBoard, defineBoard } from "../formats/define.js";
import { drawPng } from "../formats/png.js";
import { drawSvg } from "../formats/svg.js";
import { attempt, type Attempt } from "./attempt.js";
import { spentSince, type Amounts, type Budget } from "./budget.js";
import { packBoard, unpackBoard } from "./packing.js";
import { QUESTIONS, type QuestionName } from "./questions.js";

export interface Question {
  readonly name: QuestionName;
  readonly args: unknown;
  readonly fieldsPerItem: number;
}

export interface BoardQuestions {
  readonly board: PackedBoard;
  readonly questions: Question[];
}

export interface Reply {
  readonly answer: Attempt<unknown>;
  readonly spent: Amounts;
}

/** Everything that a thread can be asked to do. Arguments and results are plain data. */
export const TASKS = {
  define({ input, limits }: { input: NewBoard; limits: BoardLimits }): PackedBoard {
    return packBoard(defineBoard(input, limits));
  },

  change({ board, change, limits }: { board: PackedBoard; change: BoardChange; limits: BoardLimits }): PackedBoard {
    return packBoard(changeBoard(unpackBoard(board), change, limits));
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

  /** A reply for each question, in order. A refused question spends nothing, and leaves the others alone. */
  answer({ boards, budget }: { boards: readonly BoardQuestions[]; budget: Budget }): Reply[][] {
    return boards.map(({ board: packed, questions }) => {
      const board = unpackBoard(packed);
      const survey = createSurvey(board);
      return questions.map(({ name, args, fieldsPerItem }) => {
        const before = { ...budget.spent };
        const answer = attempt(() => QUESTIONS[name]({ board, survey, budget, fieldsPerItem }, args as never));
        if ("refusal" in answer) Object.assign(budget.spent, before);
        return { answer, spent: spentSince(budget, before) };
      });
    });
  },

  draw({ board: packed, format }: { board: PackedBoard; format: "svg" | "png" }): Uint8Array {
    const board = unpackBoard(packed);
    const { path } = solve(board);
    return format === "png" ? drawPng(board, path) : new TextEncoder().encode(drawSvg(board, path));
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<N extends TaskName> = Parameters<(typeof TASKS)[N]>[0];
export type TaskOutput<N extends TaskName> = ReturnType<(typeof TASKS)[N]>;
