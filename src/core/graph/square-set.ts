/** A set of square numbers for inner loops. A small table of hashes rules out most other squares without a lookup. */
export class SquareSet {
  private readonly squares: ReadonlySet<number>;
  private readonly hashes: Uint8Array;

  constructor(squares: Iterable<number>) {
    this.squares = new Set(squares);
    this.hashes = new Uint8Array(64 << (32 - Math.clz32(Math.min(this.squares.size >> 1, 2 ** 16))));
    for (const square of this.squares) this.hashes[square & (this.hashes.length - 1)] = 1;
  }

  has(square: number): boolean {
    return this.hashes[square & (this.hashes.length - 1)] === 1 && this.squares.has(square);
  }
}
