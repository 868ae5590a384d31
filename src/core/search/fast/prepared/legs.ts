// A leg is the shortest path between two squares of an open board: one move repeated, and then a straight move repeated.
// The first is diagonal, or under ORTHOGONAL vertical. This file is for ORTHOGONAL, KING and OCTILE.
import type { Point } from "../../../point.js";
import type { MoveGrid } from "./move-grid.js";

/** The two parts of each move, plus 1, in two bits each. */
const ACROSS = 0b00_00_10_10_00_01_10_01;
const DOWNWARD = 0b00_10_10_00_01_10_01_00;

export function across(move: number): number {
  return ((ACROSS >> (2 * move)) & 3) - 1;
}

export function downward(move: number): number {
  return ((DOWNWARD >> (2 * move)) & 3) - 1;
}

/** The first move of the leg to a square that is this far away. */
export function moveTowards(dx: number, dy: number, isOrthogonal: boolean): number {
  if (dy === 0) return dx > 0 ? 1 : 3;
  if (dx === 0 || isOrthogonal) return dy > 0 ? 2 : 0;
  return dx > 0 ? (dy > 0 ? 5 : 4) : dy > 0 ? 6 : 7;
}

/** How many times that move is made. */
export function stepsTowards(dx: number, dy: number, isOrthogonal: boolean): number {
  if (dy === 0) return Math.abs(dx);
  return dx === 0 || isOrthogonal ? Math.abs(dy) : Math.min(Math.abs(dx), Math.abs(dy));
}

/** Writes one move `length` times from step `first`. A reversed path is written from its end, with opposite moves. */
export function writeRun(moves: Uint8Array, first: number, length: number, move: number, isReversed: boolean): void {
  const begin = isReversed ? moves.length - first - length : first;
  const written = isReversed ? move ^ 2 : move;
  for (let step = begin; step < begin + length; step++) moves[step] = written;
}

/** The moves of one leg, or with `isReversed` of the way back along it. Null if a wall is in the way. */
export function tryLeg(grid: MoveGrid, from: Point, to: Point, isReversed: boolean): Uint8Array | null {
  const isOrthogonal = grid.deltas.length === 4;
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const first = moveTowards(dx, dy, isOrthogonal);
  const firstSteps = stepsTowards(dx, dy, isOrthogonal);
  const restX = dx - firstSteps * across(first);
  const restY = dy - firstSteps * downward(first);
  const second = moveTowards(restX, restY, isOrthogonal);
  const steps = firstSteps + Math.abs(restX + restY);
  const bend = repeatMove(grid, grid.cellAt(from), first, firstSteps);
  if (bend < 0 || repeatMove(grid, bend, second, steps - firstSteps) < 0) return null;
  const moves = new Uint8Array(steps);
  writeRun(moves, 0, firstSteps, first, isReversed);
  writeRun(moves, firstSteps, steps - firstSteps, second, isReversed);
  return moves;
}

/** The cell that is reached, or -1 if one of the steps is not legal. */
function repeatMove({ moves, deltas }: MoveGrid, from: number, move: number, steps: number): number {
  const delta = deltas[move];
  let cell = from | 0;
  for (let step = 0; step < steps; step++, cell = (cell + delta) | 0) if (((moves[cell] >> move) & 1) === 0) return -1;
  return cell;
}
