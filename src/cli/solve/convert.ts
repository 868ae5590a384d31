import type { Board } from "../../core/board/board.js";
import { checkEnd } from "../../core/board/ends.js";
import { isGiven } from "../../core/board/values.js";
import { defineBoard } from "../../formats/define.js";
import { OUTPUT_FORMATS } from "../../formats/output.js";
import type { Flags } from "./flags.js";
import { checkMap, type Input, readInput, type Warn } from "./input.js";
import { ignoreClosedPipe, print } from "./terminal.js";

export async function runConvert(file: string | undefined, flags: Flags): Promise<void> {
  const board = await readInput(file, flags, checkWithOptionalEnds);
  const write = await OUTPUT_FORMATS.json.load();
  await print([String(write(board, [])).trimEnd()]).catch(ignoreClosedPipe);
}

/** A missing start or list of targets is null, which the JSON leaves out. */
function checkWithOptionalEnds({ newBoard }: Input, warn: Warn): Board {
  if (newBoard.mapOnly || (isGiven(newBoard.start) && isGiven(newBoard.targets ?? newBoard.target))) {
    return defineBoard(newBoard, undefined, warn);
  }
  const { map, start, targets } = checkMap(newBoard, warn);
  return {
    ...map,
    start: start && checkEnd(map, start, "start"),
    targets: targets.length === 0 ? null : targets.map((target) => checkEnd(map, target, "target")),
  } as Board;
}
