import { type BoardMap, OPEN } from "./board/board.js";
import { checkInside } from "./board/ends.js";
import { type CodeOf, symbolsOf } from "./board/profile.js";
import { checkStepBound } from "./board/rules.js";
import { checkList, checkPoint, checkText, describe } from "./board/values.js";
import { badField } from "./errors.js";
import { copyWithWalls } from "./graph/blocked.js";
import type { SquareChange } from "./graph/configuration-space.js";
import { type Meanings, meaningsOf } from "./graph/recode.js";
import { Sight } from "./graph/sight.js";
import { msg, term } from "./message.js";

/** The log keeps at least this many changes, and more for a large map, whose views take longer to make again. */
const SHORTEST_LOG = 4096;
const SQUARES_PER_LOG_ENTRY = 64;

/**
 * The map that a router and its profiles share. It copies the squares before the first paint, and then changes them in
 * place. Its views catch up from its log when they are next used, so it need not know them, and they can be collected.
 */
export class EditableMap {
  readonly meanings: Meanings;
  /** How many times a square has been changed. */
  version = 0;
  #log: SquareChange[] = [];
  /** How many squares have each byte. They are counted when a cost first depends on that. */
  #counts: Float64Array | null = null;
  #sight: Sight | null = null;

  constructor(
    public map: BoardMap,
    readonly squareLimit: number,
    readonly codeOf?: CodeOf,
  ) {
    this.meanings = meaningsOf(map);
  }

  /** Paints all of the squares, or none if it throws. */
  paint(entries: unknown): void {
    const { map } = this;
    // Of two entries for one square, the later holds.
    const painted = new Map(checkList(entries, "squares", Infinity, (entry, name) => this.#checkEntry(entry, name)));
    const changes = [...painted]
      .map(([square, after]) => ({ square, before: map.squares?.[square] ?? OPEN, after }))
      .filter(({ before, after }) => before !== after);
    if (changes.length === 0) return;

    // Without terrain, nothing depends on the counts, so a paint need not read the whole map.
    const counts = map.legend.length > 0 || this.#counts !== null ? countsAfter(this.#countBytes(), changes) : null;
    const squareCost = counts === null ? 1 : onlyCost(this.meanings.filter((_, byte) => counts[byte] > 0));
    checkStepBound({ ...map, squareCost }, map.maxSteps);

    const squares = this.version > 0 && map.squares !== null ? map.squares : copyWithWalls(map, []);
    for (const { square, after } of changes) squares[square] = after;
    this.map = { ...map, squares, squareCost };
    this.#counts = counts;
    this.#sight = null;
    this.version += changes.length;
    const kept = SHORTEST_LOG + squares.length / SQUARES_PER_LOG_ENTRY;
    if (this.#log.length > 2 * kept) this.#log = this.#log.slice(-kept);
    for (const change of changes) this.#log.push(change);
  }

  /** Each square that was painted since then, once. Null if the log does not go back so far. */
  changesSince(version: number): SquareChange[] | null {
    const first = this.#log.length - (this.version - version);
    if (first < 0) return null;
    const changes = new Map<number, SquareChange>();
    for (const change of this.#log.slice(first)) {
      changes.set(change.square, { ...change, before: changes.get(change.square)?.before ?? change.before });
    }
    return [...changes.values()];
  }

  /** The cost that all squares but the walls share under these meanings, or null if they differ. */
  squareCost(meanings: Meanings): number | null {
    if (meanings === this.meanings) return this.map.squareCost;
    return onlyCost(meanings) ?? onlyCost(meanings.filter((_, byte) => this.#countBytes()[byte] > 0));
  }

  /** `name` is what needs it, for the error on a wrapped map. */
  sight(name: string): Sight {
    const { wrap } = this.map;
    if (wrap === "NONE") return (this.#sight ??= new Sight(this.map));
    throw badField(name, msg`cannot be used on a wrapped board, and wrap is ${term(wrap)}`);
  }

  #countBytes(): Float64Array {
    if (this.#counts !== null) return this.#counts;
    const { width, height, squares } = this.map;
    const counts = new Float64Array(this.meanings.length);
    if (squares === null) counts[OPEN] = width * height;
    else for (let square = 0; square < squares.length; square++) counts[squares[square]]++;
    return (this.#counts = counts);
  }

  #checkEntry(entry: unknown, name: string): [square: number, byte: number] {
    const point = checkPoint(entry, name);
    checkInside(this.map, point, name);
    const symbol = checkText((entry as { symbol?: unknown }).symbol, `${name}.symbol`);
    const byte = this.codeOf?.(symbol) ?? symbolsOf(this.map).indexOf(symbol);
    if (byte < 0)
      throw badField(`${name}.symbol`, `is ${describe(symbol)}, and must be 0, 1 or a symbol of the legend`);
    return [point.y * this.map.width + point.x, byte];
  }
}

function countsAfter(old: Float64Array, changes: readonly SquareChange[]): Float64Array {
  const counts = old.slice();
  for (const { before, after } of changes) {
    counts[before]--;
    counts[after]++;
  }
  return counts;
}

/** Null if they have several costs. */
function onlyCost(meanings: Meanings): number | null {
  const [cost = 1, ...others] = new Set(meanings.flatMap((terrain) => (terrain === null ? [] : [terrain.cost])));
  return others.length === 0 ? cost : null;
}
