// A square is written 3,7 as in the API, or a1 as in chess: letters from the left (z, aa, ab…), numbers from the bottom.
// With --metres, it is written as a point on a ROS map.
import { contains, type Size } from "../../core/board/board.js";
import { badInput } from "../../core/errors.js";
import type { Point } from "../../core/point.js";
import { FILES } from "../../formats/chess.js";
import type { MapFrame } from "../../formats/maps/kind.js";
import { badFlag, NUMBER } from "./flags.js";

const COORDINATES = /^\(?\s*([+-]?\d+)\s*,\s*([+-]?\d+)\s*\)?$/;
const CHESS_NAME = /^([a-z]{1,6})(\d{1,9})$/i;

export type Notation = (point: Point) => string;

/** `measure` is called only for a chess name, which cannot be placed without the board's height. */
export function parseSquare(flag: string, typed: string, measure: () => Size): Point {
  const text = typed.trim().toLowerCase();
  const coordinates = COORDINATES.exec(text);
  if (coordinates !== null) return { x: Number(coordinates[1]), y: Number(coordinates[2]) };
  const name = CHESS_NAME.exec(text);
  if (name === null) throw badFlag(flag, typed, "a square such as 3,7 or a1", { reason: "outside" });

  const size = measure();
  const column = [...name[1]].reduce((sum, letter) => sum * FILES.length + FILES.indexOf(letter) + 1, 0);
  const point = { x: column - 1, y: size.height - Number(name[2]) };
  if (contains(size, point)) return point;
  const last = nameSquare(size, { x: size.width - 1, y: 0 });
  throw badInput(`${flag} ${text} is outside the ${size.width}×${size.height} board, which runs from a1 to ${last}`, {
    reason: "outside",
  });
}

export function parsePointInMetres(flag: string, typed: string, frame: MapFrame, size: Size): Point {
  const parts = typed
    .trim()
    .replace(/^\((.*)\)$/, "$1")
    .split(",");
  if (parts.length !== 2 || !parts.every((part) => NUMBER.test(part.trim()))) {
    throw badFlag(flag, typed, "a point in metres, such as -1.5,2");
  }
  const square = frame.toSquare({ x: Number(parts[0]), y: Number(parts[1]) });
  if (contains(size, square)) return square;
  const write = metreNotation(frame);
  const corners = `${write({ x: 0, y: size.height - 1 })} to ${write({ x: size.width - 1, y: 0 })}`;
  throw badInput(`${flag} ${typed} is outside the map, which runs from ${corners} in metres`);
}

/** Removes the error of binary arithmetic, as in 0.3 / 0.1. */
export function roundMetres(value: number): number {
  return Number(value.toFixed(10));
}

export function toMetres(frame: MapFrame, square: Point): Point {
  const { x, y } = frame.toWorld(square);
  return { x: roundMetres(x), y: roundMetres(y) };
}

export function metreNotation(frame: MapFrame): Notation {
  return (square) => {
    const { x, y } = frame.toWorld(square);
    return `(${Number(x.toFixed(3))},${Number(y.toFixed(3))})`;
  };
}

/** The answer uses chess names if the user gave any square by its chess name. */
export function chooseNotation(size: Size, typed: readonly (string | undefined)[]): Notation {
  const usesNames = typed.some((text) => text !== undefined && CHESS_NAME.test(text.trim()));
  return usesNames ? (point) => nameSquare(size, point) : ({ x, y }) => `(${x},${y})`;
}

function nameSquare({ height }: Size, { x, y }: Point): string {
  let letters = "";
  for (let rest = x; rest >= 0; rest = Math.floor(rest / FILES.length) - 1) {
    letters = FILES[rest % FILES.length] + letters;
  }
  return `${letters}${height - y}`;
}
