import { FIRST_TERRAIN, OPEN } from "../board/board.js";
import type { Point } from "../point.js";
import { compareCosts, entryCosts, hundredths } from "./cost.js";
import { Lattice } from "./geometry.js";
import type { MoveGraph } from "./move-graph.js";
import { MOVE_DIRECTIONS, type Wrap, WRAPS, wrapsX, wrapsY } from "./movement.js";

/** A consistent lower bound on the cost from a square to the nearest target. */
export interface Heuristic {
  /** The two parts of the last estimate. */
  readonly straight: number;
  readonly diagonal: number;
  estimate(x: number, y: number): void;
}

/** A rectangle in lattice coordinates, and a least cost from it to a target. */
interface Goal {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly straight: number;
  readonly diagonal: number;
}

/** Each estimate looks at every goal. More targets than this become one rectangle, and more links one constant. */
const MOST_GOALS = 12;
const MOST_LINK_VISITS = 2000;

/** Whether `LowerBound` is known to be consistent under all of a graph's rules. */
export function hasLowerBound(graph: MoveGraph): boolean {
  return graph.usesOnly(["hexes", "wrap", "links", "oneWay", "turnCost"]);
}

/**
 * The heuristic of A*: the cost to the nearest target on an open board of the cheapest terrain. A link that brings a target
 * nearer makes its entrance a further goal, at the cost of going on from there. No edge lowers the estimate by more
 * than the edge costs, so it is consistent.
 */
export class LowerBound implements Heuristic {
  straight = 0;
  diagonal = 0;
  private readonly goals: Goal[] = [];
  private readonly lattice: Lattice;
  private readonly isOctile: boolean;
  private readonly cheapest: number;
  /** The most that a move covers across, down, and in both together. */
  private readonly reachX: number;
  private readonly reachY: number;
  private readonly reach: number;

  /** There must be a target. */
  constructor(graph: MoveGraph, targets: readonly Point[]) {
    const { map } = graph;
    const most = (measure: (offset: Point) => number): number => Math.max(1, ...map.offsets.map(measure));
    const costs = entryCosts(map);
    this.lattice = new Lattice({ ...map, wrap: passableWrap(graph) });
    this.isOctile = map.movement === "OCTILE";
    this.cheapest =
      map.squareCost === null ? Math.min(costs[OPEN], ...costs.subarray(FIRST_TERRAIN)) : hundredths(map.squareCost);
    this.reachX = most(({ x }) => Math.abs(x));
    this.reachY = most(({ y }) => Math.abs(y));
    this.reach = most(({ x, y }) => Math.abs(x) + Math.abs(y));
    for (const group of targets.length > MOST_GOALS ? [targets] : targets.map((target) => [target])) {
      this.goals.push(this.goalAround(group, 0, 0));
    }
    if (map.links.length > 0) this.addLinks(graph);
  }

  estimate(x: number, y: number): void {
    const { lattice, goals, cheapest } = this;
    const u = lattice.u(x, y);
    const v = lattice.v(x, y);
    for (let index = 0; index < goals.length; index++) {
      const goal = goals[index];
      // The goals come cheapest first.
      if (index > 0 && compareCosts(goal.straight - this.straight, goal.diagonal - this.diagonal) >= 0) break;
      const du = gap(u, goal.left, goal.right, lattice.periodU);
      const dv = gap(v, goal.top, goal.bottom, lattice.periodV);
      const straight = goal.straight + cheapest * this.straightSteps(du, dv);
      const diagonal = this.isOctile ? goal.diagonal + cheapest * Math.min(du, dv) : 0;
      if (index > 0 && compareCosts(straight - this.straight, diagonal - this.diagonal) >= 0) continue;
      this.straight = straight;
      this.diagonal = diagonal;
    }
  }

  private straightSteps(du: number, dv: number): number {
    if (this.lattice.shifted !== null) return this.lattice.hexSteps(du, dv);
    if (this.isOctile) return Math.abs(du - dv);
    if (this.reach === 1) return du + dv;
    return Math.ceil(Math.max(du / this.reachX, dv / this.reachY, (du + dv) / this.reach));
  }

  /** Dijkstra's algorithm over the links, backwards from the targets. */
  private addLinks(graph: MoveGraph): void {
    const { width, height, links } = graph.map;
    const wholeBoard = [
      { x: -1, y: -1 },
      { x: width, y: height },
    ];
    if (links.length > MOST_LINK_VISITS) {
      this.goals.push(this.goalAround(wholeBoard, graph.tables.cheapestLink, 0));
      return;
    }
    const moves = links
      .filter(({ from, to }) => graph.isOpen(graph.squareAt(from)) && graph.isOpen(graph.squareAt(to)))
      .flatMap((link) => (link.oneWay ? [link] : [link, { ...link, from: link.to, to: link.from }]));
    // Each round looks at every link. The last goal is the whole board, at a cost that no remaining link can beat.
    for (let rounds = Math.min(MOST_GOALS, Math.floor(MOST_LINK_VISITS / moves.length)); rounds >= 0; rounds--) {
      let best: Goal | undefined;
      for (const { from, to, cost } of moves) {
        this.estimate(to.x, to.y);
        const straight = this.straight + hundredths(cost);
        const { diagonal } = this;
        if (best && compareCosts(straight - best.straight, diagonal - best.diagonal) >= 0) continue;
        this.estimate(from.x, from.y);
        if (compareCosts(straight - this.straight, diagonal - this.diagonal) >= 0) continue;
        best = this.goalAround(rounds > 0 ? [from] : wholeBoard, straight, diagonal);
      }
      if (best === undefined) return;
      this.goals.push(best);
    }
  }

  private goalAround(points: readonly Point[], straight: number, diagonal: number): Goal {
    const [firstU, firstV] = [this.lattice.u(points[0].x, points[0].y), this.lattice.v(points[0].x, points[0].y)];
    const goal = { left: firstU, right: firstU, top: firstV, bottom: firstV, straight, diagonal };
    for (const { x, y } of points) {
      goal.left = Math.min(goal.left, this.lattice.u(x, y));
      goal.right = Math.max(goal.right, this.lattice.u(x, y));
      goal.top = Math.min(goal.top, this.lattice.v(x, y));
      goal.bottom = Math.max(goal.bottom, this.lattice.v(x, y));
    }
    return goal;
  }
}

/** The board's wrap, without a pair of edges that walls keep every step from crossing. Jumps may pass over those walls. */
function passableWrap(graph: MoveGraph): Wrap {
  const { width, height, movement, wrap } = graph.map;
  if (wrap === "NONE" || MOVE_DIRECTIONS[movement].length === 0) return wrap;
  const hasGap = (first: number, stride: number, length: number): boolean => {
    for (let index = 0; index < length; index++) if (graph.isOpen(first + index * stride)) return true;
    return false;
  };
  const across = wrapsX(wrap) && hasGap(0, width, height) && hasGap(width - 1, width, height);
  const down = wrapsY(wrap) && hasGap(0, 1, width) && hasGap(graph.squareCount - width, 1, width);
  return WRAPS[(across ? 1 : 0) + (down ? 2 : 0)];
}

/** The distance to a range on one axis, the shorter way round if the axis wraps. */
function gap(value: number, low: number, high: number, period: number): number {
  if (value < low) return period === Infinity ? low - value : Math.min(low - value, value + period - high);
  if (value <= high) return 0;
  return period === Infinity ? value - high : Math.min(value - high, low + period - value);
}
