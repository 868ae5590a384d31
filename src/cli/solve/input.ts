import { basename } from "node:path";
import type { Board, Size } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import type { NewBoard } from "../../core/board/input.js";
import { once } from "../../core/once.js";
import { chooseSize } from "../../core/board/shape.js";
import { defineBoard } from "../../formats/define.js";
import { parseGrid } from "../../formats/inspect.js";
import { readText } from "./files.js";
import { type Flags, parseBoardFlags } from "./flags.js";
import { chooseNotation, type Notation, parseSquare } from "./notation.js";
import { withProgress } from "./progress.js";

/** The board that the file and the flags describe. */
export interface Problem {
  /** As the API takes it. */
  readonly input: NewBoard;
  readonly board: Board;
  readonly notation: Notation;
}

export async function readProblem(file: string | undefined, flags: Flags): Promise<Problem> {
  checkSource(file, flags);
  const fields = parseBoardFlags(flags);
  const grid = file === undefined ? undefined : await readText(file);
  const shape = { ...fields, grid, name: file === undefined || file === "-" ? undefined : basename(file) };
  return withProgress("Reading the board", grid?.length ?? 0, () => {
    const size = once(() => measure(shape));
    const start = flags.start === undefined ? undefined : parseSquare("--start", flags.start, size);
    const targets = flags.target?.map((text) => parseSquare("--target", text, size));
    const input = { ...shape, start, targets };
    const board = defineBoard(input);
    return { input, board, notation: chooseNotation(board, [flags.start, ...(flags.target ?? [])]) };
  });
}

function checkSource(file: string | undefined, { size, width, height, start, target }: Flags): void {
  const isOpenBoard = (size ?? width ?? height) !== undefined;
  if (isOpenBoard === (file !== undefined)) {
    const found = isOpenBoard ? "both a file and a size are given" : "there is no board";
    throw badInput(`${found}; give a file (- is standard input), or --size, or --width and --height`);
  }
  if (isOpenBoard && (start === undefined || target === undefined)) {
    throw badInput("a board without a file needs --start and --target, such as --start a1 --target 3,7");
  }
}

function measure(shape: NewBoard): Size {
  if (typeof shape.grid !== "string") return chooseSize(shape, null);
  return parseGrid(shape);
}
