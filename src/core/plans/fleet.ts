// Agents whose targets change as they go, moved by PIBT one step at a time.
import { checkFields, checkList, checkWholeNumber } from "../board/values.js";
import type { MoveGraph } from "../graph/move-graph.js";
import type { MapView } from "../map-view.js";
import type { Point } from "../point.js";
import { checkOpen } from "../question.js";
import { createRandom, type Random } from "../random.js";
import type { Router } from "../router-types.js";
import { internalOf } from "../router.js";
import { type Distances, DistanceSearch, DistanceTable, FAR } from "./distances.js";
import { buildGraph, NONE, type PlanGraph } from "./graph.js";
import { checkMemory, LOCAL_PLAN_LIMITS, MemoryBudget } from "./limits.js";
import { pointsOf } from "./paths.js";
import { Pibt, reorder } from "./pibt.js";
import { checkAgentCount, checkDistinctSquares, checkSeed, checkSuitable } from "./question.js";
import type { Fleet } from "./types.js";

/** Agents that move one step at a time, without collisions. It plans no further than that, so it does not promise arrival. */
export function createFleet(
  router: Router,
  starts: readonly Point[],
  options: { readonly seed?: number | null } = {},
): Fleet {
  const { view } = internalOf(router);
  const random = createRandom(checkSeed(checkFields(options, "options", ["seed"]).seed));
  const points = checkList(starts, "starts", Infinity, (start) => start);
  checkAgentCount(points.length, "starts", LOCAL_PLAN_LIMITS.agents);
  checkMemory(checkSuitable(view), { starts: points, avoid: [] }, LOCAL_PLAN_LIMITS.megabytes);
  const squares = checkDistinctSquares(view.graph, points, (agent) => `starts[${agent}]`);
  const targets = squares.map(() => NONE);
  const ranks = Int32Array.from(squares.keys());
  const order = ranks.slice();
  let floor = new Floor(view, squares, random);

  return {
    setTarget(agent, target) {
      checkWholeNumber(agent, "agent", 0, squares.length - 1);
      targets[agent] = target === null ? NONE : view.graph.squareAt(checkOpen(view.graph, target, "target"));
    },
    step() {
      if (floor.moves !== view.graph) floor = new Floor(view, squares, random);
      const { pibt, guides, graph } = floor;
      const vertices = squares.map((square) => graph.vertexOf[square]);
      floor.guide(vertices, targets);
      // An agent that has nowhere to go chooses last, so that it can be pushed.
      reorder(order.slice(), ranks, (agent) => guides[agent].target === vertices[agent], order);
      pibt.begin(vertices);
      pibt.finish(order);
      pibt.next.forEach((vertex, agent) => (squares[agent] = graph.squareOf[vertex]));
      reorder(order.slice(), ranks, (agent) => guides[agent].target === pibt.next[agent], order);
      return pointsOf(squares, router.width);
    },
  };
}

/** What a fleet computes from its map. It is made again after a paint. */
class Floor {
  readonly moves: MoveGraph;
  readonly graph: PlanGraph;
  readonly guides: Distances[];
  readonly pibt: Pibt;
  readonly #search: DistanceSearch;
  /** By target. Agents with one target share a table. */
  #tables = new Map<number, DistanceTable>();

  constructor(view: MapView, squares: Int32Array, random: Random) {
    this.moves = checkSuitable(view);
    const building = buildGraph(this.moves, squares);
    let step = building.next();
    while (!step.done) step = building.next();
    this.graph = step.value;
    this.guides = Array.from(squares, () => new StayPut(NONE));
    this.pibt = new Pibt(this.graph, this.guides, random);
    this.#search = new DistanceSearch(this.graph.reversed, new MemoryBudget(Infinity));
  }

  /** Points each agent at its target. One that has none, or cannot reach it, is to stay where it is. */
  guide(vertices: Int32Array, targets: Int32Array): void {
    const old = this.#tables;
    const tables = (this.#tables = new Map<number, DistanceTable>());
    targets.forEach((square, agent) => {
      const target = square === NONE ? NONE : this.graph.vertexOf[square];
      const here = vertices[agent];
      const table =
        target === NONE ? null : (old.get(target) ?? tables.get(target) ?? new DistanceTable(this.#search, target));
      if (table !== null) tables.set(target, table);
      this.guides[agent] = table !== null && table.get(here) < FAR ? table : new StayPut(here);
    });
  }
}

class StayPut implements Distances {
  constructor(readonly target: number) {}

  get(vertex: number): number {
    return vertex === this.target ? 0 : 1;
  }
}
