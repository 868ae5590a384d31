// Turns a file into the variables of a mutation. This file is loaded only when the user chooses one.
import type { NewBoard } from "../../core/board/input.js";
import { badInput } from "../../core/errors.js";
import { decodeText } from "../../formats/decode.js";
import { parseBoardJson } from "../../formats/maps/board-json.js";
import { isImage, tableFormat, textMapKind } from "../../formats/maps/kind.js";
import { toNewBoard } from "../../formats/write.js";
import { completeBoard } from "../shared/complete-board.js";

type Variables = Required<Pick<NewBoard, "grid" | "start" | "target" | "movement">>;

export async function readGridFile(file: File): Promise<Variables | { board: NewBoard }> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const grid =
    isImage(file.name, bytes) || tableFormat(bytes) !== undefined
      ? null
      : await decodeText(bytes, undefined, "Import, in the editor");
  if (grid === null || textMapKind(file.name, grid) !== null) {
    throw badInput("$grid takes only a grid in text; open this file with Import, in the editor");
  }
  const saved = await parseBoardJson(grid);
  if (saved !== null) return { board: toNewBoard(completeBoard(saved).board) };
  const nothing = { start: null, target: null, movement: null };
  try {
    return { ...nothing, ...completeBoard({ grid }).supplied, grid };
  } catch {
    // The tab may have a legend. If not, the service will say what is wrong with the grid.
    return { ...nothing, grid };
  }
}
