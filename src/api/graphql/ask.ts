import { setImmediate as nextTurn } from "node:timers/promises";
import { unwrap } from "../../compute/attempt.js";
import { spend } from "../../compute/budget.js";
import type { Answer, QuestionArgs, QuestionName } from "../../compute/questions.js";
import type { BoardQuestions, Question, Reply } from "../../compute/tasks.js";
import { laneFor } from "../../core/effort.js";
import { batched } from "../../core/batch.js";
import type { PackedBoard } from "../../core/board/packed.js";
import type { RequestContext } from "../context.js";

interface Asked extends Question {
  readonly board: PackedBoard;
  /** In squares. */
  readonly effort: number;
}

export type Asker = (asked: Asked) => Promise<Reply>;

const MOST_QUESTIONS_AT_ONCE = 1000;

/**
 * Has a thread answer a question about a board. A request's questions go together, so those about one board share
 * their search, and a request never has more than one thread.
 */
export async function ask<N extends QuestionName>(
  context: RequestContext,
  asked: Asked & { readonly name: N; readonly args: QuestionArgs<N> },
): Promise<Answer<N>> {
  spend(context.budget, { squares: asked.effort });
  context.ask ??= batched((batch) => askThread(context, batch), MOST_QUESTIONS_AT_ONCE);
  const { answer, spent } = await context.ask(asked);
  spend(context.budget, spent);
  return unwrap(answer) as Answer<N>;
}

async function askThread(context: RequestContext, batch: readonly Asked[]): Promise<Reply[]> {
  // The answers to the last batch are paid for first.
  await nextTurn();
  const boards: BoardQuestions[] = [];
  const placeOfBoard = new Map<PackedBoard, number>();
  const places = batch.map(({ board, name, args, fieldsPerItem }) => {
    const place = placeOfBoard.get(board) ?? boards.push({ board, questions: [] }) - 1;
    placeOfBoard.set(board, place);
    return [place, boards[place].questions.push({ name, args, fieldsPerItem }) - 1];
  });
  const lane = laneFor(batch.reduce((sum, { effort }) => sum + effort, 0));
  const replies = await context.api.pool.run(lane, "answer", { boards, budget: context.budget }, context.gone);
  return places.map(([board, question]) => replies[board][question]);
}
