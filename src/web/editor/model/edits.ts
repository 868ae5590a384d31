// What the tools and the panels do to a draft.
import { type Board, contains, hasEnds, type Link, squareAt, WALL } from "../../../core/board/board.js";
import { badInput } from "../../../core/errors.js";
import { agentFits, forEachCoveredRow, isLargeAgent } from "../../../core/graph/agent.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { type Direction, MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";
import { defineBoard } from "../../../formats/define.js";
import { type Draft, endAt, type Floor, kindAt, meaningOf, OPEN_FLOOR, unkept } from "./draft.js";
import { findNearest, findReachable } from "./finish.js";
import { generateMaze } from "./maze.js";
import { MOVEMENT_NAMES } from "./names.js";
import { withoutRepeatedMoves } from "./patch.js";
import { repaint, setDirection } from "./thin-walls.js";

export function isFloor(board: Board, point: Point): boolean {
  return contains(board, point) && squareAt(board, point) !== WALL;
}

/** Whether an end may go there. */
function isFree(board: Board, point: Point): boolean {
  if (!hasEnds(board)) throw badInput("this map is stored without a start or a target, so neither can be placed on it");
  return isFloor(board, point) && endAt(board, point) === null && agentFits(board, point);
}

/** Whether the agent covers this square when it stands on the start or on a target. */
function isUnderEnd(board: Board, point: Point): boolean {
  if (!isLargeAgent(board) || !hasEnds(board)) return endAt(board, point) !== null;
  const ends = [board.start, ...board.targets].map(({ x, y }) => y * board.width + x);
  let isCovered = false;
  forEachCoveredRow(
    board,
    point,
    true,
    (first, last) => (isCovered ||= ends.some((end) => end >= first && end <= last)),
  );
  return isCovered;
}

export function paintWalls(draft: Draft, points: readonly Point[]): void {
  for (const point of points) {
    if (contains(draft.board, point) && !isUnderEnd(draft.board, point)) repaint(draft, point, "wall");
  }
}

/** Changes the cost or the directions of squares, and keeps the rest. A wall becomes an open square first. */
export function paintFloor(draft: Draft, points: readonly Point[], change: Partial<Floor>): void {
  for (const point of points) {
    if (!contains(draft.board, point)) continue;
    const kind = kindAt(draft.board, point);
    const changed = { ...(kind === "wall" ? OPEN_FLOOR : kind), ...change };
    if (meaningOf(changed) !== meaningOf(kind)) repaint(draft, point, unkept(changed));
  }
}

/** Makes squares open, and removes the links that end on them. */
export function erase(draft: Draft, points: readonly Point[]): void {
  for (const point of points) if (contains(draft.board, point)) repaint(draft, point, OPEN_FLOOR);
  const isErased = (end: Point): boolean => points.some((point) => samePoint(point, end));
  const links = draft.board.links.filter(({ from, to }) => !isErased(from) && !isErased(to));
  if (links.length < draft.board.links.length) draft.set({ links });
}

/** The direction of the move between two squares, if they are next to each other. */
function directionBetween(board: Board, from: Point, to: Point): Direction | undefined {
  const move = offsetsAt(board, from).findIndex(({ x, y }) => from.x + x === to.x && from.y + y === to.y);
  return MOVE_DIRECTIONS[board.movement][move];
}

/** Whether neither of two squares next to each other has an exit towards the other. */
export function hasThinWall(board: Board, a: Point, b: Point): boolean {
  const isClosed = (from: Point, to: Point): boolean => {
    const [kind, direction] = [contains(board, from) ? kindAt(board, from) : "wall", directionBetween(board, from, to)];
    return kind !== "wall" && direction !== undefined && kind.exits?.includes(direction) === false;
  };
  return isClosed(a, b) && isClosed(b, a);
}

export function setThinWall(draft: Draft, a: Point, b: Point, isClosed: boolean): void {
  const { board } = draft;
  if (MOVE_DIRECTIONS[board.movement].length === 0 || board.corners !== null) {
    throw badInput(
      `diagonal steps and jumps would pass a thin wall, so the movement must be ${MOVEMENT_NAMES.ORTHOGONAL} or hexes`,
    );
  }
  if (![a, b].every((point) => isFloor(board, point))) return;
  for (const [from, to] of [
    [a, b],
    [b, a],
  ]) {
    const direction = directionBetween(board, from, to);
    if (direction === undefined) return;
    setDirection(draft, from, "exits", direction, !isClosed);
  }
}

/** It replaces any link that makes the same move. A drag that ends off the board, or where it began, adds none. */
export function addLink(draft: Draft, link: Link): void {
  const ends = [link.from, link.to];
  if (samePoint(link.from, link.to) || !ends.every((end) => contains(draft.board, end))) return;
  const wall = ends.find((end) => !isFloor(draft.board, end));
  if (wall) throw badInput(`a link cannot end on a wall, and ${formatPoint(wall)} is one`);
  draft.set({ links: withoutRepeatedMoves([...draft.board.links, link]) });
}

export function moveStart(draft: Draft, to: Point): void {
  if (isFree(draft.board, to)) draft.set({ start: to });
}

/** A target is named by its square, since its place in the list can change during a drag. Returns where it is now. */
export function moveTarget(draft: Draft, from: Point, to: Point): Point {
  if (!isFree(draft.board, to)) return from;
  draft.set({ targets: draft.board.targets.map((target) => (samePoint(target, from) ? to : target)) });
  return to;
}

/** Adds a target, or removes one that is not the last. */
export function toggleTarget(draft: Draft, point: Point): void {
  const { board } = draft;
  const others = board.targets.filter((target) => !samePoint(target, point));
  if (isFree(board, point)) draft.set({ targets: [...others, point] });
  else if (others.length > 0) draft.set({ targets: others });
}

export function clearBoard(draft: Draft): void {
  draft.replaceSquares(null);
  draft.set({ links: [] });
}

export function fillWithMaze(draft: Draft): void {
  if (isLargeAgent(draft.board))
    throw badInput("the passages of a maze are one square wide, so a large agent does not fit in them");
  const { squares, start, targets } = defineBoard({ grid: generateMaze(draft.board) });
  draft.replaceSquares(squares);
  if (!hasEnds(draft.board)) return;
  // The maze is made for steps to the next square. Jumps may not reach its far corner.
  const isReachable = MOVE_DIRECTIONS[draft.board.movement].length > 0 ? () => true : findReachable(draft, [start]);
  const target = findNearest(draft.board, targets[0], (point) => isReachable(point) && !samePoint(point, start));
  draft.set({ start, targets: [target ?? targets[0]] });
}
