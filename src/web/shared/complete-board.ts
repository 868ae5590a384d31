// Makes a board of a file that has no start or target. The editor and the playground share this, so that they agree.
import type { Board, BoardMap } from "../../core/board/board.js";
import { checkEnd, chooseEnds } from "../../core/board/ends.js";
import type { NewBoard, Warning } from "../../core/board/input.js";
import { isGiven } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import { EdgeList, MoveGraph } from "../../core/graph/move-graph.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../core/limits.js";
import type { Point } from "../../core/point.js";
import { defineBoard } from "../../formats/define.js";
import { previewMap } from "../../formats/inspect.js";

export interface CompletedBoard {
  readonly board: Board;
  /** The fields that were added to the input. */
  readonly supplied: Pick<NewBoard, "start" | "target" | "movement">;
  readonly warnings: readonly Warning[];
}

/** A Moving AI map gets OCTILE, for which its benchmarks are made. A missing end is placed far from the other. */
export function completeBoard(input: NewBoard): CompletedBoard {
  const { start, target, targets, ...map } = input;
  const preview = previewMap(map);
  if (preview.format === "MOVING_AI" && !isGiven(map.movement)) {
    const completed = completeBoard({ ...input, movement: "OCTILE" });
    return { ...completed, supplied: { ...completed.supplied, movement: "OCTILE" } };
  }
  if (input.mapOnly) return { board: defineBoard(input), supplied: {}, warnings: preview.warnings };
  const supplied = supplyEnds(preview.map, start ?? preview.start, target ?? (targets ?? preview.targets)[0] ?? null);
  const ends = chooseEnds(preview.map, { ...input, ...supplied }, preview, DEFAULT_BOARD_LIMITS.listEntries);
  return { board: { ...preview.map, ...ends }, supplied, warnings: preview.warnings };
}

function supplyEnds(map: BoardMap, start: Point | null, target: Point | null): { start?: Point; target?: Point } {
  if (start !== null && target !== null) return {};
  checkSquareCount(map.width, map.height, DEFAULT_BOARD_LIMITS.squares);
  // Turns do not change what can be reached, and without them a state is a square.
  const graph = new MoveGraph({ ...map, turnCost: null });
  const isReached = new Uint8Array(graph.squareCount);
  const queue = new Int32Array(graph.squareCount);
  const edges = new EdgeList();

  /** A breadth-first search over the squares that no earlier one has reached. */
  function search(first: number, direction: "successors" | "predecessors"): { size: number; furthest: Point } {
    let size = 1;
    queue[0] = first;
    isReached[first] = 1;
    for (let next = 0; next < size; next++) {
      const count = graph[direction](queue[next], edges);
      for (let index = 0; index < count; index++) {
        const square = edges.states[index];
        if (isReached[square] === 0) queue[size++] = square;
        isReached[square] = 1;
      }
    }
    return { size, furthest: graph.pointOf(queue[size - 1]) };
  }

  if (start !== null) return { target: search(graph.squareAt(checkEnd(map, start, "start")), "successors").furthest };
  if (target !== null)
    return { start: search(graph.squareAt(checkEnd(map, target, "target")), "predecessors").furthest };

  let [largest, ends] = [0, {}];
  for (let square = 0; square < graph.squareCount; square++) {
    if (isReached[square] === 1 || !graph.isOpen(square)) continue;
    const { size, furthest } = search(square, "successors");
    if (size > largest) [largest, ends] = [size, { start: graph.pointOf(square), target: furthest }];
  }
  if (largest === 0) throw badInput("the board has no open square on which to put a start and a target");
  return ends;
}
