import { contains, squareAt, WALL, type Board } from "../../../core/board/board.js";
import { samePoint, type Point } from "../../../core/point.js";
import { endAt, moveEnd, paintSquares, toggleTarget, type End, type Ink } from "../model/edits.js";
import { beginStroke } from "../model/history.js";
import { useEditor } from "../model/state.js";

/** One use of a tool, from pressing to letting go. */
export interface Drag {
  moveTo(square: Point): void;
  finish(): void;
}

/** `held` is the end that was pressed, if any, and `brush` the side of the brush in squares. */
export function beginDrag(board: Board, from: Point, held: End | null, brush: number): Drag {
  const { tool, terrainCost } = useEditor.getState();
  if (held !== null) return dragEnd(from, held, tool === "target");
  if (tool === "start") return dragEnd(from, "start", false, from);
  if (tool === "target") return dragNewTarget(from);
  const startsOnWall = brush === 1 && contains(board, from) && squareAt(board, from) === WALL;
  if (tool === "wall") return dragBrush(from, startsOnWall ? 1 : "wall", brush);
  return dragBrush(from, tool === "terrain" ? terrainCost : 1, brush);
}

function dragEnd(from: Point, end: End, clickRemoves: boolean, jumpTo?: Point): Drag {
  const stroke = beginStroke();
  let moved = false;
  if (jumpTo) stroke.add((board) => moveEnd(board, end, jumpTo));
  return {
    moveTo(square) {
      moved ||= !samePoint(square, from);
      if (moved) stroke.add((board) => moveEnd(board, end, square));
    },
    finish() {
      if (clickRemoves && !moved && end !== "start") stroke.add((board) => toggleTarget(board, board.targets[end]));
      stroke.finish();
    },
  };
}

function dragNewTarget(from: Point): Drag {
  const stroke = beginStroke();
  stroke.add((board) => toggleTarget(board, from));
  const { board: added } = useEditor.getState();
  const end = added && endAt(added, from);
  return {
    moveTo: (square) => stroke.add((board) => (end === null ? null : moveEnd(board, end, square))),
    finish: () => stroke.finish(),
  };
}

function dragBrush(from: Point, ink: Ink, brush: number): Drag {
  const stroke = beginStroke();
  let last = from;
  const moveTo = (square: Point): void => {
    const line = lineBetween(last, square);
    stroke.add((board) => paintSquares(board, widen(line, brush), ink));
    last = square;
  };
  moveTo(from);
  return { moveTo, finish: () => stroke.finish() };
}

/** Its squares touch by their sides, so that no diagonal move slips through a wall drawn with it. */
function lineBetween(from: Point, to: Point): Point[] {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const line = [from];
  for (let x = 0, y = 0; x < across || y < down;) {
    if ((2 * x + 1) * down < (2 * y + 1) * across) x++;
    else y++;
    line.push({ x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) });
  }
  return line;
}

/** The brush's whole square at the first point, and at each later one only the edge that it newly covers. */
function widen(line: readonly Point[], brush: number): Point[] {
  const back = Math.floor(brush / 2);
  const span = Array.from({ length: brush }, (_, index) => index - back);
  const leading = (move: number): number[] => (move === 0 ? span : [span[move < 0 ? 0 : brush - 1]]);
  return line.flatMap(({ x, y }, index) => {
    const before = line[Math.max(0, index - 1)];
    return leading(x - before.x).flatMap((dx) => leading(y - before.y).map((dy) => ({ x: x + dx, y: y + dy })));
  });
}
