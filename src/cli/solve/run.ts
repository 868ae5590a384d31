import { listChoices } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { smoothPath } from "../../core/queries/smooth-path.js";
import { routeOf } from "../../core/route.js";
import { findRoute } from "../../core/search/fast/find-route.js";
import { OUTPUT_FORMATS, PICTURE_FORMATS, pictureFormatOf, type Writer } from "../../formats/output.js";
import { toNewBoard, writeDistancesCsv } from "../../formats/write.js";
import { saveFile } from "./files.js";
import { badFlag, type Flags } from "./flags.js";
import { checkPath, type Problem, readProblem } from "./problem.js";
import { withProgress } from "./progress.js";
import { findService, type Service, solveRemotely } from "./remote.js";
import { type Answer, reportAsJson, reportEveryPath, reportInWords } from "./report.js";
import { ignoreClosedPipe } from "./terminal.js";

/** A file to save, and the function that gives its content. */
interface Output {
  readonly file: string;
  readonly write: (problem: Problem, answer: Answer) => ReturnType<Writer>;
}

/** All input is checked before the board is solved or stored, and before anything is printed. */
export async function runSolve(file: string | undefined, flags: Flags): Promise<void> {
  const service = findService(flags);
  if (flags.tour) {
    const draw = flags.out === undefined ? null : await loadPictureWriter("--out", flags.out, PICTURE_FORMATS);
    return (await import("./tour.js")).runTour(await readProblem(file, flags), flags, draw);
  }
  const outputs: Output[] = [];
  if (flags.out !== undefined) outputs.push(await pictureOutput(flags.out));
  if (flags.distances !== undefined) outputs.push(await distancesOutput(flags.distances));
  const problem = await readProblem(file, flags);
  const { board, router } = problem;

  const squares = board.width * board.height;
  const route = await (service === null
    ? withProgress("Solving", squares, () => solveLocally(problem))
    : withProgress("Waiting for the service", Infinity, () => solveOnService(service, problem)));
  checkPath(problem, route.path, flags);
  const answer = flags.smooth ? { ...route, smoothPath: smoothPath(router.graph, route.path) ?? [] } : route;
  for (const output of outputs) {
    await saveFile(output.file, await withProgress("Saving", squares, () => output.write(problem, answer)));
  }

  process.exitCode = answer.state === "SOLVED" ? 0 : 1;
  const report = flags.all ? reportEveryPath : flags.json ? reportAsJson : reportInWords;
  await report(problem, answer, flags).catch(ignoreClosedPipe);
}

/** Without --within, it is the search that the service makes, so that both choose the same one of several shortest paths. */
function solveLocally({ board, router, nearby }: Problem): Answer {
  const { state, steps, cost, path } =
    nearby?.route() ?? routeOf(board, board.start, findRoute(router.graph, board, router.work));
  return { state, steps, cost, path };
}

/** A stored board has no `within`, so its targets are the squares on which the path may end. */
function solveOnService(service: Service, { board, newBoard: input, nearby }: Problem): Promise<Answer> {
  // GraphQL takes a grid only as text.
  const newBoard = Array.isArray(input.grid) ? toNewBoard(board) : input;
  if (nearby === null) return solveRemotely(service, newBoard);
  const ends = nearby.query.targets;
  if (ends.length > 0) return solveRemotely(service, { ...newBoard, target: undefined, targets: ends });
  throw badInput("no square that near a target can be entered, so the board was not stored; give a larger --within");
}

async function pictureOutput(file: string): Promise<Output> {
  const draw = await loadPictureWriter("--out", file, PICTURE_FORMATS);
  return { file, write: ({ board }, { path, smoothPath }) => draw(board, path, { smoothPath }) };
}

async function distancesOutput(file: string): Promise<Output> {
  const costsOf = ({ board, router }: Problem): Float64Array => router.distanceField(board.targets).costs;
  if (/\.csv$/i.test(file)) return { file, write: (problem) => writeDistancesCsv(problem.board, costsOf(problem)) };
  const draw = await loadPictureWriter("--distances", file, ["csv", ...PICTURE_FORMATS]);
  return {
    file,
    write: (problem, { path, smoothPath }) => draw(problem.board, path, { smoothPath, distances: costsOf(problem) }),
  };
}

function loadPictureWriter(flag: string, file: string, extensions: readonly string[]): Promise<Writer> {
  const format = pictureFormatOf(file);
  if (format !== undefined) return OUTPUT_FORMATS[format].load();
  throw badFlag(flag, file, `a file name that ends in ${listChoices(extensions.map((each) => `.${each}`))}`);
}
