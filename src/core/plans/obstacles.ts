import { findEdge, NONE, otherDiagonal, type PlanGraph } from "./graph.js";
import { makespan, type Paths } from "./paths.js";

/** A time that no plan reaches. */
export const FOREVER = 1 << 29;

/** The agents whose paths are fixed, as the vertices and the moves that they forbid at each time. */
export class MovingObstacles {
  /** From this time on, none moves. */
  readonly horizon: number;
  /** The vertices on which one stays for ever, each with the time from which it does. */
  readonly parked = new Map<number, number>();
  /** Both are sorted, and hold `index × (horizon + 1) + time`. A move's time is that of its arrival. */
  readonly #vertices: Float64Array;
  readonly #edges: Float64Array;

  constructor(graph: PlanGraph, paths: Paths) {
    const { vertexOf, map } = graph;
    this.horizon = makespan(paths);
    const [vertices, edges]: number[][] = [[], []];
    const forbid = (from: number, to: number, time: number): void => {
      const edge = vertexOf[from] === NONE ? NONE : findEdge(graph, vertexOf[from], vertexOf[to]);
      if (edge !== NONE) edges.push(this.#key(edge, time));
    };
    for (const path of paths) {
      path.forEach((square, time) => {
        const vertex = vertexOf[square];
        if (vertex !== NONE && time < path.length - 1) vertices.push(this.#key(vertex, time));
        else if (vertex !== NONE) this.parked.set(vertex, Math.min(time, this.parked.get(vertex) ?? time));
        if (time === 0 || square === path[time - 1]) return;
        forbid(square, path[time - 1], time);
        const ends = graph.crossed === null ? undefined : otherDiagonal(map, path[time - 1], square);
        if (ends === undefined) return;
        forbid(ends[0], ends[1], time);
        forbid(ends[1], ends[0], time);
      });
    }
    this.#vertices = Float64Array.from(vertices).sort();
    this.#edges = Float64Array.from(edges).sort();
  }

  occupies(vertex: number, time: number): boolean {
    return time >= (this.parked.get(vertex) ?? FOREVER) || this.#has(this.#vertices, vertex, time);
  }

  /** Whether a move that arrives at this time would exchange squares with an obstacle, or cross its diagonal. */
  forbids(edge: number, time: number): boolean {
    return this.#has(this.#edges, edge, time);
  }

  /** Calls `visit` for each span of time in which a vertex is occupied. No two spans overlap. */
  forEachVisit(visit: (vertex: number, from: number, until: number) => void): void {
    this.#vertices.forEach((key, index, keys) => {
      const [vertex, time] = [Math.floor(key / (this.horizon + 1)), key % (this.horizon + 1)];
      if (key !== keys[index + 1] && time < (this.parked.get(vertex) ?? FOREVER)) visit(vertex, time, time);
    });
    for (const [vertex, time] of this.parked) visit(vertex, time, FOREVER);
  }

  /** The time from which no obstacle is on any of these vertices. */
  timeToClear(vertices: Int32Array): number {
    const wanted = new Set(vertices);
    let time = 0;
    this.forEachVisit((vertex, _, until) => {
      if (wanted.has(vertex)) time = Math.max(time, until + 1);
    });
    return time;
  }

  #key(index: number, time: number): number {
    return index * (this.horizon + 1) + time;
  }

  #has(keys: Float64Array, index: number, time: number): boolean {
    if (time > this.horizon) return false;
    const key = this.#key(index, time);
    let [low, high] = [0, keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key;
  }
}
