// Prints the answer: in words, as JSON, or as a list of all shortest paths.
import type { Board } from "../../core/board/board.js";
import { countOf } from "../../core/board/values.js";
import { stepLimit } from "../../core/graph/cost.js";
import { decodePath } from "../../core/graph/path.js";
import { DEFAULT_BOARD_LIMITS } from "../../core/limits.js";
import type { Point } from "../../core/point.js";
import {
  countShortestPaths,
  createSearchCache,
  listSearchSteps,
  listShortestPaths,
  type SearchCache,
  type SearchStep,
} from "../../core/queries/index.js";
import type { Route } from "../../core/route.js";
import { drawBoard } from "./drawing.js";
import type { Flags } from "./flags.js";
import type { Problem } from "./problem.js";
import { type Notation, roundMetres, toMetres } from "./notation.js";
import { withProgress } from "./progress.js";
import { findScreen, print, type Screen } from "./terminal.js";

/** What the command prints of a route, whether it was found here or by a service. */
export interface Answer extends Omit<Route, "waypoints"> {
  /** The board's id on the service. */
  readonly id?: string;
  readonly smoothPath?: readonly Point[];
}

const MOST_DIGITS_ON_SCREEN = 30;
const MOST_SQUARES_LISTED = 24;
const SQUARES_AT_EACH_END = 3;
const TRACE_HEADINGS = ["step", "frontier", "off board", "blocked", "visited"];

const squaresOf = ({ width, height }: Board): number => width * height;
const round = (value: number): number => Number(value.toFixed(4));

/** The drawing comes first, since counting the paths can take far longer than finding one. */
export async function reportInWords(problem: Problem, answer: Answer, { trace }: Flags): Promise<void> {
  const { board, notation, metres } = problem;
  const screen = findScreen();
  const cache = createCache(problem);
  await print(drawBoard(board, answer.path, screen));
  if (trace) {
    await withProgress("Searching", squaresOf(board), cache.tree);
    await print(traceTable(board, listSearchSteps(cache) ?? [], screen));
  }
  if (answer.id !== undefined) await print([`Stored as board ${answer.id}`]);
  if (answer.state !== "SOLVED") return print([describeFailure(board, answer)]);

  const { path, smoothPath } = answer;
  await print([outlinePath(path, notation)]);
  if (smoothPath !== undefined) {
    await print([`Smoothed (${describeLength(problem, smoothPath)}): ${outlinePath(smoothPath, notation)}`]);
  }
  const count =
    squaresOf(board) > DEFAULT_BOARD_LIMITS.squares
      ? null
      : await withProgress("Counting the shortest paths", squaresOf(board), () => countShortestPaths(cache));
  await print([(metres === null ? "" : `${describeLength(problem, path)}, `) + describeRoute(answer, count, screen)]);
}

export async function reportAsJson(problem: Problem, answer: Answer, { trace }: Flags): Promise<void> {
  const listSteps = (): object[] =>
    Array.from(listSearchSteps(createCache(problem)) ?? [], (step) => ({ ...step, paths: String(step.paths) }));
  const searchSteps = trace ? await withProgress("Searching", squaresOf(problem.board), listSteps) : undefined;
  await print([JSON.stringify({ ...withMetres(problem, answer), searchSteps })]);
}

/** Standard output gets the paths and nothing else, so that they can be counted, cut and piped. */
export async function reportEveryPath(problem: Problem, answer: Answer, flags: Flags): Promise<void> {
  const { board, notation } = problem;
  if (!flags.json && answer.id !== undefined) console.error(`Stored as board ${answer.id}`);
  if (answer.state !== "SOLVED") {
    return flags.json ? reportAsJson(problem, answer, flags) : console.error(describeFailure(board, answer));
  }
  const cache = createCache(problem);
  await withProgress("Searching", squaresOf(board), cache.onShortestPath);
  function* lines(): IterableIterator<string> {
    for (const moves of listShortestPaths(cache)) {
      const path = decodePath(board, board.start, moves);
      yield flags.json
        ? JSON.stringify(withMetres(problem, { ...answer, steps: moves.length, path }))
        : listSquares(path, notation);
    }
  }
  await print(lines());
}

