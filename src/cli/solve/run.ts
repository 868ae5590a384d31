import { type Board, moveCost } from "../../core/board/board.js";
import { listChoices } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount, limitExceeded } from "../../core/limits.js";
import { solve } from "../../core/solve.js";
import { OUTPUT_FORMATS, PICTURE_FORMATS, pictureFormatOf, type Writer } from "../../formats/output.js";
import { saveFile } from "./files.js";
import { badFlag, type Flags } from "./flags.js";
import { withProgress } from "./progress.js";
import { readProblem } from "./input.js";
import { findService, solveRemotely } from "./remote.js";
import { type Answer, reportAsJson, reportEveryPath, reportInWords } from "./report.js";
import { ClosedPipe } from "./terminal.js";

/** All input is checked before the board is solved or stored, and before anything is printed. */
export async function runSolve(file: string | undefined, flags: Flags): Promise<void> {
  const service = findService(flags);
  const picture = flags.out === undefined ? null : { file: flags.out, draw: await loadPictureWriter(flags.out) };
  const problem = await readProblem(file, flags);
  const { board, input } = problem;
  checkAnswerable(board, flags);

  const squares = board.width * board.height;
  const answer = await (service === null
    ? withProgress("Solving", squares, () => solveHere(board))
    : withProgress("Waiting for the service", Infinity, () => solveRemotely(service, input)));
  if (picture !== null) {
    await saveFile(picture.file, await withProgress("Drawing", squares, () => picture.draw(board, answer.path)));
  }

  process.exitCode = answer.state === "SOLVED" ? 0 : 1;
  try {
    if (flags.all) await reportEveryPath(problem, answer, flags);
    else await (flags.json ? reportAsJson : reportInWords)(problem, answer, flags);
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  }
}

function loadPictureWriter(file: string): Promise<Writer> {
  const format = pictureFormatOf(file);
  if (format !== undefined) return OUTPUT_FORMATS[format].load();
  throw badFlag("--out", file, `a file name that ends in ${listChoices(PICTURE_FORMATS.map((each) => `.${each}`))}`);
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
  const flag = (["all", "trace", "out"] as const).find((name) => flags[name] !== undefined);
  if (flag !== undefined && width * height > DEFAULT_BOARD_LIMITS.squares) {
    const found = `--${flag} needs all ${formatCount(width * height)} squares of the ${width}×${height} board`;
    throw limitExceeded(found, DEFAULT_BOARD_LIMITS.squares, "MAX_SQUARES");
  }
}
