import { type Board, contains, type Size, squareAt, WALL } from "./board.js";
import { badInput } from "../errors.js";
import type { NewBoard } from "./input.js";
import { formatPoint, type Point } from "../point.js";
import { checkList, checkPoint, isGiven } from "./values.js";

type Ground = Pick<Board, "width" | "height" | "squares">;

/** Ends that a grid marks or a board already has, which serve unless the input gives its own. */
export interface KnownEnds {
  readonly start: Point | null;
  readonly targets: readonly Point[];
}

export function checkInside(size: Size, point: Point, name: string): void {
  if (!contains(size, point)) {
    throw badInput(`${name} ${formatPoint(point)} is outside the ${size.width}×${size.height} board`);
  }
}

/** Throws BAD_USER_INPUT if the point is not whole numbers, is off the board or is on a wall. */
export function checkEnd(board: Ground, point: Point, name: string): void {
  checkInside(board, checkPoint(point, name), name);
  if (squareAt(board, point) === WALL) {
    throw badInput(`${name} ${formatPoint(point)} is on a wall, and must be on an open square`);
  }
}

export function chooseEnds(
  ground: Ground,
  input: NewBoard,
  known: KnownEnds,
  listLimit: number,
): Pick<Board, "start" | "targets"> {
  const start = isGiven(input.start) ? checkPoint(input.start, "start") : known.start;
  const targets = givenTargets(input, listLimit) ?? known.targets;
  if (start === null) throw badInput("the board has no start; give start, or mark a square of the grid with S");
  if (targets.length === 0) throw badInput("the board has no target; give target, or mark a square of the grid with E");

  checkEnd(ground, start, "start");
  const distinct = new Map<number, Point>();
  for (const target of targets) {
    checkEnd(ground, target, "target");
    distinct.set(target.y * ground.width + target.x, target);
  }
  return { start, targets: [...distinct.values()] };
}

function givenTargets({ target, targets }: NewBoard, listLimit: number): Point[] | null {
  if (!isGiven(targets)) return isGiven(target) ? [checkPoint(target, "target")] : null;
  if (isGiven(target)) throw badInput("both target and targets are given; give only one of them");
  const points = checkList(targets, "targets", listLimit, checkPoint);
  if (points.length === 0) throw badInput("targets is empty, and needs at least one point");
  return points;
}
