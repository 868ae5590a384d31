// What the Distance, Flow and Search views show on each square: numbers, arrows and moves.
import { type Board, contains } from "../../../core/board/board.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { wrapsX, wrapsY } from "../../../core/graph/movement.js";
import { type Point, samePoint } from "../../../core/point.js";
import { listValidMoves } from "../../../core/queries/index.js";
import { forEachVisible, VISIBLE_FROM } from "../../../formats/marks/frame.js";
import {
  along,
  arrowhead,
  disc,
  type Label,
  line,
  type Mark,
  outline,
  type Shape,
  towards,
} from "../../../formats/marks/shapes.js";
import { type Field, graphOf } from "../answers/field.js";
import { eventAt, pointOfEvent } from "../answers/recording.js";
import { type Floor, kindAt } from "../model/draft.js";
import { formatCost } from "../model/words.js";
import type { StepCounts } from "../service/answers.js";
import { numberSize } from "./board-marks.js";
import type { CanvasFrame } from "./paint.js";
import type { Overlay } from "./scene.js";

type MoveResult = keyof StepCounts;

/** The scale that each character of g or h needs, if they are to be written under f. */
const SCALE_PER_CHARACTER = 13;

/** The marks that go under the path. */
export function markOverlay(shown: CanvasFrame, overlay: Overlay): Mark[] {
  const frame = { ...shown, board: overlay.board };
  const { board, colours, scale, pixelOf } = frame;
  if (overlay.kind === "recording") {
    const { recording, step } = overlay;
    if (step === 0) return [];
    const expanded = pointOfEvent(board, recording, recording.expansions[step]);
    return [{ shapes: [outline(frame, expanded, Math.max(6, scale - 2))], stroke: colours.path, width: 2.5 }];
  }
  if (scale < VISIBLE_FROM.arrows || overlay.kind === "distance") return [];
  if (overlay.kind === "levels") return markLevelMoves(frame, overlay.field, overlay.step, overlay.stepCost);
  const { costs, parents } = overlay.field;
  const graph = graphOf(board);
  const shapes: Shape[] = [];
  forEachVisible(frame, (point, square) => {
    if (costs[square] === Infinity) return;
    const centre = pixelOf(point);
    if (overlay.kind === "reach") {
      // A dot would change how the cost in the middle of terrain reads.
      if ((kindAt(board, point) as Floor).cost === 1) shapes.push(disc(centre, 0.6));
    } else if (parents[square] >= 0) {
      const half = towards(centre, pixelOf(aimAt(board, point, graph.pointOf(parents[square]))), 0.24 * scale);
      const tip = along(centre, half, 1);
      shapes.push(line(along(centre, half, -1), tip), arrowhead(tip, half, 0.67));
    }
  });
  return [{ shapes, stroke: colours.number, width: 1.2 }];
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

export function markNumbers(frame: CanvasFrame, overlay: Overlay): Label[] {
  const { colours, scale, pixelOf } = frame;
  /** `place` is the shift from the middle and the room for the text, in squares. */
  const write = (valueAt: (square: number) => number, place = [0, 0, 0.8], share = 1, isBold = false): Label[] => {
    const [dx, dy, maxWidth] = place.map((length) => length * scale);
    const [size, colour] = [share * numberSize(scale), colours.number];
    const labels: Label[] = [];
    forEachVisible({ ...frame, board: overlay.board }, (point, square) => {
      const [value, { x, y }] = [valueAt(square), pixelOf(point)];
      if (value === Infinity) return;
      const text = formatCost(value).replaceAll(",", "");
      labels.push({ text, centre: { x: x + dx, y: y + dy }, size, colour, isBold, maxWidth });
    });
    return labels;
  };
  if (overlay.kind !== "recording") return write((square) => overlay.field.costs[square]);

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
  const [readF, readG, readH] = [read((at) => g[at] + h[at]), read((at) => g[at]), read((at) => h[at])];
  // Without a heuristic, f is g.
  if (recording.algorithm !== "A_STAR" || scale < longest * SCALE_PER_CHARACTER) return write(readF);
  return [
    ...write(readF, [0, -0.15, 0.8], 1, true),
    ...write(readG, [-0.21, 0.22, 0.37], 0.72),
    ...write(readH, [0.21, 0.22, 0.37], 0.72),
  ];
}

/** Each move that is tried at this step. The shape of its head tells the result. */
function markLevelMoves(frame: CanvasFrame, { costs, parents }: Field, step: number, stepCost: number): Mark[] {
  const { board, colours, scale, pixelOf } = frame;
  const graph = graphOf(board);
  const moves: Record<MoveResult, Shape[]> = { visited: [], offBoard: [], blocked: [], frontier: [] };
  forEachVisible(frame, (from, square) => {
    if (Math.round(costs[square] / stepCost) !== step - 1) return;
    const valid = listValidMoves(board, from, graph);
    const ordinary = offsetsAt(board, from).map(({ x, y }) => ({ x: from.x + x, y: from.y + y }));
    const linked = valid.filter((to) => !ordinary.some((end) => samePoint(wrapPoint(board, end), to)));
    for (const end of [...ordinary, ...linked]) {
      const to = wrapPoint(board, end);
      const there = graph.squareAt(to);
      let result: MoveResult = costs[there] !== Infinity && parents[there] === square ? "frontier" : "visited";
      if (!valid.some((point) => samePoint(point, to))) result = contains(board, to) ? "blocked" : "offBoard";
      moves[result].push(...shapeMove(pixelOf(from), pixelOf(end), result, scale));
    }
  });
  const width = Math.min(2, scale / 16);
  return (Object.keys(moves) as MoveResult[]).map((result) => ({
    shapes: moves[result],
    stroke: colours.moves[result],
    width: result === "visited" ? width * 0.7 : width,
  }));
}

function shapeMove(from: Point, to: Point, result: MoveResult, scale: number): Shape[] {
  const size = Math.min(5, scale * 0.11);
  const vector = towards(from, to, size);
  // Heads stop short of the centre, so that those of several moves to one square stay apart.
  const tip = along(to, towards(to, from, scale), result === "frontier" ? 0.05 : 0.27);
  const at = (forwards: number, sideways = 0): Point => along(tip, vector, forwards, sideways);
  if (result === "visited") return [line(from, at(-0.8)), disc(tip, size * 0.8)];
  if (result === "offBoard") return [line(from, tip), line(at(0, -1.3), at(0, 1.3))];
  if (result === "frontier") return [line(from, tip), arrowhead(tip, vector, 1.4)];
  return [line(from, tip), line(at(-1, -1), at(1, 1)), line(at(-1, 1), at(1, -1))];
}
