import { type BoardMap, OPEN, WALL } from "../board/board.js";
import { type Point, pointAt } from "../point.js";
import { type ConfigurationSpace, configurationSpace, ENTRY_BITS } from "./configuration-space.js";
import { costValue } from "./cost.js";
import { MoveTables, NO_HEADING, type Rule, rulesOf } from "./move-tables.js";
import { type Direction, MOVE_DIRECTIONS } from "./movement.js";
import { FIRST_LINK, type Moves, toMoves } from "./path.js";
import { withoutPlainTerrain } from "./recode.js";
import type { SquareSet } from "./square-set.js";

/** The edges at one state. A search reuses one list for all its states, and reads as many entries as were counted. */
export class EdgeList {
  /** The state at each edge's other end. */
  readonly states: number[] = [];
  /** As in `Moves`. */
  readonly moves: number[] = [];
  /** An index into the graph's `straightCosts` and `diagonalCosts`. */
  readonly costClasses: number[] = [];
}

/** What a graph may take over from another of the same rules, and what it adds for one query. */
export interface GraphParts {
  readonly space?: ConfigurationSpace;
  readonly tables?: MoveTables;
  /** Squares where the agent cannot stand, besides the walls. */
  readonly blocked?: SquareSet;
}

/**
 * The graph of legal moves, and the only code that applies the rules of movement. Squares are numbered row by row.
 * A state is a square, or under a turn cost a square and a heading. Nothing is computed or stored for each square,
 * except for a large agent, so a short search on a huge board stays cheap.
 */
export class MoveGraph {
  /** The map that it was made from, with open squares for the terrain that acts like them. */
  readonly source: BoardMap;
  readonly space: ConfigurationSpace;
  /** The map of `space`: a large agent's has a wall wherever the agent cannot stand. */
  readonly map: BoardMap;
  readonly rules: readonly Rule[];
  readonly squareCount: number;
  /** Every state is below this. */
  readonly stateCount: number;
  /** A state with a heading is its square shifted left by this many bits, plus the heading. Those without follow. */
  private readonly headingBits: number;
  private readonly blocked: SquareSet | null;
  private madeTables: MoveTables | undefined;

  constructor(map: BoardMap, { space, tables, blocked }: GraphParts = {}) {
    this.source = withoutPlainTerrain(map);
    this.space = space ?? configurationSpace(this.source);
    this.map = this.space.map;
    this.madeTables = tables;
    this.rules = rulesOf(this.source);
    this.blocked = blocked ?? null;
    this.squareCount = map.width * map.height;
    this.headingBits = this.rules.includes("turnCost") ? Math.ceil(Math.log2(map.offsets.length)) : 0;
    this.stateCount = this.squareCount * (this.headingBits === 0 ? 1 : 2 ** this.headingBits + 1);
  }

  /** They are made on first use, since the fastest searches do not read them. */
  get tables(): MoveTables {
    return (this.madeTables ??= new MoveTables(this.map));
  }

  /** A fast search names the rules that it knows, and is used only if the graph has no other. */
  usesOnly(known: readonly Rule[]): boolean {
    return this.rules.every((rule) => known.includes(rule));
  }

  /** Whether `map`'s squares, offsets and corner rule say all about it, so that a search may read those in its place. */
  get isSimple(): boolean {
    return this.rules.length === 0 && this.blocked === null;
  }

  get hasBlocked(): boolean {
    return this.blocked !== null;
  }

  get hasHeadings(): boolean {
    return this.headingBits > 0;
  }

  withoutTurnCost(): MoveGraph {
    if (!this.hasHeadings) return this;
    const space = { ...this.space, map: { ...this.map, turnCost: null } };
    return new MoveGraph({ ...this.source, turnCost: null }, { space, blocked: this.blocked ?? undefined });
  }

  squareAt({ x, y }: Point): number {
    return y * this.map.width + x;
  }

  pointAt(square: number): Point {
    return pointAt(square, this.map.width);
  }

  stateAt(point: Point, heading: Direction | null): number {
    const move = heading === null ? NO_HEADING : MOVE_DIRECTIONS[this.map.movement].indexOf(heading);
    return this.stateOf(this.squareAt(point), move);
  }

