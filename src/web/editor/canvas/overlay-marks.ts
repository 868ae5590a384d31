// Draws what the Distance, Flow and Search views show on each square: numbers, arrows and moves.
import { type Board, contains } from "../../../core/board/board.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { wrapsX, wrapsY } from "../../../core/graph/movement.js";
import { type Point, samePoint } from "../../../core/point.js";
import { listValidMoves } from "../../../core/queries/index.js";
import { type Field, graphOf } from "../answers/field.js";
import { eventAt, pointOfEvent, type Recording } from "../answers/recording.js";
import { formatCost } from "../model/words.js";
import type { StepCounts } from "../service/answers.js";
import { centreOf, distance } from "./camera.js";
import {
  addArrow,
  addCircle,
  addLine,
  addOutline,
  chooseFont,
  DETAIL_SCALE,
  forEachVisible,
  type Frame,
  NUMBER_SCALE,
  stroke,
  towards,
  write,
} from "./pen.js";
import type { Overlay } from "./scene.js";

type MoveResult = keyof StepCounts;

/** The scale that each character of g or h needs, if they are to be written under f. */
const SCALE_PER_CHARACTER = 13;

/** Whether the overlay writes a number on each square, which the path and the ends must not cover. */
export function hasNumbers({ camera }: Frame, overlay: Overlay | null): boolean {
  return (overlay?.kind === "distance" || overlay?.kind === "recording") && camera.scale >= NUMBER_SCALE;
}

/** The marks that go under the path. */
export function drawOverlayMarks(frame: Frame, overlay: Overlay): void {
  const { context, camera, theme } = frame;
  const { board } = overlay;
  if (overlay.kind === "recording") return drawCurrentSquare(frame, board, overlay.recording, overlay.step);
  if (camera.scale < DETAIL_SCALE || overlay.kind === "distance") return;
  if (overlay.kind === "levels") return drawLevelMoves(frame, board, overlay.field, overlay.step, overlay.stepCost);
  const { costs, parents } = overlay.field;
  forEachVisible(frame, board.width, (point, square) => {
    if (costs[square] === Infinity) return;
    const centre = centreOf(camera, point);
    context.beginPath();
    if (overlay.kind === "reach") addCircle(frame, centre, 0.6);
    else if (parents[square] >= 0) {
      const next = centreOf(camera, aimAt(board, point, graphOf(board).pointOf(parents[square])));
      addArrow(
        frame,
        towards(centre, next, -0.24 * camera.scale),
        towards(centre, next, 0.24 * camera.scale),
        0.15 * camera.scale,
      );
    }
    stroke(frame, { colour: theme.number, width: 1.2 });
  });
}

function wrapPoint({ width, height, wrap }: Board, { x, y }: Point): Point {
  return { x: wrapsX(wrap) ? (x + width) % width : x, y: wrapsY(wrap) ? (y + height) % height : y };
}

/** Where a move would end if the board did not wrap. For a link, that is its other end. */
function aimAt(board: Board, from: Point, to: Point): Point {
  if (board.wrap === "NONE") return to;
  const ends = offsetsAt(board, from).map(({ x, y }) => ({ x: from.x + x, y: from.y + y }));
  return ends.find((end) => samePoint(wrapPoint(board, end), to)) ?? to;
}

function drawCurrentSquare(frame: Frame, board: Board, recording: Recording, step: number): void {
  if (step === 0) return;
  frame.context.beginPath();
  addOutline(
    frame,
    centreOf(frame.camera, pointOfEvent(board, recording, recording.expansions[step])),
    Math.max(6, frame.camera.scale - 2),
  );
  stroke(frame, { colour: frame.theme.path, width: 2.5 });
}

