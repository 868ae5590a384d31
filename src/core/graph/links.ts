import type { BoardMap, Link } from "../board/board.js";
import type { Point } from "../point.js";
import { SquareSet } from "./square-set.js";

/** For each square, the squares that links join it to, in the order of the board's `links`, with each link's index. */
type LinksBySquare = Map<number, Map<number, number>>;

/** A board's links, indexed by the squares at their ends. */
export class LinkIndex {
  private readonly outgoing: LinksBySquare = new Map();
  private readonly incoming: LinksBySquare = new Map();
  private readonly ends: SquareSet;

  constructor(width: number, links: readonly Link[]) {
    const add = (from: Point, to: Point, index: number): void => {
      const [first, second] = [from.y * width + from.x, to.y * width + to.x];
      this.outgoing.set(first, (this.outgoing.get(first) ?? new Map<number, number>()).set(second, index));
      this.incoming.set(second, (this.incoming.get(second) ?? new Map<number, number>()).set(first, index));
    };
    links.forEach(({ from, to, oneWay }, index) => {
      add(from, to, index);
      if (!oneWay) add(to, from, index);
    });
    this.ends = new SquareSet([...this.outgoing.keys(), ...this.incoming.keys()]);
  }

  /** The links that leave a square, or with `forwards` false those that enter it: each other end and its link. */
  at(square: number, forwards: boolean): ReadonlyMap<number, number> | undefined {
    return this.ends.has(square) ? (forwards ? this.outgoing : this.incoming).get(square) : undefined;
  }
}

export function indexLinks({ width, links }: BoardMap): LinkIndex | null {
  return links.length === 0 ? null : new LinkIndex(width, links);
}
