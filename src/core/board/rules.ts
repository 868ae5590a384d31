// Checks the rules of movement and the bounds: first each by itself, then against each other and the board.
import { badField, badInput } from "../errors.js";
import { isLargeAgent } from "../graph/agent.js";
import {
  CORNER_RULES,
  defaultCorners,
  type Direction,
  DIRECTIONS,
  hexLayout,
  MAX_OFFSETS,
  MOVE_DIRECTIONS,
  type Movement,
  MOVEMENTS,
  STANDARD_OFFSETS,
  WRAPS,
  wrapsX,
  wrapsY,
} from "../graph/movement.js";
import { checkSquareCount } from "../limits.js";
import { listTerms, type Message, msg, term } from "../message.js";
import { formatPoint, type Point, samePoint } from "../point.js";
import { type BoardMap, isOpenKnightBoard, type Link, whyMovesDiffer } from "./board.js";
import { checkInside } from "./ends.js";
import type { NewBoard } from "./input.js";
import { isOneWay } from "./terrain.js";
import {
  checkChoice,
  checkCost,
  checkFields,
  checkFlag,
  checkList,
  checkMaxCost,
  checkNonNegative,
  checkPoint,
  checkWholeNumber,
  clearable,
  describe,
  isGiven,
  MAX_INT,
} from "./values.js";

export const RULE_FIELDS = [
  "movement",
  "corners",
  "offsets",
  "wrap",
  "links",
  "agentSize",
  "agentRadius",
  "turnCost",
  "heading",
  "maxSteps",
  "maxCost",
] as const;

export type Rules = Pick<BoardMap, (typeof RULE_FIELDS)[number]>;
type MoveRules = Pick<Rules, "movement" | "corners" | "offsets">;

const MAX_TURN_COST = 10_000;

/** The rules of `old`, or the defaults, with what the input says. */
export function chooseRules(input: NewBoard, old: Rules | null, listLimit: number): Rules {
  const current = old ?? standardRules(isGiven(input.size) ? "KNIGHT" : "ORTHOGONAL");
  const { movement, corners, offsets } = chooseMoveRules(input, current, listLimit);
  return {
    movement,
    corners,
    offsets,
    wrap: clearable(input.wrap, old?.wrap, (value) => checkChoice(value, "wrap", WRAPS)) ?? "NONE",
    links: isGiven(input.links) ? checkList(input.links, "links", listLimit, checkLink) : (old?.links ?? []),
    agentSize: clearable(input.agentSize, old?.agentSize, (value) => checkWholeNumber(value, "agentSize", 1, MAX_INT)),
    agentRadius: clearable(input.agentRadius, old?.agentRadius, (value) => checkNonNegative(value, "agentRadius")),
    turnCost: clearable(input.turnCost, old?.turnCost, (value) => checkCost(value, "turnCost", 0, MAX_TURN_COST)),
    heading: clearable(input.heading, old?.heading, (value) => checkChoice(value, "heading", DIRECTIONS)),
    maxSteps: clearable(input.maxSteps, old?.maxSteps, (value) => checkWholeNumber(value, "maxSteps", 0, MAX_INT)),
    maxCost: clearable(input.maxCost, old?.maxCost, checkMaxCost),
  };
}

/** Refuses rules that do not suit each other, or the size of the board. */
export function checkRules(map: BoardMap, squareLimit: number): void {
  if (!isOpenKnightBoard(map)) checkSquareCount(map.width, map.height, squareLimit);
  checkDirectionRules(map);
  checkWrap(map);
  checkAgent(map);
  checkLinkEnds(map);
  checkStepBound(map, map.maxSteps);
}

export function checkStepBound(map: BoardMap, maxSteps: number | null): void {
  const cause = maxSteps === null ? null : whyMovesDiffer(map);
  if (cause !== null)
    throw badField(
      "maxSteps",
      msg`is ${String(maxSteps)}, but moves differ in cost ${cause}; use ${term("maxCost")} in its place`,
    );
}

export function checkHeading(value: unknown, movement: Movement): Direction {
  const heading = checkChoice(value, "heading", DIRECTIONS);
  const directions = MOVE_DIRECTIONS[movement];
  if (directions.length === 0) throw noDirections("heading", msg`heading is ${term(heading)}`, movement);
  if (directions.includes(heading)) return heading;
  throw badField(
    "heading",
    msg`is ${term(heading)}, but ${term(movement)} has no such move; it must be ${listTerms(directions)}`,
  );
}

function standardRules(movement: Movement): MoveRules {
  return {
    movement,
    corners: defaultCorners(movement),
    offsets: movement === "CUSTOM" ? [] : STANDARD_OFFSETS[movement],
  };
}

/** The `current` rules, with what the input says. Another movement starts from its own defaults. */
function chooseMoveRules(input: NewBoard, current: MoveRules, listLimit: number): MoveRules {
  const movement = isGiven(input.movement) ? checkChoice(input.movement, "movement", MOVEMENTS) : current.movement;
  let { corners, offsets } = movement === current.movement ? current : standardRules(movement);

  if (isGiven(input.corners)) {
    if (corners === null) {
      throw badField(
        "corners",
        msg`is ${describe(input.corners)}, but applies only to ${term("KING")} and ${term("OCTILE")}, not to ${term(movement)}`,
      );
    }
    corners = checkChoice(input.corners, "corners", CORNER_RULES);
  }
  if (isGiven(input.offsets)) {
    if (movement !== "CUSTOM")
      throw badField("offsets", msg`applies only to the movement ${term("CUSTOM")}, not to ${term(movement)}`);
    offsets = checkList(input.offsets, "offsets", listLimit, checkOffset);
  }
  if (movement === "CUSTOM") checkOffsetSet(offsets);
  return { movement, corners, offsets };
}

