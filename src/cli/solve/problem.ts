// The checked question that `solve` answers.
import { type Board, moveCost, type Size } from "../../core/board/board.js";
import { checkEnd, checkInside, missingEnd } from "../../core/board/ends.js";
import type { NewBoard } from "../../core/board/input.js";
import { badInput } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount, limitExceeded } from "../../core/limits.js";
import { formatMessage } from "../../core/message.js";
import type { Point } from "../../core/point.js";
import { canSmooth } from "../../core/queries/smooth-path.js";
import type { RouteQuestion } from "../../core/route-question.js";
import { createRouter, type InternalRouter } from "../../core/router.js";
import { checkStopCount } from "../../core/tours/limits.js";
import { defineBoard } from "../../formats/define.js";
import { warnOfMargin } from "../../formats/maps/hull.js";
import { asFlag, type Flags } from "./flags.js";
import { checkMap, type Input, readInput, type Warn } from "./input.js";
import { chooseNotation, metreNotation, type Notation } from "./notation.js";

export interface Problem extends Input {
  /** With --within, its targets may be walls. For a tour, they may repeat. */
  readonly board: Board;
  readonly router: InternalRouter;
  /** The route that --within asks for, with the squares on which it may end. Null without it, or for a tour. */
  readonly nearby: RouteQuestion | null;
  readonly notation: Notation;
}

export async function readProblem(file: string | undefined, flags: Flags): Promise<Problem> {
  const { size, width, height, start, target } = flags;
  if (file === undefined && (size ?? width ?? height) !== undefined && (start === undefined || target === undefined)) {
    throw badInput("a board without a file needs --start and --target, such as --start a1 --target 3,7");
  }
  if (flags.inSight && flags.within === undefined) {
    throw badInput("--in-sight needs --within, the distance to see from, such as --within 5");
  }
  return readInput(file, flags, (input, warn) => {
    const { newBoard, within, metres } = input;
    if (newBoard.mapOnly) throw badInput("the file is a map without ends (mapOnly); give --start and --target");
    const isPlain = within === undefined && !flags.tour;
    const board = isPlain ? defineBoard(newBoard, undefined, warn) : keepTargets(newBoard, flags, warn);
    checkBoardSize(board, flags);
    const router = createRouter(board);
    checkRules(board, router, flags);
    const nearby =
      within === undefined || flags.tour
        ? null
        : router.ask(board.start, board.targets, { within, inSight: flags.inSight });
    const notation = metres === null ? chooseNotation(board, [start, ...(target ?? [])]) : metreNotation(metres);
    return { ...input, board, router, nearby, notation };
  });
}

/** Warns if the path on an image uses the margin round what may be a maze. */
export function checkPath({ board, mapKind }: Problem, path: readonly Point[], { maze }: Flags): void {
  if (mapKind !== "image" || maze) return;
  const warning = warnOfMargin(board, path);
  if (warning !== null) console.error(`pathboard: warning: ${formatMessage(warning, asFlag)}`);
}

/** The board with its targets as they were given. */
function keepTargets(newBoard: NewBoard, { tour, within }: Flags, warn: Warn): Board {
  const { map, start, targets } = checkMap(newBoard, warn);
  if (start === null || targets.length === 0) throw missingEnd(start === null ? "start" : "target");
  if (tour) checkStopCount(targets.length);
  targets.forEach((target, index) => {
    const name = tour ? `target number ${index + 1}` : "target";
    if (within === undefined) checkEnd(map, target, name);
    else checkInside(map, target, name);
  });
  return { ...map, start: checkEnd(map, start, "start"), targets };
}

/** Only an open knight board can be larger than the limit. */
function checkBoardSize({ width, height }: Size, flags: Flags): void {
  const flag = (["all", "trace", "out", "distances", "within", "tour"] as const).find(
    (name) => flags[name] !== undefined,
  );
  if (flag !== undefined && width * height > DEFAULT_BOARD_LIMITS.squares) {
    const found = `--${flag} needs all ${formatCount(width * height)} squares of the ${width}×${height} board`;
    throw limitExceeded(found, DEFAULT_BOARD_LIMITS.squares, "MAX_SQUARES");
  }
}

function checkRules(board: Board, router: InternalRouter, { trace, smooth, distances }: Flags): void {
  if (trace && moveCost(board) === null) {
    throw badInput("--trace shows a breadth-first search, and moves differ in cost on this board");
  }
  if (smooth && !canSmooth(router.graph)) {
    throw badInput("--smooth needs the movement orthogonal, king or octile, and no terrain, links, wrap or turn cost");
  }
  if (distances === undefined) return;
  if (board.turnCost) {
    throw badInput("--distances cannot be used with a turn cost, because a square's cost then depends on the heading");
  }
  for (const target of board.targets) checkEnd(board, target, "for --distances, target");
}
