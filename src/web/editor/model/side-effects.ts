// Says what an edit does to parts of the board that it leaves as they are stored.
import { type Board, FIRST_TERRAIN } from "../../../core/board/board.js";
import { bytesIn } from "../../../core/board/squares.js";
import { isOneWay, type Terrain } from "../../../core/board/terrain.js";
import { countOf, listChoices } from "../../../core/board/values.js";
import { type Direction, MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import { formatPoint, type Point, pointAt } from "../../../core/point.js";
import { isActive } from "../../../formats/links.js";
import { inspectOneWay, isImpassable } from "../../../formats/one-way.js";
import { DIRECTION_NAMES, MOVEMENT_NAMES } from "./names.js";

export function describeSideEffects(before: Board, after: Board): string[] {
  const hasNewMovement = before.movement !== after.movement && before.legend.some(isOneWay);
  return [
    hasNewMovement && describeThinWalls(before, after),
    hasNewMovement && describeLostDirections(before, after),
    hasNewMovement && describeLostSymbols(before, after),
    describeInactiveLinks(before, after),
  ].filter((note) => typeof note === "string");
}

function findOneWaySquare(board: Board, accepts: (point: Point, terrain: Terrain) => boolean): Point | null {
  const { squares, legend, width } = board;
  const isAccepted = (code: number, square: number): boolean =>
    code >= FIRST_TERRAIN &&
    isOneWay(legend[code - FIRST_TERRAIN]) &&
    accepts(pointAt(square, width), legend[code - FIRST_TERRAIN]);
  const found = squares?.findIndex(isAccepted) ?? -1;
  return found < 0 ? null : pointAt(found, width);
}

function describeThinWalls({ movement, corners, offsets }: Board, after: Board): string | null {
  // Both movements are tried on the same squares, since the edit may have changed those too.
  const before = { ...after, movement, corners, offsets };
  const changed = findOneWaySquare(after, (point, terrain) => {
    const { thinWalls, needsArrows } = inspectOneWay(before, point, terrain);
    if (needsArrows || thinWalls.length === 0 || isImpassable(movement, terrain)) return false;
    return inspectOneWay(after, point, terrain).needsArrows;
  });
  if (changed === null) return null;
  const change = `Squares beside thin walls, such as ${formatPoint(changed)}, are now one-way squares.`;
  return `${change} The walls come back under ${MOVEMENT_NAMES[movement]}.`;
}

function describeLostDirections(before: Board, after: Board): string | null {
  const { movement, legend, squares } = after;
  const used = bytesIn(squares ?? new Uint8Array()).flatMap((code) => legend[code - FIRST_TERRAIN] ?? []);
  const isListed = (direction: Direction): boolean =>
    used.some(({ exits, entries }) => exits?.includes(direction) || entries?.includes(direction));
  const lost = MOVE_DIRECTIONS[before.movement].filter(
    (each) => !MOVE_DIRECTIONS[movement].includes(each) && isListed(each),
  );
  if (lost.length === 0) return null;
  const names = listChoices(lost.map((direction) => DIRECTION_NAMES[direction].toLowerCase()));
  const closed = findOneWaySquare(
    after,
    (_, terrain) => isImpassable(movement, terrain) && !isImpassable(before.movement, terrain),
  );
  const note = `${MOVEMENT_NAMES[movement]} has no move ${names}, so those exits and entries do not count.`;
  return closed ? `${note} That closes squares such as ${formatPoint(closed)}.` : note;
}

/** Jumps allow no one-way symbol, even one that no square uses. */
function describeLostSymbols({ legend }: Board, { movement }: Board): string | null {
  if (MOVE_DIRECTIONS[movement].length > 0) return null;
  const symbols = countOf(legend.filter(isOneWay).length, "unused symbol");
  return `Jumps have no direction, so the legend has lost the exits and entries of ${symbols}.`;
}

function describeInactiveLinks(before: Board, after: Board): string | null {
  const countIn = (board: Board): number => board.links.filter((link) => !isActive(board, link)).length;
  const count = countIn(after);
  if (count === 0 || count <= countIn(before)) return null;
  return `${countOf(count, "link")} ${count === 1 ? "is" : "are"} inactive, because the agent cannot stand on both ends.`;
}
