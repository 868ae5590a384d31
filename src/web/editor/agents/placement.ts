// Where agents may be placed, and where they are.
import { type Board, contains, type Size, squareAt, WALL } from "../../../core/board/board.js";
import { type Paths, squareAtTime } from "../../../core/plans/paths.js";
import type { Agent } from "../../../core/plans/types.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";

export type Agents = readonly Agent[];

const ENDS = ["start", "target"] as const;

export function sameAgents(a: Agents, b: Agents): boolean {
  return a.length === b.length && a.every((agent, index) => ENDS.every((end) => samePoint(agent[end], b[index][end])));
}

function whyNotOpen(board: Board, point: Point): string | null {
  if (!contains(board, point)) return "off the board";
  return squareAt(board, point) === WALL ? "on a wall" : null;
}

/** Why a new agent cannot have this start or target. Null if it can. */
export function whyNotPlace(board: Board, agents: Agents, end: keyof Agent, point: Point): string | null {
  const place = whyNotOpen(board, point);
  if (place !== null) return `An agent’s ${end} cannot be ${place}.`;
  const owner = agents.findIndex((agent) => samePoint(agent[end], point));
  return owner < 0 ? null : `${formatPoint(point)} is the ${end} of agent ${owner}, and two agents cannot share one.`;
}

/** The agents whose squares an edit of the board has taken away. */
export function findMisplaced(board: Board, agents: Agents): { agent: Agent; problem: string }[] {
  return agents.flatMap((agent, index) => {
    const end = ENDS.find((each) => whyNotOpen(board, agent[each]) !== null);
    return end ? { agent, problem: `The ${end} of agent ${index} is ${whyNotOpen(board, agent[end])}.` } : [];
  });
}

/** Numbers the squares of paths that are given as x and y. Null if any is off the board. */
export function toPaths(board: Size, coordinates: readonly Int32Array[]): Paths | null {
  const { width, height } = board;
  if (coordinates.some((path) => path.some((value, index) => value >= (index % 2 === 0 ? width : height)))) return null;
  return coordinates.map((path) =>
    new Int32Array(path.length / 2).map((_, time) => path[2 * time + 1] * width + path[2 * time]),
  );
}

/** The agent that stands on a square at a time step, or else the one whose target it is. Without paths, none moves. */
export function findAgent(board: Size, agents: Agents, paths: Paths | null, time: number, point: Point): number | null {
  const standing =
    paths?.findIndex((path) => squareAtTime(path, time) === point.y * board.width + point.x) ??
    agents.findIndex(({ start }) => samePoint(start, point));
  const found = standing < 0 ? agents.findIndex(({ target }) => samePoint(target, point)) : standing;
  return found < 0 ? null : found;
}
