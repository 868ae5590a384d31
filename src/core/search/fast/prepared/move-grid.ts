import { type BoardMap, WALL } from "../../../board/board.js";
import { PaddedGrid } from "../padded-grid.js";

/** A padded grid with the legal moves of every cell. The movement has at most eight moves, and each can be reversed. */
export class MoveGrid extends PaddedGrid {
  /** For each cell, a bit for each legal move. */
  readonly moves = new Uint8Array(this.squares.length);

  constructor(map: BoardMap) {
    super(map);
    for (let cell = 0; cell < this.squares.length; cell++) this.#findMoves(cell);
  }

  set(cell: number, byte: number): void {
    const changesMoves = (this.squares[cell] === WALL) !== (byte === WALL);
    this.squares[cell] = byte;
    if (!changesMoves) return;
    this.#findMoves(cell);
    for (let move = 0; move < this.deltas.length; move++) this.#findMoves(cell + this.deltas[move]);
  }

  /** The cells that are one legal move away. */
  neighbours(cell: number): number[] {
    return Array.from(this.deltas, (delta) => cell + delta).filter((_, move) => (this.moves[cell] >> move) & 1);
  }

  #findMoves(cell: number): void {
    const { squares, deltas } = this;
    let moves = 0;
    for (let move = squares[cell] === WALL ? -1 : deltas.length - 1; move >= 0; move--) {
      const isLegal = deltas[move] !== 0 && this.allows(cell, move);
      moves |= Number(isLegal) << move;
    }
    this.moves[cell] = moves;
  }
}
