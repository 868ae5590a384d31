import { badInput } from "../errors.js";
import { EdgeList } from "../graph/move-graph.js";
import { type Moves, toMoves } from "../graph/path.js";
import type { SearchCache } from "./search-cache.js";

/** A path that a depth-first search has followed. `states` starts with the start, and so has one entry more. */
interface Stack {
  readonly states: number[];
  readonly moves: number[];
}

/** Every shortest path, or those that follow `after`, in the order of their moves. Each takes time linear in its length. */
export function listShortestPaths(cache: SearchCache, after?: Moves): IterableIterator<Moves> {
  const tree = cache.tree();
  const stack = { states: [tree.order[0]], moves: [] };
  if (after === undefined) return depthFirst(cache, stack, false);
  const edges = new EdgeList();
  const isShortestPath = after.every((move) =>
    advance(cache, stack, edges, (count) => {
      const index = edges.moves.indexOf(move);
      return index < 0 || index >= count ? [0, 0] : [index, index + 1];
    }),
  );
  if (isShortestPath && tree.ends.includes(stack.states[after.length])) return depthFirst(cache, stack, true);
  throw badInput("after does not name a shortest path of this board; give the end cursor of an earlier page");
}

/** Follows the first edge that stays on a shortest path, of those in the range that `choose` picks. False if none does. */
function advance(
  cache: SearchCache,
  { states, moves }: Stack,
  edges: EdgeList,
  choose: (count: number) => [first: number, end: number],
): boolean {
  const state = states[states.length - 1];
  const [first, end] = choose(cache.graph.successors(state, edges));
  for (let index = first; index < end; index++) {
    const next = edges.states[index];
    if (cache.onShortestPath()[next] === 0 || !cache.tree().isShortestEdge(state, next, edges.costClasses[index]))
      continue;
    states.push(next);
    moves.push(edges.moves[index]);
    return true;
  }
  return false;
}

/** There are no dead ends, so a path that cannot go on is complete. `isListed` skips the path that is on the stack. */
function* depthFirst(cache: SearchCache, stack: Stack, isListed: boolean): IterableIterator<Moves> {
  if (cache.tree().state !== "SOLVED") return;
  const edges = new EdgeList();
  for (let skip = isListed; ; skip = false) {
    while (advance(cache, stack, edges, (count) => [0, count]));
    if (!skip) yield toMoves(stack.moves);
    for (let hasTurnedOff = false; !hasTurnedOff;) {
      const last = stack.moves.pop();
      if (last === undefined) return;
      stack.states.pop();
      hasTurnedOff = advance(cache, stack, edges, (count) => [edges.moves.indexOf(last) + 1, count]);
    }
  }
}

/** For a search that ends TOO_FAR, one shortest path to each of the squares that tie for the highest cost. */
export function* listPathsInProgress(cache: SearchCache): IterableIterator<Moves> {
  const tree = cache.tree();
  if (tree.state !== "TOO_FAR") return;
  const order = tree.squareOrder();
  let first = order.length - 1;
  while (first > 0 && tree.compare(order[first - 1], order[first]) === 0) first--;
  for (const state of order.subarray(first)) yield tree.movesTo(state);
}
