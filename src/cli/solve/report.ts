import { countShortestPaths, createSurvey, listSearchSteps, listShortestPaths } from "../../core/queries/index.js";
import type { Board } from "../../core/board/board.js";
import { DEFAULT_BOARD_LIMITS } from "../../core/limits.js";
import { pathOf } from "../../core/graph/path.js";
import { drawBoard } from "./drawing.js";
import type { Flags } from "./flags.js";
import { withProgress } from "./progress.js";
import type { Question } from "./question.js";
import { findScreen, print } from "./terminal.js";
import { tabulate } from "./trace.js";
import { type Answer, describeFailure, describeRoute, listSquares, outlinePath } from "./words.js";

const squaresOf = ({ width, height }: Board): number => width * height;

/** The drawing comes first, since counting the paths can take far longer than finding one. */
export async function reportInWords({ board, notation }: Question, answer: Answer, { trace }: Flags): Promise<void> {
  const screen = findScreen();
  const survey = createSurvey(board);
  await print(drawBoard(board, answer.path, screen));
  if (trace) {
    await withProgress("Searching", squaresOf(board), survey.flood);
    await print(tabulate(board, listSearchSteps(survey) ?? [], screen));
  }
  if (answer.id !== undefined) await print([`Stored as board ${answer.id}`]);
  if (answer.state !== "SOLVED") return print([describeFailure(board, answer)]);

  await print([outlinePath(answer.path, notation)]);
  const count =
    squaresOf(board) > DEFAULT_BOARD_LIMITS.squares
      ? null
      : await withProgress("Counting the shortest paths", squaresOf(board), () => countShortestPaths(survey));
  await print([describeRoute(answer, count, screen)]);
}

export async function reportAsJson({ board }: Question, answer: Answer, { trace }: Flags): Promise<void> {
  const listSteps = (): object[] =>
    Array.from(listSearchSteps(createSurvey(board)) ?? [], (step) => ({ ...step, paths: String(step.paths) }));
  const searchSteps = trace ? await withProgress("Searching", squaresOf(board), listSteps) : undefined;
  await print([JSON.stringify({ ...answer, searchSteps })]);
}

/** Standard output gets the paths and nothing else, so that they can be counted, cut and piped. */
export async function reportEveryPath(question: Question, answer: Answer, flags: Flags): Promise<void> {
  const { board, notation } = question;
  if (!flags.json && answer.id !== undefined) console.error(`Stored as board ${answer.id}`);
  if (answer.state !== "SOLVED") {
    return flags.json ? reportAsJson(question, answer, flags) : console.error(describeFailure(board, answer));
  }
  const survey = createSurvey(board);
  await withProgress("Searching", squaresOf(board), survey.corridor);
  function* lines(): IterableIterator<string> {
    for (const moves of listShortestPaths(survey)) {
      const path = pathOf(board.start, moves, board.offsets);
      yield flags.json ? JSON.stringify({ ...answer, steps: moves.length, path }) : listSquares(path, notation);
    }
  }
  await print(lines());
}