function createCache({ board, router, nearby }: Problem): SearchCache {
  return createSearchCache({ ...board, targets: nearby?.query.targets ?? board.targets }, router.graph);
}

export function withMetres({ metres }: Problem, answer: Answer): object {
  if (metres === null) return answer;
  const { path, smoothPath } = answer;
  const measure = (points: readonly Point[]): number | null =>
    points.length === 0 ? null : roundMetres(metres.resolution * lengthOf(points));
  const convert = (points: readonly Point[]): Point[] => points.map((square) => toMetres(metres, square));
  const smoothed = smoothPath && { smoothLength: measure(smoothPath), smoothPath: convert(smoothPath) };
  return { ...answer, metres: { length: measure(path), path: convert(path), ...smoothed } };
}

/** The length of the line through the centres of these squares. */
function lengthOf(path: readonly Point[]): number {
  return path.slice(1).reduce((sum, { x, y }, index) => sum + Math.hypot(x - path[index].x, y - path[index].y), 0);
}

export function describeLength({ metres }: Problem, path: readonly Point[]): string {
  return metres === null ? `length ${round(lengthOf(path))}` : `${round(metres.resolution * lengthOf(path))} m`;
}

/** "7 steps, cost 9.5" */
export function describeSteps({ steps, cost }: Answer): string {
  return `${steps} ${steps === 1 ? "step" : "steps"}${cost === null || cost === steps ? "" : `, cost ${round(cost)}`}`;
}

/** "7 steps, 3 shortest paths". The count is null on a board too large to count them on. */
function describeRoute(answer: Answer, count: bigint | null, screen: Screen | null): string {
  if (count === null) return `${describeSteps(answer)} (the board is too large to count its shortest paths)`;
  return `${describeSteps(answer)}, ${writeCount(count, screen)} shortest ${count === 1n ? "path" : "paths"}`;
}

function describeFailure(board: Board, { state }: Answer): string {
  const { maxSteps, maxCost, targets, squareCost } = board;
  if (state === "UNREACHABLE") {
    return `No route: the start cannot reach ${targets.length === 1 ? "the" : "any"} target (UNREACHABLE)`;
  }
  const ranOutOfSteps = maxSteps !== null && stepLimit(board, squareCost ?? 1) === maxSteps;
  return `No route: gave up after ${ranOutOfSteps ? countOf(maxSteps, "step") : `a cost of ${maxCost}`} (TOO_FAR)`;
}

/** Exact, unless it would fill a screen with digits. */
function writeCount(count: bigint, screen: Screen | null): string {
  const digits = count.toString();
  if (screen === null || digits.length <= MOST_DIGITS_ON_SCREEN) return digits;
  return `about ${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

function listSquares(path: readonly Point[], notation: Notation): string {
  return path.map(notation).join(" ");
}

/** A long path is shown by its ends. */
export function outlinePath(path: readonly Point[], notation: Notation): string {
  if (path.length <= MOST_SQUARES_LISTED) return listSquares(path, notation);
  const ends = [path.slice(0, SQUARES_AT_EACH_END), path.slice(-SQUARES_AT_EACH_END)];
  return `${ends.map((squares) => listSquares(squares, notation)).join(" … ")}  (--json lists every square)`;
}

/** The search's steps as a table. Only the count of paths can be of any length, so it comes last. */
function* traceTable(board: Board, steps: Iterable<SearchStep>, screen: Screen | null): IterableIterator<string> {
  const digits = String(board.width * board.height * board.offsets.length).length;
  const align = (cells: readonly (string | number)[]): string =>
    cells.map((cell, column) => String(cell).padStart(Math.max(digits, TRACE_HEADINGS[column].length))).join("  ");
  yield `${align(TRACE_HEADINGS)}  paths`;
  for (const { step, frontier, offBoard, blocked, visited, paths } of steps) {
    yield `${align([step, frontier, offBoard, blocked, visited])}  ${writeCount(paths, screen)}`;
  }
  yield "";
}
