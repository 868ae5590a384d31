import type { Board } from "../board/board.js";

/** A column that holds targets. Seen from one row, the squared distance to its nearest target is a parabola in x. */
interface Column {
  readonly x: number;
  /** The rows of its targets, from the top. */
  readonly rows: number[];
  /** The place in `rows` of the target nearest the current row, and the square of its distance from that row. */
  nearest: number;
  lift: number;
  /** The first x from which this column is nearer than those to its left. */
  from: number;
}

/**
 * For each row from the top, the squared straight-line distance from each square to its nearest target, in one reused
 * array. It follows the lower envelope of the columns' parabolas, so many targets take no longer than a few.
 */
export function* measureRows({ width, height, targets }: Board): IterableIterator<Float64Array> {
  const columns: Column[] = [];
  for (const { x, y } of targets.toSorted((a, b) => a.x - b.x || a.y - b.y)) {
    if (columns.at(-1)?.x !== x) columns.push({ x, rows: [], nearest: 0, lift: 0, from: 0 });
    columns[columns.length - 1].rows.push(y);
  }
  const distances = new Float64Array(width);
  for (let y = 0; y < height; y++) {
    for (const column of columns) moveToRow(column, y);
    let end = width;
    for (const { x, lift, from } of lowerEnvelope(columns).reverse()) {
      for (; end > from; end--) distances[end - 1] = (end - 1 - x) * (end - 1 - x) + lift;
    }
    yield distances;
  }
}

function moveToRow(column: Column, y: number): void {
  const { rows } = column;
  while (column.nearest + 1 < rows.length && rows[column.nearest + 1] - y < y - rows[column.nearest]) column.nearest++;
  column.lift = (rows[column.nearest] - y) ** 2;
}

function lowerEnvelope(columns: readonly Column[]): Column[] {
  const envelope: Column[] = [];
  for (const column of columns) {
    column.from = 0;
    for (let left = envelope.at(-1); left !== undefined; left = envelope.at(-1)) {
      const crossing = (column.x ** 2 - left.x ** 2 + column.lift - left.lift) / (2 * (column.x - left.x));
      if (crossing >= left.from) {
        column.from = Math.floor(crossing) + 1;
        break;
      }
      envelope.pop();
    }
    envelope.push(column);
  }
  return envelope;
}
