import { listValidMoves } from "../../../core/queries/valid-moves.js";
import { contains, squareAt, WALL, type Board } from "../../../core/board/board.js";
import { samePoint, type Point } from "../../../core/point.js";
import type { Field } from "../answers/field.js";
import type { StepCounts } from "../service/answers.js";
import { centreOf } from "./camera.js";
import { addCircle, addSegment, eachVisible, stroke } from "./pen.js";
import type { Frame } from "./scene.js";
import { DETAIL_SCALE } from "./square-marks.js";

type Fate = keyof StepCounts;

/** Draws each move tried at this step, with a head whose shape tells what became of it. */
export function drawSearchMoves(frame: Frame, board: Board, field: Field, step: number): void {
  const { context, camera, theme } = frame;
  if (camera.scale < DETAIL_SCALE || step === 0) return;
  const moves: Record<Fate, [Point, Point][]> = { visited: [], offBoard: [], blocked: [], frontier: [] };
  eachVisible(frame, board.width, (from, square) => {
    if (field.steps[square] !== step - 1 || squareAt(board, from) === WALL) return;
    const valid = listValidMoves(board, from);
    for (const offset of board.offsets) {
      const to = { x: from.x + offset.x, y: from.y + offset.y };
      const there = to.y * board.width + to.x;
      let fate: Fate = field.steps[there] === step && field.parents[there] === square ? "frontier" : "visited";
      if (!valid.some((point) => samePoint(point, to))) fate = contains(board, to) ? "blocked" : "offBoard";
      moves[fate].push([centreOf(camera, from), centreOf(camera, to)]);
    }
  });
  const width = Math.min(2, camera.scale / 16);
  for (const fate of Object.keys(moves) as Fate[]) {
    context.beginPath();
    for (const [from, to] of moves[fate]) addMove(frame, from, to, fate);
    stroke(frame, { colour: theme.moves[fate], width: fate === "visited" ? width * 0.7 : width });
  }
}

function addMove(frame: Frame, from: Point, to: Point, fate: Fate): void {
  const { scale } = frame.camera;
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const size = Math.min(5, scale * 0.11);
  // Heads stop short of the centre, so that those of several moves to one square stay apart.
  const tip = length - scale * (fate === "frontier" ? 0.05 : 0.27);
  const at = (along: number, across = 0): Point => ({
    x: from.x + dx * (tip + along * size) - dy * across * size,
    y: from.y + dy * (tip + along * size) + dx * across * size,
  });
  addSegment(frame, from, at(fate === "visited" ? -0.8 : 0));
  if (fate === "visited") addCircle(frame, at(0), size * 0.8);
  if (fate === "offBoard") addSegment(frame, at(0, -1.3), at(0, 1.3));
  for (const side of [-1, 1]) {
    if (fate === "frontier") addSegment(frame, at(0), at(-1.4, side));
    if (fate === "blocked") addSegment(frame, at(-1, side), at(1, -side));
  }
}
