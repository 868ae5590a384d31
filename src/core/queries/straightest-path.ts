import { EdgeList } from "../graph/move-graph.js";
import { MAX_OFFSETS, MOVE_DIRECTIONS } from "../graph/movement.js";
import { FIRST_LINK, type Moves, toMoves } from "../graph/path.js";
import type { ShortestPathTree } from "../search/tree.js";
import type { SearchCache } from "./search-cache.js";

/**
 * Of all shortest paths, one with the fewest turns, and of those one that starts in the board's heading if any does.
 * This is a breadth-first search back from the targets in which a whole run is one step. A run is one move repeated,
 * with any links between. It stops at a state that needs fewer runs, since that state's own run goes on from there.
 */
export function findStraightestPath(cache: SearchCache): Moves | null {
  const tree = cache.tree();
  if (tree.state !== "SOLVED") return null;
  const { graph, order } = tree;
  const { movement, heading } = cache.board;
  const start = order[0];
  const preferred = heading === null ? -1 : MOVE_DIRECTIONS[movement].indexOf(heading);
  // For each state: 1 more than the runs to a target, the move of the first run, and the state where that run ends.
  const ranks = new Int32Array(graph.stateCount);
  const runMoves = new Uint8Array(graph.stateCount);
  const runEnds = new Int32Array(graph.stateCount);
  const queue = new Int32Array(order.length);
  let tail = 0;
  for (const end of tree.ends) ranks[(queue[tail++] = end)] = 1;

  const search = new RunSearch(tree);
  const isDone = (head: number): boolean =>
    ranks[start] !== 0 && (preferred < 0 || head === tail || ranks[queue[head]] >= ranks[start]);
  for (let head = 0; !isDone(head); head++) {
    const end = queue[head];
    const rank = ranks[end] + 1;
    for (let move = 0; move < graph.tables.moveCount; move++) {
      search.walkBack(end, move, (from) => {
        if (ranks[from] !== 0 && ranks[from] < rank) return false;
        if (ranks[from] === 0) queue[tail++] = from;
        else if (from !== start || move !== preferred) return true;
        ranks[from] = rank;
        runMoves[from] = move;
        runEnds[from] = end;
        return true;
      });
    }
  }

  const moves: number[] = [];
  for (let state = start; ranks[state] > 1; state = runEnds[state]) {
    const edgeOut = new Map<number, [to: number, move: number]>();
    const rank = ranks[state];
    new RunSearch(tree).walkBack(runEnds[state], runMoves[state], (from, to, move) => {
      if (ranks[from] !== 0 && ranks[from] < rank) return false;
      edgeOut.set(from, [to, move]);
      return !edgeOut.has(state);
    });
    for (let edge = edgeOut.get(state); edge !== undefined; edge = edgeOut.get(edge[0])) moves.push(edge[1]);
  }
  return toMoves(moves);
}

class RunSearch {
  private readonly edges = new EdgeList();
  private readonly stack: number[] = [];
  /** Runs can join only through links. This keeps each link's start from being followed twice for one move. */
  private readonly followed = new Set<number>();

  constructor(private readonly tree: ShortestPathTree) {}

  /** Visits the edges of shortest paths that lead to `end` by one run of `move`, for as long as `visit` returns true. */
  walkBack(end: number, move: number, visit: (from: number, to: number, move: number) => boolean): void {
    const { tree, edges, stack, followed } = this;
    for (let to: number | undefined = end; to !== undefined; to = stack.pop()) {
      const count = tree.graph.predecessors(to, edges, move);
      for (let index = 0; index < count; index++) {
        const from = edges.states[index];
        if (!tree.isShortestEdge(from, to, edges.costClasses[index])) continue;
        if (edges.moves[index] >= FIRST_LINK) {
          if (followed.has(from * MAX_OFFSETS + move)) continue;
          followed.add(from * MAX_OFFSETS + move);
        }
        if (visit(from, to, edges.moves[index])) stack.push(from);
      }
    }
  }
}
