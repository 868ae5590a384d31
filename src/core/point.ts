/** A square, or a move between squares. x is the column, y is the row, and (0, 0) is the upper left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Squares are numbered row by row. */
export function pointAt(square: number, width: number): Point {
  return { x: square % width, y: Math.floor(square / width) };
}

export function formatPoint({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}