function checkOffset(value: unknown, name: string): Point {
  const offset = checkPoint(value, name);
  checkWholeNumber(offset.x, `${name}.x`, -MAX_INT, MAX_INT);
  checkWholeNumber(offset.y, `${name}.y`, -MAX_INT, MAX_INT);
  if (offset.x === 0 && offset.y === 0) throw badField(name, `is (0, 0), and must move to another square`);
  return offset;
}

function checkOffsetSet(offsets: readonly Point[]): void {
  if (offsets.length === 0 || offsets.length > MAX_OFFSETS) {
    throw badInput(
      msg`the movement ${term("CUSTOM")} has ${offsets.length} ${term("offsets")}, and needs from 1 to ${MAX_OFFSETS}`,
      { field: "offsets" },
    );
  }
  const repeated = offsets.find((offset, index) => offsets.findIndex((other) => samePoint(offset, other)) < index);
  if (repeated) throw badField("offsets", `has ${formatPoint(repeated)} twice; give each move once`);
}

function checkLink(value: unknown, name: string): Link {
  const fields = checkFields(value, name, ["from", "to", "cost", "oneWay"]);
  const from = checkPoint(fields.from, `${name}.from`);
  const to = checkPoint(fields.to, `${name}.to`);
  if (samePoint(from, to)) throw badField(name, `goes from ${formatPoint(from)} to itself; it must join two squares`);
  return {
    from,
    to,
    cost: checkCost(fields.cost ?? 1, `${name}.cost`),
    oneWay: checkFlag(fields.oneWay, `${name}.oneWay`),
  };
}

function checkLinkEnds(map: BoardMap): void {
  const indexOfMove = new Map<string, number>();
  const addMove = (from: Point, to: Point, index: number): void => {
    const move = `from ${formatPoint(from)} to ${formatPoint(to)}`;
    const earlier = indexOfMove.get(move);
    if (earlier !== undefined) {
      const field = `links[${index}]`;
      throw badField(`links[${earlier}]`, msg`and ${term(field)} both go ${move}; keep one, or make them one-way`, {
        field,
      });
    }
    indexOfMove.set(move, index);
  };
  map.links.forEach(({ from, to, oneWay }, index) => {
    checkInside(map, from, `links[${index}].from`);
    checkInside(map, to, `links[${index}].to`);
    addMove(from, to, index);
    if (!oneWay) addMove(to, from, index);
  });
}

function noDirections(field: string, found: Message, movement: Movement): Error {
  return badInput(msg`${found}, but ${term(movement)} moves have no direction; remove it, or choose another movement`, {
    field,
  });
}

function checkDirectionRules({ movement, legend, turnCost, heading }: BoardMap): void {
  if (heading !== null) checkHeading(heading, movement);
  if (MOVE_DIRECTIONS[movement].length > 0) return;
  if (turnCost) throw noDirections("turnCost", msg`${term("turnCost")} is ${turnCost}`, movement);
  const oneWay = legend.find(isOneWay);
  if (oneWay)
    throw noDirections("legend", `the legend's symbol ${describe(oneWay.symbol)} has exits or entries`, movement);
}

/** On a shorter side, two different moves could join the same two squares. */
function checkWrap({ width, height, movement, offsets, wrap }: BoardMap): void {
  const checkSide = (side: string, length: number, axis: keyof Point, lines: string): void => {
    const found = msg`is ${term(wrap)}, but the board's ${side} is ${length}`;
    const longest = Math.max(...offsets.map((offset) => Math.abs(offset[axis])));
    if (length <= 2 * longest) {
      throw badField(
        "wrap",
        msg`${found}, which is too short; a wrapped side must be more than twice the longest move along it, so at least ${2 * longest + 1}`,
      );
    }
    if (hexLayout(movement)?.shifted === lines && length % 2 === 1) {
      throw badField(
        "wrap",
        msg`${found}; ${term(movement)} shifts every second one of the ${lines}, so a wrapped ${side} must be even`,
      );
    }
  };
  if (wrapsX(wrap)) checkSide("width", width, "x", "columns");
  if (wrapsY(wrap)) checkSide("height", height, "y", "rows");
}

function checkAgent(map: BoardMap): void {
  const { movement, wrap, agentSize, agentRadius } = map;
  if (agentSize !== null && agentRadius !== null)
    throw badInput(msg`both ${term("agentSize")} and ${term("agentRadius")} are given; give only one of them`, {
      field: "agentRadius",
    });
  if (!isLargeAgent(map)) return;
  const field = agentSize === null ? "agentRadius" : "agentSize";
  if (hexLayout(movement) !== null)
    throw badField(field, msg`cannot be used with hexes, and the movement is ${term(movement)}`);
  if (wrap !== "NONE") throw badField(field, msg`cannot be used on a wrapped board, and wrap is ${term(wrap)}`);
}
