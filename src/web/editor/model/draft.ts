import { type Board, FIRST_TERRAIN, hasEnds, OPEN, type Size, squareAt, WALL } from "../../../core/board/board.js";
import { MAX_TERRAINS, spareSymbols } from "../../../core/board/legend.js";
import { bytesIn, resize } from "../../../core/board/squares.js";
import {
  type Ground,
  groundOf,
  identityOf,
  needsSymbol,
  OPEN_GROUND,
  type Terrain,
} from "../../../core/board/terrain.js";
import { badInput } from "../../../core/errors.js";
import { recodeSquares } from "../../../core/graph/recode.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { type Point, samePoint } from "../../../core/point.js";

/** A square that is not a wall. Its symbol is only a preference, since another window may use it for something else. */
export type Floor = Ground & { readonly symbol?: string };
/** What a square is, in a form that means the same on every version of a board. */
export type SquareKind = "wall" | Floor;

export const OPEN_FLOOR: Floor = OPEN_GROUND;

/** Everything about a board but its size and its squares. */
export type Properties = Omit<Board, keyof Size | "squares" | "legend" | "squareCost">;

/** New terrain takes these symbols first, because they read well in an exported board. */
const LETTERS = [..."abcdfhijklmnopqrtuvwxyzABCDFHIJKLMNOPQRTUVWXYZ"];

/** The kind of square for each byte of `Board.squares`. */
export function kindsOf({ legend }: Pick<Board, "legend">): SquareKind[] {
  return [OPEN_FLOOR, "wall", ...legend];
}

export function kindAt(board: Board, point: Point): SquareKind {
  const code = squareAt(board, point);
  return code === OPEN ? OPEN_FLOOR : code === WALL ? "wall" : board.legend[code - FIRST_TERRAIN];
}

/** A kept symbol stands for what it was, so a square that changes leaves it. */
export function unkept(floor: Floor): Floor {
  return groundOf({ ...floor, keep: false });
}

export type EndKind = "start" | "target";

export function endAt(board: Board, point: Point): EndKind | null {
  if (!hasEnds(board)) return null;
  if (samePoint(board.start, point)) return "start";
  return board.targets.some((target) => samePoint(target, point)) ? "target" : null;
}

/** Equal for two kinds that act the same, whatever their symbols, unless those are kept. */
export function meaningOf(kind: SquareKind): string {
  return kind === "wall"
    ? kind
    : identityOf({ ...kind, exits: kind.exits?.toSorted(), entries: kind.entries?.toSorted() });
}

/** The entries of one legend that another lacks, or has with another meaning. */
function entriesNotIn(kinds: readonly SquareKind[], others: readonly SquareKind[]): Terrain[] {
  const isEntry = (kind: SquareKind): kind is Terrain => kind !== "wall" && kind.symbol !== undefined;
  const meanings = new Map(others.filter(isEntry).map((entry) => [entry.symbol, meaningOf(entry)]));
  return kinds.filter(isEntry).filter((entry) => meanings.get(entry.symbol) !== meaningOf(entry));
}

/** A board that is being changed. It is not checked, and `squareCost` is not kept up to date, until `finishDraft`. */
export class Draft {
  board: Board;
  /** A stored board may be above the usual limit, because the service's limit is a setting. */
  readonly squareLimit: number;
  private readonly codes = new Map<SquareKind, number>();

  constructor(readonly original: Board) {
    this.board = original;
    this.squareLimit = Math.max(DEFAULT_BOARD_LIMITS.squares, original.squares?.length ?? 0);
  }

  set(properties: Partial<Properties>): void {
    this.board = { ...this.board, ...properties };
  }

  /** The bytes may only be OPEN and WALL. */
  replaceSquares(squares: Uint8Array | null): void {
    this.board = { ...this.board, squares };
  }

  resize(size: Size): void {
    const { width, height, squares } = resize(this.board, size, this.squareLimit);
    this.board = { ...this.board, width, height, squares };
  }

  paint(point: Point, kind: SquareKind): void {
    const code = this.codes.get(kind) ?? this.findCode(kind);
    this.codes.set(kind, code);
    if (squareAt(this.board, point) === code) return;
    const { width, height } = this.board;
    let { squares } = this.board;
    if (squares === null || squares === this.original.squares) {
      checkSquareCount(width, height, this.squareLimit);
      squares = squares?.slice() ?? new Uint8Array(width * height);
      this.replaceSquares(squares);
    }
    squares[point.y * width + point.x] = code;
  }

  /**
   * Removes and adds the entries by which two legends differ, so that an undo also restores those that no square uses.
   * An entry that a square uses stays, and so does one that another window has added.
   */
  changeLegend(before: readonly SquareKind[], after: readonly SquareKind[]): void {
    const [removed, added] = [entriesNotIn(before, after), entriesNotIn(after, before)];
    if (removed.length + added.length === 0) return;
    const old = this.board.legend;
    const used = bytesIn(this.board.squares ?? new Uint8Array());
    const others = entriesNotIn(old, removed);
    // As in the service, a symbol that gets another meaning keeps its place.
    const staying = old.flatMap((entry, index) =>
      others.includes(entry) || used.includes(FIRST_TERRAIN + index)
        ? entry
        : added.filter(({ symbol }) => symbol === entry.symbol),
    );
    const missing = added.filter(({ symbol }) => !staying.some((entry) => entry.symbol === symbol));
    const legend = [...staying, ...missing].slice(0, MAX_TERRAINS);
    const codes = [OPEN, WALL, ...old.map((entry) => FIRST_TERRAIN + legend.indexOf(entry))];
    this.board = { ...this.board, legend, squares: recodeSquares(this.board, { codes, legend }) };
    this.codes.clear();
  }

  /** The byte for this kind of square. It is added to the legend if it is new. */
  private findCode(kind: SquareKind): number {
    if (kind === "wall") return WALL;
    if (!needsSymbol(kind)) return OPEN;
    const { legend, squares } = this.board;
    const meaning = meaningOf(kind);
    const matches = legend.filter((terrain) => meaningOf(terrain) === meaning);
    const match = matches.find(({ symbol }) => symbol === kind.symbol) ?? matches.at(0);
    if (match) return FIRST_TERRAIN + legend.indexOf(match);

    const taken = new Set(legend.map(({ symbol }) => symbol));
    const preferred = kind.symbol === undefined ? LETTERS : [kind.symbol, ...LETTERS];
    const terrain = {
      ...kind,
      symbol: preferred.find((symbol) => !taken.has(symbol)) ?? spareSymbols(taken).next().value,
    };
    // A full legend gives up an entry that is not kept, and that no square uses.
    const index =
      legend.length < MAX_TERRAINS
        ? legend.length
        : legend.findIndex(({ keep }, at) => !keep && !squares?.includes(FIRST_TERRAIN + at));
    if (index < 0) {
      throw badInput(
        `a board can have ${MAX_TERRAINS} kinds of terrain and one-way square, and this one uses them all; erase one kind first`,
      );
    }
    this.board = { ...this.board, legend: legend.toSpliced(index, 1, terrain) };
    this.codes.clear();
    return FIRST_TERRAIN + index;
  }
}
