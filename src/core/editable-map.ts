import { type BoardMap, FIRST_TERRAIN, OPEN } from "./board/board.js";
import { checkInside } from "./board/ends.js";
import { checkStepBound } from "./board/rules.js";
import { checkList, checkPoint, checkText, describe } from "./board/values.js";
import { badInput } from "./errors.js";
import { isLargeAgent } from "./graph/agent.js";
import { MoveGraph } from "./graph/move-graph.js";
import type { SquareChange } from "./search/fast/route-finder.js";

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
    this.graph = new MoveGraph(next, next.squareCost === map.squareCost ? { tables: graph.tables } : {});
    return isLargeAgent(map) ? differences(graph, this.graph) : changes;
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

function differences(old: MoveGraph, next: MoveGraph): SquareChange[] {
  const changes: SquareChange[] = [];
  for (let square = 0; square < old.squareCount; square++) {
    const before = old.map.squares?.[square] ?? OPEN;
    const after = next.map.squares?.[square] ?? OPEN;
    if (before !== after) changes.push({ square, before, after });
  }
  return changes;
}
