// A thin wall has two halves: the squares on both sides lack the exit that crosses it. One half alone is a one-way
// square, so an edit that takes one away, or gives one a new neighbour, must see to the other.
import { type Board, contains, type Size } from "../../../core/board/board.js";
import { isOneWay } from "../../../core/board/terrain.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { type Direction, MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import { allows, inspectOneWay, OPPOSITE, squareBeside } from "../../../formats/one-way.js";
import { type Draft, type Floor, kindAt, type SquareKind, unkept } from "./draft.js";

interface Side {
  readonly beside: Point;
  /** That of the move to `beside`. */
  readonly direction: Direction;
}

function sidesOf(board: Board, point: Point): Side[] {
  return MOVE_DIRECTIONS[board.movement].flatMap((direction, move) => {
    const beside = squareBeside(board, point, offsetsAt(board, point)[move]);
    return beside === null ? [] : [{ beside, direction }];
  });
}

/** Whether a square has exits or entries, and they are drawn as thin walls and not as arrows. */
function hasOnlyThinWalls(board: Board, point: Point): boolean {
  const kind = kindAt(board, point);
  return kind !== "wall" && isOneWay(kind) && !inspectOneWay(board, point, kind).needsArrows;
}

function canMove(board: Board, from: Point, to: Point, direction: Direction): boolean {
  const [left, entered] = [kindAt(board, from), kindAt(board, to)];
  return left !== "wall" && entered !== "wall" && allows(left.exits, direction) && allows(entered.entries, direction);
}

/** Allows or forbids one exit or entry of a square that is not a wall. */
export function setDirection(
  draft: Draft,
  point: Point,
  list: "exits" | "entries",
  direction: Direction,
  isAllowed: boolean,
): void {
  const floor = kindAt(draft.board, point) as Floor;
  if (allows(floor[list], direction) === isAllowed) return;
  const all = MOVE_DIRECTIONS[draft.board.movement];
  const others = (floor[list] ?? all).filter((other) => other !== direction);
  const listed = isAllowed ? [...others, direction] : others;
  draft.paint(point, unkept({ ...floor, [list]: all.every((each) => listed.includes(each)) ? undefined : listed }));
}

/** Removes the half that a square has on one side. A kept symbol means what the user gave it, so it stays. */
function openSide(draft: Draft, point: Point, outwards: Direction): void {
  if ((kindAt(draft.board, point) as Floor).keep) return;
  setDirection(draft, point, "exits", outwards, true);
  setDirection(draft, point, "entries", OPPOSITE[outwards], true);
}

/** Paints a square. A thin wall beside it goes whole, unless the square still closes it. */
export function repaint(draft: Draft, point: Point, kind: SquareKind): void {
  const { board } = draft;
  const mayHaveHalves = board.legend.some(isOneWay) && kindAt(board, point) !== "wall";
  const sides = mayHaveHalves ? sidesOf(board, point).filter(({ beside }) => hasOnlyThinWalls(board, beside)) : [];
  draft.paint(point, kind);
  for (const { beside, direction } of sides) {
    const back = OPPOSITE[direction];
    const isCrossed = canMove(draft.board, point, beside, direction) || canMove(draft.board, beside, point, back);
    if (kind === "wall" || isCrossed) openSide(draft, beside, back);
  }
}

/** A thin wall goes whole if one side of it is cut off. One on the board's edge, as round a maze, gets its other half. */
export function resizeBoard(draft: Draft, size: Size): void {
  const old = draft.board;
  draft.resize(size);
  if (!old.legend.some(isOneWay)) return;
  const shared = { width: Math.min(size.width, old.width), height: Math.min(size.height, old.height) };
  for (const point of borderOf(shared).filter((square) => hasOnlyThinWalls(old, square))) {
    for (const { beside, direction } of sidesOf(old, point)) {
      if (!contains(size, beside) && kindAt(old, beside) !== "wall") openSide(draft, point, direction);
    }
    const { exits } = kindAt(old, point) as Floor;
    for (const { beside, direction } of sidesOf(draft.board, point)) {
      if (!contains(old, beside) && !allows(exits, direction))
        setDirection(draft, beside, "exits", OPPOSITE[direction], false);
    }
  }
}

function borderOf({ width, height }: Size): Point[] {
  return [
    ...Array.from({ length: width }, (_, x) => [
      { x, y: 0 },
      { x, y: height - 1 },
    ]),
    ...Array.from({ length: height }, (_, y) => [
      { x: 0, y },
      { x: width - 1, y },
    ]),
  ].flat();
}
