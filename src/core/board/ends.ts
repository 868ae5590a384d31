import { agentFits, footprintArea, growWalls, type AgentOnGrid } from "../graph/agent.js";
import { type Board, contains, type Size, squareAt, WALL } from "./board.js";
import { badField, badInput, fieldOf } from "../errors.js";
import type { NewBoard } from "./input.js";
import { aboutText, msg, option, term } from "../message.js";
import { formatPoint, type Point } from "../point.js";
import { checkList, checkPoint, isGiven } from "./values.js";

/** The start and targets that a grid marks or a board already has. They are used unless the input gives its own. */
export interface KnownEnds {
  readonly start: Point | null;
  readonly targets: readonly Point[];
}

export function checkInside(size: Size, point: Point, name: string): void {
  if (!contains(size, point)) {
    throw badField(name, `${formatPoint(point)} is outside the ${size.width}×${size.height} board`, {
      reason: "outside",
    });
  }
}

/**
 * Returns a copy of the point. Throws BAD_USER_INPUT unless the agent can stand there. `grown` has a wall
 * at least where `growWalls` puts one. It is for a caller that has it: without it, every square that the agent covers is read.
 */
export function checkEnd(map: AgentOnGrid, value: unknown, name: string, grown?: Uint8Array | null): Point {
  const point = checkPoint(value, name);
  checkInside(map, point, name);
  if (squareAt(map, point) === WALL) {
    throw badField(name, `${formatPoint(point)} is on a wall, and must be on an open square`, { reason: "wall" });
  }
  if ((grown && grown[point.y * map.width + point.x] !== WALL) || agentFits(map, point)) return point;
  const { agentSize, agentRadius } = map;
  const cause =
    agentSize === null
      ? msg`a wall is within its radius of ${String(agentRadius)} (${term("agentRadius")})`
      : msg`its ${agentSize}×${agentSize} squares (${term("agentSize")}), with that one at the upper left, must be on the board and cover no wall`;
  throw badInput(msg`the agent does not fit at ${term(name)} ${formatPoint(point)}: ${cause}`, {
    field: fieldOf(name),
    reason: "wall",
  });
}

export function chooseEnds(
  map: AgentOnGrid,
  input: NewBoard,
  known: KnownEnds,
  listLimit: number,
): Pick<Board, "start" | "targets"> {
  const start = isGiven(input.start) ? checkPoint(input.start, "start") : known.start;
  const targets = givenTargets(input, listLimit) ?? known.targets;
  if (start === null) throw missingEnd("start");
  if (targets.length === 0) throw missingEnd("target");

  const grown = (1 + targets.length) * footprintArea(map) > map.width * map.height ? growWalls(map) : null;
  checkEnd(map, start, "start", grown);
  const distinct = new Map<number, Point>();
  targets.forEach((target, index) => {
    checkEnd(map, target, isGiven(input.targets) ? `targets[${index}]` : "target", grown);
    distinct.set(target.y * map.width + target.x, target);
  });
  return { start, targets: [...distinct.values()] };
}

export function missingEnd(end: "start" | "target"): Error {
  const mark = aboutText(`, or mark a square of the grid with ${end === "start" ? "S" : "E"}`);
  return badInput(msg`the board has no ${end}; give ${option(end)}${mark}`, { field: end });
}

/** The points of `target` or `targets`, or null if neither is given. */
export function givenTargets(
  { target, targets }: Pick<NewBoard, "target" | "targets">,
  listLimit: number,
): Point[] | null {
  if (!isGiven(targets)) return isGiven(target) ? [checkPoint(target, "target")] : null;
  if (isGiven(target)) throw badInput("both target and targets are given; give only one of them", { field: "targets" });
  const points = checkList(targets, "targets", listLimit, checkPoint);
  if (points.length === 0) throw badField("targets", "is empty, and needs at least one point");
  return points;
}
