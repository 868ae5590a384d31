import { badField } from "../errors.js";
import { compareCosts, costValue, isWithin, maxPathCost } from "../graph/cost.js";
import { hasLowerBound, type Heuristic, LowerBound } from "../graph/lower-bound.js";
import { EdgeList, type MoveGraph } from "../graph/move-graph.js";
import { type Direction, MOVE_DIRECTIONS } from "../graph/movement.js";
import { FIRST_LINK, toMoves } from "../graph/path.js";
import type { SquareSet } from "../graph/square-set.js";
import { limitExceeded } from "../limits.js";
import type { Point } from "../point.js";
import { BucketHeap } from "./fast/bucket-heap.js";
import { NO_NODE } from "./fast/nodes.js";
import { checkState, checkStep, DEFAULT_MAX_STATES, type MoveRule, type RuleState } from "./move-rule.js";
import { PairNodes } from "./pair-nodes.js";
import { noPath, type SearchResult, type Work } from "./result.js";
import { startStates, targetSquares, type TreeQuery } from "./tree.js";
import { CUT_OFF } from "./true-distance.js";

const NO_ESTIMATE: Heuristic = { straight: 0, diagonal: 0, estimate: () => undefined };

/**
 * A* that can be paused, under the caller's rule if there is one. It owns all of its working state, and only reads the
 * graph. Without targets, it is Dijkstra's algorithm over all that is within the bounds.
 */
export class SlicedSearch {
  readonly nodes = new PairNodes();
  /** Without targets, the nodes that have been expanded, cheapest first. */
  readonly order: number[] = [];
  readonly #open = new BucketHeap();
  readonly #edges = new EdgeList();
  readonly #targets: SquareSet;
  readonly #rest: Heuristic;
  readonly #maxCost: number;
  readonly #maxStates: number;
  readonly #directions: readonly Direction[];
  readonly #ruleStates: RuleState[];
  readonly #indexOfRuleState: Map<RuleState, number>;

  constructor(
    readonly graph: MoveGraph,
    private readonly query: TreeQuery,
    private readonly rule: MoveRule<RuleState> | null,
    private readonly work: Work,
    heuristic?: Heuristic,
  ) {
    const canEstimate = query.targets.length > 0 && hasLowerBound(graph);
    this.#targets = targetSquares(graph, query);
    this.#rest = heuristic ?? (canEstimate ? new LowerBound(graph, query.targets) : NO_ESTIMATE);
    // `maxCost` is not rounded down to whole moves, since the rule may add to their cost.
    const costOfSteps = maxPathCost({ maxSteps: query.maxSteps, maxCost: null }, graph.tables.moveCost);
    this.#maxCost = Math.min(query.maxCost ?? Infinity, costOfSteps);
    this.#maxStates = rule === null ? Infinity : (rule.maxStates ?? DEFAULT_MAX_STATES);
    this.#directions = MOVE_DIRECTIONS[graph.map.movement];
    this.#ruleStates = [rule?.initial ?? undefined];
    this.#indexOfRuleState = new Map([[this.#ruleStates[0], 0]]);
    for (const start of [...startStates(graph, query)].reverse()) this.#reach(NO_NODE, 0, start, 0, 0, 0);
  }

