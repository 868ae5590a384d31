import type { Corners, Direction, Movement, Wrap } from "../graph/movement.js";
import { type Message, msg, term } from "../message.js";
import type { Point } from "../point.js";
import type { Terrain } from "./terrain.js";

/** What a byte of `Board.squares` means. From FIRST_TERRAIN on, it is `legend[byte - FIRST_TERRAIN]`. */
export const OPEN = 0;
export const WALL = 1;
export const FIRST_TERRAIN = 2;

/** One move between any two squares, which costs `cost` in place of the entered square's cost. */
export interface Link {
  readonly from: Point;
  readonly to: Point;
  readonly cost: number;
  readonly oneWay: boolean;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What all agents on a map share. */
export interface Grid extends Size {
  /** A byte a square, row by row. Null exactly when every square is OPEN. */
  readonly squares: Uint8Array | null;
  /** May hold terrain that no square uses. */
  readonly legend: readonly Terrain[];
  readonly wrap: Wrap;
  /** They are tried after `offsets`, in this order. */
  readonly links: readonly Link[];
}

/** How one kind of agent moves. */
export interface AgentRules {
  readonly movement: Movement;
  /** Null unless the movement has diagonal steps. */
  readonly corners: Corners | null;
  /** The moves, in the order in which they are tried. On hexes, these are the moves from (0, 0). */
  readonly offsets: readonly Point[];
  /** The side of a square agent, whose position is its upper left square. */
  readonly agentSize: number | null;
  /** The radius of a round agent. */
  readonly agentRadius: number | null;
  /** The cost of turning to the next direction round. */
  readonly turnCost: number | null;
  /** The direction that the agent faces at the start. */
  readonly heading: Direction | null;
}

/** A checked board without its start and targets: a grid, the agent that it has by default, and its bounds. */
export interface BoardMap extends Grid, AgentRules {
  readonly name: string | null;
  /** The cost that all squares but the walls share, or null if they differ. */
  readonly squareCost: number | null;
  /** Null where moves differ in cost. */
  readonly maxSteps: number | null;
  readonly maxCost: number | null;
}

/** A checked board: plain data that is never changed, so it can cross threads and be searched again and again. */
export interface Board extends BoardMap {
  readonly start: Point;
  /** At least one, and no square twice. */
  readonly targets: readonly Point[];
  /** Present on a map that has no ends. Its start and target are then (0, 0), which may be a wall. */
  readonly mapOnly?: true;
}

export function hasEnds(board: Board): boolean {
  return board.mapOnly !== true;
}

export function contains({ width, height }: Size, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function squareAt(board: Pick<Board, "width" | "squares">, { x, y }: Point): number {
  return board.squares === null ? OPEN : board.squares[y * board.width + x];
}

type MoveCosts = Pick<BoardMap, "movement" | "squareCost" | "turnCost" | "links">;

/** Why moves differ in cost, as the end of a sentence. Null if they all cost the same. */
export function whyMovesDiffer({ movement, squareCost, turnCost, links }: MoveCosts): Message | null {
  if (movement === "OCTILE") return msg`under ${term(movement)}`;
  if (squareCost === null) return "on this board's terrain";
  if (turnCost) return "under a turn cost";
  return links.some(({ cost }) => cost !== squareCost) ? "because of this board's links" : null;
}

/** The cost that all moves share, or null if they differ. */
export function moveCost(board: MoveCosts): number | null {
  return whyMovesDiffer(board) === null ? board.squareCost : null;
}

/** Such a board is solved without a search, so it may have more squares than any other. It may be packed. */
export function isOpenKnightBoard(board: {
  readonly movement: Movement;
  readonly squares: unknown;
  readonly wrap: Wrap | null;
  readonly links: { readonly length: number } | null;
  readonly agentSize: number | null;
}): boolean {
  const { movement, squares, wrap, links, agentSize } = board;
  return (
    movement === "KNIGHT" && squares === null && (wrap ?? "NONE") === "NONE" && !links?.length && (agentSize ?? 1) === 1
  );
}
