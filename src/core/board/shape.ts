import type { Size } from "./board.js";
import { badInput } from "../errors.js";
import type { NewBoard } from "./input.js";
import { type BoardLimits, checkSquareCount, limitExceeded } from "../limits.js";
import type { Movement } from "../graph/movement.js";
import { checkWholeNumber, isGiven } from "./values.js";

const WAYS = "give size, or width and height, or grid";

export function checkOneShape(input: NewBoard): void {
  const given = (["size", "width", "height", "grid"] as const).filter((field) => isGiven(input[field]));
  if (given.length > 1 && (isGiven(input.size) || isGiven(input.grid))) {
    throw badInput(`the shape is given in more than one way (${given.join(", ")}); ${WAYS}`);
  }
}

/** The size that an input without a grid asks for. A side that it leaves out stays as in `current`. */
export function chooseSize(input: NewBoard, current: Size | null): Size {
  if (isGiven(input.size)) {
    const size = checkWholeNumber(input.size, "size", 1);
    return { width: size, height: size };
  }
  if (current === null && !isGiven(input.width) && !isGiven(input.height)) {
    throw badInput(`the board has no shape; ${WAYS}`);
  }
  return {
    width: checkWholeNumber(input.width ?? current?.width, "width", 1),
    height: checkWholeNumber(input.height ?? current?.height, "height", 1),
  };
}

/** A knight board may pass the limit on squares, for as long as nothing is put on it. */
export function checkSize({ width, height }: Size, movement: Movement, limits: BoardLimits): void {
  if (movement !== "KNIGHT") {
    checkSquareCount(width, height, limits.squares);
  } else if (width * height > limits.squares && Math.max(width, height) > limits.knightSize) {
    const found = `the ${width}×${height} knight board has a side of ${Math.max(width, height)}`;
    throw limitExceeded(found, limits.knightSize, "MAX_KNIGHT_SIZE");
  }
}