  /** Expands at most this many states. Null until it has finished. It cannot go on once it has thrown or finished. */
  run(states: number): SearchResult | null {
    const { graph, nodes, rule } = this;
    for (let left = states; left > 0;) {
      const node = this.#open.pop();
      if (node === NO_NODE) return noPath("UNREACHABLE");
      if (nodes.settled[node] === 1) continue;
      const straight = nodes.straight[node];
      const diagonal = nodes.diagonal[node];
      // A target within the bounds would have come first. Another heading on a square leads to no new square.
      if (this.#maxCost < Infinity && !isWithin(straight, diagonal, this.#maxCost)) {
        if (this.#hasCheaperHeading(node)) continue;
        return noPath("TOO_FAR");
      }
      nodes.settled[node] = 1;
      const isOnTarget = this.#targets.has(graph.squareOf(nodes.states[node]));
      if (isOnTarget && (!rule?.canEnd || rule.canEnd(this.#ruleStates[nodes.ruleStates[node]]))) {
        return { state: "SOLVED", moves: this.#movesTo(node), cost: costValue(straight, diagonal) };
      }
      if (this.query.targets.length === 0) this.order.push(node);
      this.#expand(node);
      this.work.states++;
      left--;
    }
    return null;
  }

  finish(): SearchResult {
    return this.run(Infinity) as SearchResult;
  }

  #expand(node: number): void {
    const { graph, nodes, rule } = this;
    const { straightCosts, diagonalCosts } = graph.tables;
    const state = nodes.states[node];
    const straight = nodes.straight[node];
    const diagonal = nodes.diagonal[node];
    const from = graph.pointOf(state);
    const edges = this.#edges;
    // A wait is written as a link to the same square. It goes first, so that the moves that tie with it come out first.
    const waitCost = rule?.waitCost ?? null;
    if (waitCost !== null) {
      if (waitCost !== graph.tables.moveCost) this.#refuseStepBound("waitCost");
      this.#tryMove(node, from, FIRST_LINK + graph.squareOf(state), state, add(straight, waitCost), diagonal);
    }
    const count = graph.successors(state, edges);
    for (let index = 0; index < count; index++) {
      const costClass = edges.costClasses[index];
      const straightThere = straight + straightCosts[costClass];
      const diagonalThere = diagonal + diagonalCosts[costClass];
      this.#tryMove(node, from, edges.moves[index], edges.states[index], straightThere, diagonalThere);
    }
  }

  #tryMove(node: number, from: Point, move: number, state: number, straight: number, diagonal: number): void {
    const { rule } = this;
    if (rule === null) return this.#reach(node, move, state, 0, straight, diagonal);
    let ruleState = this.nodes.ruleStates[node];
    const before = this.#ruleStates[ruleState];
    const direction = move < this.#directions.length ? this.#directions[move] : null;
    const result = rule.step({ from, to: this.graph.pointOf(state), direction }, before);
    if (result === null) return;
    const extraCost = checkStep(result);
    if (extraCost > 0) this.#refuseStepBound("extraCost");
    const after = result.state;
    if (after !== undefined && after !== before) ruleState = this.#indexOfRuleState.get(after) ?? this.#addState(after);
    this.#reach(node, move, state, ruleState, extraCost > 0 ? add(straight, extraCost) : straight, diagonal);
  }

  #reach(parent: number, move: number, state: number, ruleState: number, straight: number, diagonal: number): void {
    const { graph, nodes } = this;
    let node = nodes.find(state, ruleState);
    if (node === NO_NODE) {
      if (nodes.count >= this.#maxStates) this.#refuseMoreStates();
      node = nodes.add(state, ruleState);
    } else if (nodes.settled[node] === 1) return;
    else if (compareCosts(straight - nodes.straight[node], diagonal - nodes.diagonal[node]) >= 0) return;
    nodes.parents[node] = parent;
    nodes.arrivals[node] = move;
    nodes.straight[node] = straight;
    nodes.diagonal[node] = diagonal;

    const open = this.#open;
    const rest = this.#rest;
    const square = graph.squareOf(state);
    const y = (square / graph.map.width) | 0;
    rest.estimate(square - y * graph.map.width, y);
    // With a bound, even these states decide between TOO_FAR and UNREACHABLE.
    if (rest.straight === CUT_OFF && this.#maxCost === Infinity) return;
    const wholeStraight = straight + rest.straight;
    const wholeDiagonal = diagonal + rest.diagonal;
    // With fractions of a hundredth, rounding can put an estimate just below the last one.
    const isBelow = compareCosts(wholeStraight - open.straight, wholeDiagonal - open.diagonal) < 0;
    if (isBelow) open.push(node, open.straight, open.diagonal);
    else open.push(node, wholeStraight, wholeDiagonal);
  }

  #addState(ruleState: RuleState): number {
    checkState(ruleState, "rule.step", "returned the state");
    this.#indexOfRuleState.set(ruleState, this.#ruleStates.length);
    return this.#ruleStates.push(ruleState) - 1;
  }

  #hasCheaperHeading(node: number): boolean {
    const { graph, nodes } = this;
    const others = graph.statesOf(graph.squareOf(nodes.states[node]));
    return others.some((state) => nodes.settled[nodes.find(state, nodes.ruleStates[node])] === 1);
  }

  #movesTo(end: number): SearchResult["moves"] {
    const { parents, arrivals } = this.nodes;
    const moves: number[] = [];
    for (let node = end; parents[node] !== NO_NODE; node = parents[node]) moves.push(arrivals[node]);
    return toMoves(moves.reverse());
  }

  #refuseStepBound(cause: string): void {
    const { maxSteps } = this.query;
    if (maxSteps === null) return;
    throw badField(
      "maxSteps",
      `is ${maxSteps}, but moves differ in cost under the rule's ${cause}; use maxCost in its place`,
    );
  }

  #refuseMoreStates(): never {
    const found = "the search has reached too many pairs of a square and a state";
    const advice = "let the rule tell fewer states apart, give maxCost, or raise maxStates";
    throw limitExceeded(found, this.#maxStates, "maxStates", advice, "rule.maxStates");
  }
}

/** Adds a cost to some hundredths. Whole hundredths stay exact, and the sum stays finite. */
function add(hundredths: number, cost: number): number {
  const whole = Math.round(cost * 100);
  return Math.min(hundredths + (whole / 100 === cost ? whole : cost * 100), Number.MAX_VALUE);
}