  stateOf(square: number, heading: number): number {
    if (this.headingBits === 0) return square;
    return heading === NO_HEADING
      ? (this.squareCount << this.headingBits) + square
      : (square << this.headingBits) + heading;
  }

  squareOf(state: number): number {
    if (this.headingBits === 0) return state;
    const withoutHeading = state - (this.squareCount << this.headingBits);
    return withoutHeading >= 0 ? withoutHeading : state >> this.headingBits;
  }

  headingOf(state: number): number {
    const hasHeading = this.headingBits > 0 && state < this.squareCount << this.headingBits;
    return hasHeading ? state & ((1 << this.headingBits) - 1) : NO_HEADING;
  }

  pointOf(state: number): Point {
    return this.pointAt(this.squareOf(state));
  }

  /** Every state of one square. */
  statesOf(square: number): number[] {
    if (this.headingBits === 0) return [square];
    return [...this.map.offsets.keys(), NO_HEADING].map((heading) => this.stateOf(square, heading));
  }

  /** Whether the agent can stand on a square. */
  isOpen(square: number): boolean {
    return this.byteAt(square) !== WALL;
  }

  /** Lists the edges that leave a state, in the order of `offsets` and then of `links`, and returns their number. */
  successors(state: number, edges: EdgeList): number {
    const { moveCount, turns } = this.tables;
    if (this.headingBits === 0) return this.listMoves(state, true, 0, moveCount, edges);
    const count = this.listMoves(this.squareOf(state), true, 0, moveCount, edges);
    const heading = this.headingOf(state);
    for (let index = 0; index < count; index++) {
      const move = edges.moves[index];
      edges.states[index] = this.stateOf(edges.states[index], move < FIRST_LINK ? move : heading);
      if (move < FIRST_LINK) edges.costClasses[index] += turns[heading * moveCount + move];
    }
    return count;
  }

  /** Lists the edges that enter a state, and returns their number. `onlyMove` leaves out the other ordinary moves. */
  predecessors(state: number, edges: EdgeList, onlyMove?: number): number {
    const { moveCount, turns } = this.tables;
    const first = onlyMove ?? 0;
    const end = onlyMove === undefined ? moveCount : first + 1;
    if (this.headingBits === 0) return this.listMoves(state, false, first, end, edges);

    // Of the ordinary moves, only the one in the heading's direction leads here, but from any earlier heading.
    const heading = this.headingOf(state);
    let count = this.listMoves(
      this.squareOf(state),
      false,
      Math.max(first, heading),
      Math.min(end, heading + 1),
      edges,
    );
    const from = edges.states[0];
    const hasOrdinaryMove = count > 0 && edges.moves[0] < FIRST_LINK;
    for (let index = 0; index < count; index++) edges.states[index] = this.stateOf(edges.states[index], heading);
    for (let before = 0; hasOrdinaryMove && before <= NO_HEADING; before++) {
      if (before === heading || (before >= moveCount && before !== NO_HEADING)) continue;
      edges.states[count] = this.stateOf(from, before);
      edges.moves[count] = heading;
      edges.costClasses[count++] = edges.costClasses[0] + turns[before * moveCount + heading];
    }
    return count;
  }

  /** How many moves a square has, legal or not, and how many of them leave the board. */
  countMoves(square: number): { moves: number; offBoard: number } {
    const { moveCount, dx, dy, parityX, parityY, links } = this.tables;
    const x = square % this.map.width;
    const y = (square - x) / this.map.width;
    const linked = links?.at(square, true);
    const run = ((x & parityX) | (y & parityY)) * moveCount;
    const counts = { moves: linked?.size ?? 0, offBoard: 0 };
    for (let move = 0; move < moveCount; move++) {
      const toX = this.column(x + dx[run + move]);
      const toY = this.row(y + dy[run + move]);
      if (toX < 0 || toY < 0) counts.offBoard++;
      if (toX < 0 || toY < 0 || !linked?.has(toY * this.map.width + toX)) counts.moves++;
    }
    return counts;
  }

