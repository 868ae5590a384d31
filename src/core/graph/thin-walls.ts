import { type BoardMap, squareAt, WALL } from "../board/board.js";
import { MoveTables } from "./move-tables.js";

/**
 * A map has no list of thin walls: one-way terrain makes them. A thin wall is a side that no move crosses, between two
 * open squares whose other moves, in and out, can all be reversed. So the side between two opposite lanes is not one.
 * The moves are those of a one-square agent, without links or wrap.
 */
export class ThinWalls {
  readonly tables: MoveTables;

  constructor(private readonly map: BoardMap) {
    this.tables = new MoveTables({ ...map, links: [], turnCost: null });
  }

  /** Whether a move from a square leads through a thin wall. The move is an index into `offsets`, and not diagonal. */
  isAt(x: number, y: number, move: number): boolean {
    if (this.tables.exits.length === 0 || this.ways(x, y, move) !== 0) return false;
    const { dx, dy } = this.tables;
    const index = this.run(x, y) + move;
    return this.isReversible(x, y) && this.isReversible(x + dx[index], y + dy[index]);
  }

  private isReversible(x: number, y: number): boolean {
    for (let move = 0; move < this.tables.moveCount; move++) if (this.ways(x, y, move) === 1) return false;
    return true;
  }

  /** How many of a move and its reverse the terrain allows, or -1 if walls are in their way. */
  private ways(x: number, y: number, move: number): number {
    const { dx, dy, exits, entries, reverses, firstCornerMove, cornerWalls } = this.tables;
    const toX = x + dx[this.run(x, y) + move];
    const toY = y + dy[this.run(x, y) + move];
    const here = this.byteAt(x, y);
    const there = this.byteAt(toX, toY);
    if (here === WALL || there === WALL) return -1;
    if (move >= firstCornerMove) {
      if (Number(this.byteAt(toX, y) === WALL) + Number(this.byteAt(x, toY) === WALL) > cornerWalls) return -1;
    }
    return (((exits[here] & entries[there]) >> move) & 1) + (((exits[there] & entries[here]) >> reverses[move]) & 1);
  }

  private run(x: number, y: number): number {
    const { parityX, parityY, moveCount } = this.tables;
    return ((x & parityX) | (y & parityY)) * moveCount;
  }

  private byteAt(x: number, y: number): number {
    const { map } = this;
    return x < 0 || y < 0 || x >= map.width || y >= map.height ? WALL : squareAt(map, { x, y });
  }
}
