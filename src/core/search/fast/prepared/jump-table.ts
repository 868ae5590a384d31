// The table of JPS+ (Harabor and Grastien): the result of every jump, so that a search need not scan the map.
import { type JumpMap, onwardMovesAt } from "../jump-map.js";
import { bitOf } from "../wall-bits.js";
import type { MoveGrid } from "./move-grid.js";

/**
 * For each cell in turn, an entry for each move: the steps to the next jump point, or, if there is none, minus the
 * steps that can be taken.
 */
export function createJumpTable(grid: MoveGrid, map: JumpMap): Int16Array {
  const { moves, deltas } = grid;
  const { width, height, offsets } = grid.map;
  const count = offsets.length;
  const table = new Int16Array(count * moves.length);
  const fillRow = (y: number, move: number): void => {
    const { x: dx, y: dy } = offsets[move];
    const natural = map.naturalMoves[move];
    const branches = natural & ~(1 << move);
    const [first, second] = [31 - Math.clz32(branches), 31 - Math.clz32(branches & -branches)];
    const [row, nextBits] = [grid.cellAt({ x: 0, y }), bitOf(map.rows, dx, y + dy)];
    for (let done = 0; done < width; done++) {
      const x = dx > 0 ? width - 1 - done : done;
      if (((moves[row + x] >> move) & 1) === 0) continue;
      const next = count * (row + x + deltas[move]);
      const stops =
        (branches !== 0 && (table[next + first] > 0 || table[next + second] > 0)) ||
        (onwardMovesAt(map, nextBits + x, move) & ~natural) !== 0;
      const onward = table[next + move];
      table[count * (row + x) + move] = stops ? 1 : onward > 0 ? onward + 1 : onward - 1;
    }
  };
  // An entry needs those of the next cell, so each direction is filled from its far end.
  const movesWith = (dy: number): number[] => [...offsets.keys()].filter((move) => offsets[move].y === dy);
  const [upwards, downwards] = [[...movesWith(0), ...movesWith(-1)], movesWith(1)];
  for (let y = 0; y < height; y++) for (const move of upwards) fillRow(y, move);
  for (let y = height - 1; y >= 0; y--) for (const move of downwards) fillRow(y, move);
  return table;
}
