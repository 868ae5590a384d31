import type { Size } from "../../../core/board/board.js";
import { badInput } from "../../../core/errors.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { STANDARD_OFFSETS } from "../../../core/graph/movement.js";

const [OPEN, WALL, START, TARGET] = new TextEncoder().encode("01SE");
/** The chance that a dead end is opened on one side, so that the maze has loops. */
const LOOP_CHANCE = 0.5;

/** A maze as a `grid`, made by a depth-first search over the squares whose x and y are both even. */
export function generateMaze({ width, height }: Size, random: () => number = Math.random): string {
  if (width < 3 || height < 3) throw badInput(`a maze needs 3×3 squares, and this board is ${width}×${height}`);
  checkSquareCount(width, height, DEFAULT_BOARD_LIMITS.squares);
  const squares = new Uint8Array(width * height).fill(WALL);
  const pick = (from: number[]): number => from[Math.floor(random() * from.length)];
  const stack = [0];
  squares[0] = OPEN;
  let advancing = true;
  while (stack.length > 0) {
    const here = stack[stack.length - 1];
    const [x, y] = [here % width, Math.floor(here / width)];
    const steps = STANDARD_OFFSETS.ORTHOGONAL.filter(
      (move) => x + 2 * move.x >= 0 && x + 2 * move.x < width && y + 2 * move.y >= 0 && y + 2 * move.y < height,
    ).map((move) => move.y * width + move.x);
    const unvisited = steps.filter((step) => squares[here + 2 * step] === WALL);
    if (unvisited.length > 0) {
      const step = pick(unvisited);
      squares[here + step] = squares[here + 2 * step] = OPEN;
      stack.push(here + 2 * step);
    } else {
      if (advancing && random() < LOOP_CHANCE) squares[here + pick(steps)] = OPEN;
      stack.pop();
    }
    advancing = unvisited.length > 0;
  }
  squares[0] = START;
  squares[((height - 1) & ~1) * width + ((width - 1) & ~1)] = TARGET;
  const text = new TextDecoder().decode(squares);
  return Array.from({ length: height }, (_, row) => text.slice(row * width, (row + 1) * width)).join("\n");
}