export function drawNumbers(frame: Frame, overlay: Overlay): void {
  const { camera, theme } = frame;
  const { scale } = camera;
  const writeAll = (
    size: number,
    weight: number,
    [dx, dy, width]: number[],
    valueAt: (square: number) => number,
  ): void => {
    chooseFont(frame, size, theme.number, weight);
    forEachVisible(frame, overlay.board.width, (point, square) => {
      const [value, { x, y }] = [valueAt(square), centreOf(camera, point)];
      if (value !== Infinity)
        write(frame, formatCost(value).replaceAll(",", ""), { x: x + dx * scale, y: y + dy * scale }, width * scale);
    });
  };
  const size = Math.min(15, scale * 0.36);
  if (overlay.kind !== "recording") return writeAll(size, 500, [0, 0, 0.8], (square) => overlay.field.costs[square]);

  const { recording, step } = overlay;
  const { g, h } = recording;
  const read =
    (valueOf: (event: number) => number) =>
    (square: number): number => {
      const event = eventAt(recording, square, step);
      return event < 0 ? Infinity : valueOf(event);
    };
  const longest = Math.max(
    2.5,
    String(Math.floor(g[g.length - 1] + h[h.length - 1])).length + (recording.hasFractions ? 3 : 0),
  );
  // Without a heuristic, f is g.
  const hasParts = recording.algorithm === "A_STAR" && scale >= longest * SCALE_PER_CHARACTER;
  writeAll(
    size,
    hasParts ? 700 : 500,
    [0, hasParts ? -0.15 : 0, 0.8],
    read((event) => g[event] + h[event]),
  );
  if (!hasParts) return;
  writeAll(
    0.72 * size,
    500,
    [-0.21, 0.22, 0.37],
    read((event) => g[event]),
  );
  writeAll(
    0.72 * size,
    500,
    [0.21, 0.22, 0.37],
    read((event) => h[event]),
  );
}

/** Draws each move that is tried at this step. The shape of its head tells the result. */
function drawLevelMoves(frame: Frame, board: Board, { costs, parents }: Field, step: number, stepCost: number): void {
  const { context, camera, theme } = frame;
  const graph = graphOf(board);
  const moves: Record<MoveResult, [Point, Point][]> = { visited: [], offBoard: [], blocked: [], frontier: [] };
  forEachVisible(frame, board.width, (from, square) => {
    if (Math.round(costs[square] / stepCost) !== step - 1) return;
    const valid = listValidMoves(board, from, graph);
    const ordinary = offsetsAt(board, from).map(({ x, y }) => ({ x: from.x + x, y: from.y + y }));
    const linked = valid.filter((to) => !ordinary.some((end) => samePoint(wrapPoint(board, end), to)));
    for (const end of [...ordinary, ...linked]) {
      const to = wrapPoint(board, end);
      const there = graph.squareAt(to);
      let result: MoveResult = costs[there] !== Infinity && parents[there] === square ? "frontier" : "visited";
      if (!valid.some((point) => samePoint(point, to))) result = contains(board, to) ? "blocked" : "offBoard";
      moves[result].push([centreOf(camera, from), centreOf(camera, end)]);
    }
  });
  const width = Math.min(2, camera.scale / 16);
  for (const result of Object.keys(moves) as MoveResult[]) {
    context.beginPath();
    for (const [from, to] of moves[result]) addMove(frame, from, to, result);
    stroke(frame, { colour: theme.moves[result], width: result === "visited" ? width * 0.7 : width });
  }
}

function addMove(frame: Frame, from: Point, to: Point, result: MoveResult): void {
  const { scale } = frame.camera;
  const size = Math.min(5, scale * 0.11);
  // Heads stop short of the centre, so that those of several moves to one square stay apart.
  const tip = distance(from, to) - scale * (result === "frontier" ? 0.05 : 0.27);
  const at = (forwards: number, sideways = 0): Point => towards(from, to, tip + forwards * size, sideways * size);
  addLine(frame, from, at(result === "visited" ? -0.8 : 0));
  if (result === "visited") addCircle(frame, at(0), size * 0.8);
  if (result === "offBoard") addLine(frame, at(0, -1.3), at(0, 1.3));
  for (const side of [-1, 1]) {
    if (result === "frontier") addLine(frame, at(0), at(-1.4, side));
    if (result === "blocked") addLine(frame, at(-1, side), at(1, -side));
  }
}
