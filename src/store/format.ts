// A board's format is the oldest one that expresses it. A process leaves a board alone if its format is too new.
import { BOARD_FIELDS, BOARD_PROPERTIES, type PackedBoard } from "../core/board/packed.js";
import { isOneWay, terrainFormat } from "../core/board/terrain.js";
import { PathboardError } from "../core/errors.js";
import { hexLayout } from "../core/graph/movement.js";

/** The newest format that this release understands. */
export const LATEST_FORMAT = 3;

const LATER_FIELDS = BOARD_FIELDS.filter((field) => BOARD_PROPERTIES[field].since > 1);

export function formatOf(board: PackedBoard): number {
  let format = formatOfValues(board);
  for (const field of LATER_FIELDS) {
    if (board[field] !== null) format = Math.max(format, BOARD_PROPERTIES[field].since);
  }
  return format;
}

/** For values that an older release has a column for, but does not know or solves wrongly. */
function formatOfValues({ movement, legend, agentSize }: PackedBoard): number {
  if ((agentSize ?? 1) > 1 && legend.some(isOneWay)) return 3;
  return Math.max(hexLayout(movement) === null ? 1 : 2, ...legend.map(terrainFormat));
}

/** `format` is absent from a board that this process has just written. */
export interface Formatted {
  readonly format?: number;
}

export function isTooNew({ format = LATEST_FORMAT }: Formatted): boolean {
  return format > LATEST_FORMAT;
}

/** The code is UNAVAILABLE, because during an upgrade the client's next try may reach a newer process. */
export function checkFormat(row: Formatted & { readonly id: string }, noun = "board"): void {
  if (!isTooNew(row)) return;
  const message = `${noun} ${row.id} is of format ${row.format}, which needs a newer Pathboard; this one knows formats up to ${LATEST_FORMAT}`;
  throw new PathboardError("UNAVAILABLE", message);
}
