import { type Board, moveCost } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount, limitExceeded } from "../../core/limits.js";
import { solve } from "../../core/solve.js";
import { saveFile } from "./files.js";
import type { Flags } from "./flags.js";
import { choosePainter } from "./picture.js";
import { withProgress } from "./progress.js";
import { readQuestion } from "./question.js";
import { solveRemotely } from "./remote.js";
import { reportAsJson, reportEveryPath, reportInWords } from "./report.js";
import { findService } from "./service.js";
import { ClosedPipe } from "./terminal.js";
import type { Answer } from "./words.js";

/** Whatever can be refused is refused before the board is solved or stored, and before anything is printed. */
export async function runSolve(file: string | undefined, flags: Flags): Promise<void> {
  const service = findService(flags);
  const picture = flags.out === undefined ? null : { file: flags.out, paint: await choosePainter(flags.out) };
  const question = await readQuestion(file, flags);
  const { board, input } = question;
  checkAnswerable(board, flags);

  const squares = board.width * board.height;
  const answer = await (service === null
    ? withProgress("Solving", squares, () => solveHere(board))
    : withProgress("Waiting for the service", Infinity, () => solveRemotely(service, input)));
  if (picture !== null) {
    await saveFile(picture.file, await withProgress("Drawing", squares, () => picture.paint(board, answer.path)));
  }

  process.exitCode = answer.state === "SOLVED" ? 0 : 1;
  try {
    if (flags.all) await reportEveryPath(question, answer, flags);
    else await (flags.json ? reportAsJson : reportInWords)(question, answer, flags);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  }
}

function solveHere(board: Board): Answer {
  const { state, steps, cost, path } = solve(board);
  return { state, steps, cost, path };
}

function checkAnswerable(board: Board, flags: Flags): void {
  if (flags.trace && moveCost(board) === null) {
    throw badInput("--trace shows a breadth-first search, and moves differ in cost on this board");
  }
  const { width, height } = board;
  const needy = (["all", "trace", "out"] as const).find((flag) => flags[flag] !== undefined);
  if (needy !== undefined && width * height > DEFAULT_BOARD_LIMITS.squares) {
    const found = `--${needy} needs all ${formatCount(width * height)} squares of the ${width}×${height} board`;
    throw limitExceeded(found, DEFAULT_BOARD_LIMITS.squares, "MAX_SQUARES");
  }
}
