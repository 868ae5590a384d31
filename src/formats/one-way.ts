// Decides how exits and entries are shown. A side that is closed in both directions is a thin wall. Any other
// restriction needs arrows. So a maze of thin walls is drawn with no arrows at all.
import { type BoardMap, contains, FIRST_TERRAIN, squareAt, WALL } from "../core/board/board.js";
import { type Ground, isOneWay, type Terrain } from "../core/board/terrain.js";
import { offsetsAt } from "../core/graph/geometry.js";
import { type Direction, MOVE_DIRECTIONS, type Movement, wrapsX, wrapsY } from "../core/graph/movement.js";
import { type Point, pointAt } from "../core/point.js";

export interface OneWaySquare {
  readonly point: Point;
  /** The sides with a thin wall, each as the index of the move that would cross it. */
  readonly thinWalls: readonly number[];
  readonly needsArrows: boolean;
}

export const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  UP: "DOWN",
  RIGHT: "LEFT",
  DOWN: "UP",
  LEFT: "RIGHT",
  UP_RIGHT: "DOWN_LEFT",
  DOWN_RIGHT: "UP_LEFT",
  DOWN_LEFT: "UP_RIGHT",
  UP_LEFT: "DOWN_RIGHT",
};

export function findOneWaySquares(board: BoardMap): OneWaySquare[] {
  const { width, squares, legend } = board;
  const found: OneWaySquare[] = [];
  if (!legend.some(isOneWay)) return found;
  squares?.forEach((code, square) => {
    const terrain = legend[code - FIRST_TERRAIN] as Terrain | undefined;
    if (terrain === undefined || !isOneWay(terrain)) return;
    found.push(inspectOneWay(board, pointAt(square, width), terrain));
  });
  return found;
}

export function inspectOneWay(board: BoardMap, point: Point, terrain: Ground): OneWaySquare {
  const thinWalls: number[] = [];
  // A diagonal move crosses no side, so thin walls could not show where it is allowed.
  if (board.corners !== null) return { point, thinWalls, needsArrows: true };

  let needsArrows = false;
  const closedEdges: number[] = [];
  const offsets = offsetsAt(board, point);
  MOVE_DIRECTIONS[board.movement].forEach((outwards, move) => {
    const inwards = OPPOSITE[outwards];
    const [leaves, admits] = [allows(terrain.exits, outwards), allows(terrain.entries, inwards)];
    const beside = squareBeside(board, point, offsets[move]);
    const code = beside && squareAt(board, beside);
    if (code === WALL || (leaves && admits)) return;
    if (code === null) {
      if (!leaves) closedEdges.push(move);
      return;
    }
    const other = board.legend[code - FIRST_TERRAIN] as Terrain | undefined;
    if ((leaves && allows(other?.entries, outwards)) || (admits && allows(other?.exits, inwards))) needsArrows = true;
    else thinWalls.push(move);
  });
  // A wall on the board's edge stops no move. It is drawn only to complete the outline of a maze.
  return { point, thinWalls: needsArrows ? thinWalls : [...thinWalls, ...closedEdges], needsArrows };
}

/** Whether no move may leave such a square, or none may enter it. Directions that the movement lacks do not count. */
export function isImpassable(movement: Movement, { exits, entries }: Terrain): boolean {
  return [exits, entries].some((listed) => !MOVE_DIRECTIONS[movement].some((direction) => allows(listed, direction)));
}

export function allows(directions: readonly Direction[] | undefined, direction: Direction): boolean {
  return directions?.includes(direction) ?? true;
}

/** The square that a move leads to. Null if the move leaves the board. */
export function squareBeside(board: BoardMap, { x, y }: Point, offset: Point): Point | null {
  const { width, height, wrap } = board;
  const to = {
    x: wrapsX(wrap) ? (x + offset.x + width) % width : x + offset.x,
    y: wrapsY(wrap) ? (y + offset.y + height) % height : y + offset.y,
  };
  return contains(board, to) ? to : null;
}
