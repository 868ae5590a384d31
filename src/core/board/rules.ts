import type { Board } from "./board.js";
import { badInput } from "../errors.js";
import type { NewBoard } from "./input.js";
import {
  CORNER_RULES,
  defaultCorners,
  MAX_OFFSETS,
  type Movement,
  MOVEMENTS,
  STANDARD_OFFSETS,
} from "../graph/movement.js";
import { formatPoint, type Point, samePoint } from "../point.js";
import { checkChoice, checkList, checkPoint, checkWholeNumber, describe, isGiven, MAX_INT } from "./values.js";

export type MoveRules = Pick<Board, "movement" | "corners" | "offsets">;

export function standardRules(movement: Movement): MoveRules {
  return {
    movement,
    corners: defaultCorners(movement),
    offsets: movement === "CUSTOM" ? [] : STANDARD_OFFSETS[movement],
  };
}

/** The `current` rules, with what the input says. Another movement starts from its own defaults. */
export function chooseMoveRules(input: NewBoard, current: MoveRules, listLimit: number): MoveRules {
  const movement = isGiven(input.movement) ? checkChoice(input.movement, "movement", MOVEMENTS) : current.movement;
  let { corners, offsets } = movement === current.movement ? current : standardRules(movement);

  if (isGiven(input.corners)) {
    if (corners === null) {
      throw badInput(`corners is ${describe(input.corners)}, but applies only to KING and OCTILE, not to ${movement}`);
    }
    corners = checkChoice(input.corners, "corners", CORNER_RULES);
  }
  if (isGiven(input.offsets)) {
    if (movement !== "CUSTOM") throw badInput(`offsets applies only to the movement CUSTOM, not to ${movement}`);
    offsets = checkList(input.offsets, "offsets", listLimit, checkOffset);
  }
  if (movement === "CUSTOM") checkOffsetSet(offsets);
  return { movement, corners, offsets };
}

function checkOffset(value: unknown, name: string): Point {
  const offset = checkPoint(value, name);
  checkWholeNumber(offset.x, `${name}.x`, -MAX_INT, MAX_INT);
  checkWholeNumber(offset.y, `${name}.y`, -MAX_INT, MAX_INT);
  if (offset.x === 0 && offset.y === 0) throw badInput(`${name} is (0, 0), and must move to another square`);
  return offset;
}

function checkOffsetSet(offsets: readonly Point[]): void {
  if (offsets.length === 0 || offsets.length > MAX_OFFSETS) {
    throw badInput(`the movement CUSTOM has ${offsets.length} offsets, and needs from 1 to ${MAX_OFFSETS}`);
  }
  const repeated = offsets.find((offset, index) => offsets.findIndex((other) => samePoint(offset, other)) < index);
  if (repeated) throw badInput(`offsets has ${formatPoint(repeated)} twice; give each move once`);
}