  /** The state in which these moves end, and their cost. Null if one of them is not legal. */
  follow(start: number, moves: Moves): { state: number; cost: number } | null {
    const { straightCosts, diagonalCosts } = this.tables;
    const edges = new EdgeList();
    let [state, straight, diagonal] = [start, 0, 0];
    for (const move of moves) {
      const count = this.successors(state, edges);
      const index = edges.moves.indexOf(move);
      if (index < 0 || index >= count) return null;
      state = edges.states[index];
      straight += straightCosts[edges.costClasses[index]];
      diagonal += diagonalCosts[edges.costClasses[index]];
    }
    return { state, cost: costValue(straight, diagonal) };
  }

  /** The moves of a path, given its states. */
  movesAlong(states: readonly number[]): Moves {
    const edges = new EdgeList();
    const moves = states.slice(1).map((state, index) => {
      this.successors(states[index], edges);
      return edges.moves[edges.states.indexOf(state)];
    });
    return toMoves(moves);
  }

  /** Lists the ordinary moves from `first` to before `end`, and then the links, with squares in place of states. */
  private listMoves(square: number, forwards: boolean, first: number, end: number, edges: EdgeList): number {
    const { tables } = this;
    const { dx, dy, exits, entries } = tables;
    const { width } = this.map;
    const { states, moves, costClasses } = edges;
    const y = (square / width) | 0;
    const x = square - y * width;
    const run = (((x & tables.parityX) | (y & tables.parityY)) + (forwards ? 0 : 2)) * tables.moveCount;
    const linked = tables.links === null ? undefined : tables.links.at(square, forwards);
    const here = this.byteAt(square);
    const { directions } = this.space;
    let count = 0;
    // A large agent can be given an end that is across a thin wall.
    if (here === WALL) return 0;

    for (let move = first; move < end; move++) {
      const otherX = this.column(x + dx[run + move]);
      const otherY = this.row(y + dy[run + move]);
      if (otherX < 0 || otherY < 0) continue;
      const other = otherY * width + otherX;
      const there = this.byteAt(other);
      if (there === WALL) continue;
      if (move >= tables.firstCornerMove && this.cutsCorner(y * width + otherX, otherY * width + x)) continue;
      const entered = forwards ? there : here;
      if (exits.length > 0) {
        const allowed =
          directions === null
            ? exits[forwards ? here : there] & entries[entered]
            : directions[forwards ? square : other] & (directions[forwards ? other : square] >> ENTRY_BITS);
        if ((allowed & (1 << move)) === 0) continue;
      }
      if (linked !== undefined && linked.has(other)) continue;
      states[count] = other;
      moves[count] = move;
      costClasses[count++] = 2 * entered + (move < tables.firstDiagonal ? 0 : 1);
    }
    return linked === undefined ? count : this.listLinks(square, forwards, linked, edges, count);
  }

  private listLinks(
    square: number,
    forwards: boolean,
    linked: ReadonlyMap<number, number>,
    edges: EdgeList,
    count: number,
  ): number {
    for (const [other, link] of linked) {
      if (!this.isOpen(other)) continue;
      edges.states[count] = other;
      edges.moves[count] = FIRST_LINK + (forwards ? other : square);
      edges.costClasses[count++] = this.tables.linkClasses[link];
    }
    return count;
  }

  /** The corner rule, given the two squares beside a diagonal step. */
  private cutsCorner(oneSide: number, otherSide: number): boolean {
    return (this.isOpen(oneSide) ? 0 : 1) + (this.isOpen(otherSide) ? 0 : 1) > this.tables.cornerWalls;
  }

  private byteAt(square: number): number {
    if (this.blocked !== null && this.blocked.has(square)) return WALL;
    return this.map.squares === null ? OPEN : this.map.squares[square];
  }

  /** The column after wrapping, or -1 off the board. */
  private column(x: number): number {
    const { width } = this.map;
    return x >= 0 && x < width ? x : this.tables.wrapsX ? (x + width) % width : -1;
  }

  private row(y: number): number {
    const { height } = this.map;
    return y >= 0 && y < height ? y : this.tables.wrapsY ? (y + height) % height : -1;
  }
}
