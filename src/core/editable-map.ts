import { type BoardMap, FIRST_TERRAIN, OPEN } from "./board/board.js";
import { checkInside } from "./board/ends.js";
import { checkStepBound } from "./board/rules.js";
import { checkList, checkPoint, checkText, describe } from "./board/values.js";
import { badInput } from "./errors.js";
import { growWalls, isLargeAgent } from "./graph/agent.js";
import { MoveGraph } from "./graph/move-graph.js";

/** A square of the graph's map whose byte has changed. */
export interface SquareChange {
  readonly square: number;
  readonly before: number;
  readonly after: number;
}

/** The byte for a symbol as the user wrote it in the map's input, or undefined. */
export type CodeOf = (symbol: string) => number | undefined;

/** A map whose squares can be painted, with its graph. It copies the squares before the first change. */
export class EditableMap {
  graph: MoveGraph;
  /** How many squares have each byte. It exists once the squares have been copied. */
  private counts: Int32Array | null = null;

  constructor(
    public map: BoardMap,
    private readonly codeOf?: CodeOf,
  ) {
    this.graph = new MoveGraph(map);
  }

  /** Paints all of the squares, or none if it throws. Returns what changed in the graph's map. */
  paint(entries: unknown): SquareChange[] {
    const { map, graph } = this;
    // Of two entries for one square, the later holds.
    const painted = new Map(checkList(entries, "squares", Infinity, (entry, name) => this.checkEntry(entry, name)));
    const squares = this.counts === null || map.squares === null ? new Uint8Array(graph.squareCount) : map.squares;
    if (squares !== map.squares && map.squares !== null) squares.set(map.squares);
    const changes = [...painted]
      .map(([square, after]) => ({ square, before: squares[square], after }))
      .filter(({ before, after }) => before !== after);
    if (changes.length === 0) return changes;

    const counts = this.counts?.slice() ?? countBytes(squares, map.legend.length);
    for (const { before, after } of changes) {
      counts[before]--;
      counts[after]++;
    }
    const next = { ...map, squares, squareCost: sharedCost(map, counts) };
    checkStepBound(next, next.maxSteps);

    for (const { square, after } of changes) squares[square] = after;
    this.counts = counts;
    this.map = next;
    const grown = isLargeAgent(map) ? (graph.map.squares ?? new Uint8Array(graph.squareCount)) : null;
    this.graph = new MoveGraph(
      { ...graph.map, squares: grown ?? squares, squareCost: next.squareCost },
      next.squareCost === map.squareCost ? { tables: graph.tables } : {},
    );
    return grown === null ? changes : regrowWalls(next, squares, grown, changes);
  }

  private checkEntry(entry: unknown, name: string): [square: number, byte: number] {
    const point = checkPoint(entry, name);
    checkInside(this.map, point, name);
    const symbol = checkText((entry as { symbol?: unknown }).symbol, `${name}.symbol`);
    const byte =
      this.codeOf?.(symbol) ?? ["0", "1", ...this.map.legend.map((terrain) => terrain.symbol)].indexOf(symbol);
    if (byte < 0) throw badInput(`${name}.symbol is ${describe(symbol)}, and must be 0, 1 or a symbol of the legend`);
    return [this.graph.squareAt(point), byte];
  }
}

/** The counts matter only where there is terrain, so a map without a legend is not read. */
function countBytes(squares: Uint8Array, terrains: number): Int32Array {
  const counts = new Int32Array(FIRST_TERRAIN + terrains);
  for (let square = 0; terrains > 0 && square < squares.length; square++) counts[squares[square]]++;
  return counts;
}

function sharedCost({ legend }: BoardMap, counts: Int32Array): number | null {
  const costs = new Set(legend.filter((_, index) => counts[FIRST_TERRAIN + index] > 0).map(({ cost }) => cost));
  if (counts[OPEN] > 0 || costs.size === 0) costs.add(1);
  return costs.size === 1 ? [...costs][0] : null;
}

/** Updates a large agent's grown walls near the changed squares, and returns the changes that this makes to them. */
function regrowWalls(map: BoardMap, squares: Uint8Array, grown: Uint8Array, painted: SquareChange[]): SquareChange[] {
  const { width, height } = map;
  const agentReach = map.agentSize ?? Math.ceil(map.agentRadius ?? 0);
  const isLocal = painted.length * (4 * agentReach + 1) ** 2 < squares.length;
  const reach = isLocal ? agentReach : width + height;
  const changes: SquareChange[] = [];
  for (const { square: centre } of isLocal ? painted : painted.slice(0, 1)) {
    const within = (distance: number, middle: number, side: number): [first: number, end: number] => [
      Math.max(0, middle - distance),
      Math.min(side, middle + distance + 1),
    ];
    // A square affects the positions within `reach` of it, and those depend on the squares within twice that.
    const [x, y] = [centre % width, Math.floor(centre / width)];
    const [[left, right], [top, bottom]] = [within(2 * reach, x, width), within(2 * reach, y, height)];
    const part = new Uint8Array((right - left) * (bottom - top));
    for (let row = top; row < bottom; row++) {
      part.set(squares.subarray(row * width + left, row * width + right), (row - top) * (right - left));
    }
    const regrown = growWalls({ ...map, width: right - left, height: bottom - top, squares: part }) ?? part;
    const [[firstX, endX], [firstY, endY]] = [within(reach, x, width), within(reach, y, height)];
    for (let row = firstY; row < endY; row++) {
      for (let column = firstX; column < endX; column++) {
        const square = row * width + column;
        const after = regrown[(row - top) * (right - left) + column - left];
        if (after !== grown[square]) changes.push({ square, before: grown[square], after });
        grown[square] = after;
      }
    }
  }
  return changes;
}
