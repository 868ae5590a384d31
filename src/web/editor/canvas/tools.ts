// Turns a drag, by pointer or by keyboard, into edits.
import { type Board, contains, hasEnds, squareAt, WALL } from "../../../core/board/board.js";
import { badInput } from "../../../core/errors.js";
import { isLargeAgent } from "../../../core/graph/agent.js";
import { offsetsAt } from "../../../core/graph/geometry.js";
import { type Direction, hexLayout, MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import { type Point, samePoint } from "../../../core/point.js";
import { positionOf } from "../../../formats/marks/frame.js";
import { subtract } from "../../../formats/marks/shapes.js";
import { dragAgent, pressToRemove } from "../agents/tools.js";
import { type Draft, endAt, type EndKind } from "../model/draft.js";
import {
  addLink,
  erase,
  hasThinWall,
  isFloor,
  moveStart,
  moveTarget,
  paintFloor,
  paintWalls,
  setThinWall,
  toggleTarget,
} from "../model/edits.js";
import { beginStroke, edit } from "../model/history.js";
import { chosenDirections, notify, showsEnds, type Tool, useEditor } from "../model/state.js";
import { between, distance, squareAtPosition } from "./camera.js";

/** One use of a tool, from pressing to letting go. It takes positions, as in camera.ts. */
export interface Drag {
  moveTo(position: Point): void;
  finish?(): void;
}

/** How near the middle of a side a click, and a drag, must come to put a thin wall there. */
const CLICK_REACH = 0.42;
const DRAG_REACH = 0.24;
const NO_SIDE_CHOSEN =
  "A thin wall lies between two squares. Click the line between them, or hold Space and press an arrow to cross it.";

/** The start or target at a position. A large agent is found by any part of its body. */
export function endAtPosition(board: Board, position: Point): Point | null {
  const { movement, agentSize, agentRadius } = board;
  const square = squareAtPosition(movement, position);
  if (endAt(board, square) !== null) return square;
  if (!hasEnds(board) || !isLargeAgent(board)) return null;
  const covers = (end: Point): boolean => {
    const { x, y } = subtract(square, end);
    if (agentRadius === null) return Math.min(x, y) >= 0 && Math.max(x, y) < (agentSize ?? 1);
    // The disc that is drawn also reaches into squares that the agent does not cover.
    return Math.min(Math.hypot(x, y), distance(position, positionOf(movement, end))) <= agentRadius;
  };
  return [board.start, ...board.targets].find(covers) ?? null;
}

/** `held` is the start or target under the pointer, and `brush` the side of the brush in squares. Null means to pan. */
export function beginDrag(board: Board, position: Point, held: Point | null, brush: number): Drag | null {
  const { tool, terrainCost } = useEditor.getState();
  const from = squareAtPosition(board.movement, position);
  // These tools are useful on the start and the targets too, so they do not move them.
  const movesEnds = tool !== "oneWay" && tool !== "thinWall" && tool !== "link" && showsEnds(useEditor.getState());
  if (held !== null && movesEnds) return dragEnd(board, from, held, endAt(board, held), tool);
  if (tool === "pan" || !contains(board, from)) return null;
  const paint = (change: (draft: Draft, points: Point[]) => void): Drag => dragBrush(board, position, brush, change);
  switch (tool) {
    case "wall":
      return paint(brush === 1 && squareAt(board, from) === WALL ? eraseWalls : paintWalls);
    case "erase":
      return paint(erase);
    case "terrain":
      return paint((draft, points) => paintFloor(draft, points, { cost: terrainCost }));
    case "oneWay":
      return paint(paintOneWay);
    case "thinWall":
      return dragThinWall(board, position);
    case "link":
      return dragLink(board, from);
    case "agent":
      return dragAgent(board, from);
    case "removeAgent":
      return pressToRemove(board, from);
    case "start":
    case "target":
      return dragNewEnd(board, from, tool);
  }
}

function eraseWalls(draft: Draft, points: Point[]): void {
  erase(
    draft,
    points.filter((point) => !isFloor(draft.board, point)),
  );
}

function paintOneWay(draft: Draft, points: Point[]): void {
  const all = MOVE_DIRECTIONS[draft.board.movement];
  if (all.length === 0) throw badInput("jumps have no direction, so one-way squares need another movement");
  const { exits, entries } = chosenDirections(useEditor.getState(), draft.board.movement);
  const restriction = (chosen: Direction[]): Direction[] | undefined =>
    chosen.length === all.length ? undefined : chosen;
  paintFloor(
    draft,
    points.filter((point) => isFloor(draft.board, point)),
    { exits: restriction(exits), entries: restriction(entries) },
  );
}

/** `clickTool` is the tool that acts if the press ends without a move. */
function dragEnd(
  board: Board,
  pressed: Point,
  end: Point,
  kind: EndKind | null,
  clickTool: Tool | null,
  stroke = beginStroke(),
): Drag {
  // The part of a large agent that was pressed stays under the pointer.
  const grip = subtract(pressed, isLargeAgent(board) ? end : pressed);
  let [at, hasMoved] = [end, false];
  return {
    moveTo(position) {
      const square = squareAtPosition(board.movement, position);
      hasMoved ||= !samePoint(square, pressed);
      const to = subtract(square, grip);
      if (hasMoved) stroke.add((draft) => (kind === "start" ? moveStart(draft, to) : (at = moveTarget(draft, at, to))));
    },
    finish() {
      if (hasMoved) return;
      if (clickTool === "start" && isLargeAgent(board)) stroke.add((draft) => moveStart(draft, pressed));
      if (clickTool === "target") stroke.add((draft) => toggleTarget(draft, kind === "target" ? at : pressed));
    },
  };
}

function dragNewEnd(board: Board, from: Point, kind: "start" | "target"): Drag {
  const stroke = beginStroke();
  stroke.add((draft) => (kind === "start" ? moveStart(draft, from) : toggleTarget(draft, from)));
  return dragEnd(board, from, from, kind, null, stroke);
}

function dragBrush(board: Board, from: Point, brush: number, change: (draft: Draft, points: Point[]) => void): Drag {
  const stroke = beginStroke();
  const toSquare = (position: Point): Point => squareAtPosition(board.movement, position);
  let last = from;
  const moveTo = (position: Point): void => {
    const line =
      hexLayout(board.movement) === null
        ? lineBetween(toSquare(last), toSquare(position))
        : sample(last, position).map(toSquare);
    stroke.add((draft) => change(draft, widen(line, brush)));
    last = position;
  };
  moveTo(from);
  return { moveTo };
}

/** A drag along a grid line, or across it, closes each side whose middle it passes. One that begins on a thin wall erases. */
function dragThinWall(board: Board, from: Point): Drag {
  const stroke = beginStroke();
  let [last, isClosed]: [Point, boolean?] = [from];
  const setSides = (positions: Point[], reach: number): void =>
    stroke.add((draft) => {
      for (const [a, b] of positions.flatMap((position) => sideNear(board, position, reach))) {
        isClosed ??= !hasThinWall(draft.board, a, b);
        setThinWall(draft, a, b, isClosed);
      }
    });
  return {
    moveTo(position) {
      setSides(sample(last, position), DRAG_REACH);
      last = position;
    },
    finish() {
      if (isClosed !== undefined) return;
      const side = sideNear(board, from, CLICK_REACH).at(0);
      if (side === undefined) notify(NO_SIDE_CHOSEN);
      else if (side.every((square) => isFloor(board, square))) setSides([from], CLICK_REACH);
      else notify("A thin wall needs an open square on each side.");
    },
  };
}

/** The two squares of the nearest side, if its middle is within reach. */
function sideNear(board: Board, position: Point, reach: number): [Point, Point][] {
  const square = squareAtPosition(board.movement, position);
  const centre = positionOf(board.movement, square);
  const gapTo = (other: Point): number => distance(between(centre, positionOf(board.movement, other), 0.5), position);
  const neighbours = offsetsAt(board, square).map(({ x, y }) => ({ x: square.x + x, y: square.y + y }));
  const nearest = neighbours.reduce((best, other) => (gapTo(other) < gapTo(best) ? other : best));
  // Where the movement allows no thin wall, any side will do, so that the edit can say why.
  const isRefused = MOVE_DIRECTIONS[board.movement].length === 0 || board.corners !== null;
  return gapTo(nearest) <= reach || isRefused ? [[square, nearest]] : [];
}

/** A link is one drag, or a click on each of its ends. A second click on the first end cancels it. */
function dragLink(board: Board, pressed: Point): Drag {
  const earlier = useEditor.getState().linkStart;
  const from = earlier ?? (isFloor(board, pressed) ? pressed : null);
  if (from === null) notify("A link cannot begin on a wall.");
  useEditor.setState({ linkStart: from });
  let to = pressed;
  return {
    moveTo: (position) => (to = squareAtPosition(board.movement, position)),
    finish() {
      if (from === null || (earlier === null && samePoint(from, to))) return;
      const { linkCost: cost, isLinkOneWay: oneWay } = useEditor.getState();
      useEditor.setState({ linkStart: null });
      edit((draft) => addLink(draft, { from, to, cost, oneWay }));
    },
  };
}

/** Positions along a line, close enough together to miss no hex and no side. */
function sample(from: Point, to: Point): Point[] {
  const count = Math.max(1, Math.ceil(distance(from, to) * 8));
  return Array.from({ length: count + 1 }, (_, index) => between(from, to, index / count));
}

/** Its squares touch by their sides, so that no diagonal move can pass through a wall drawn with it. */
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

/** The squares that the brush covers along a line. */
function widen(line: readonly Point[], brush: number): Point[] {
  const span = Array.from({ length: brush }, (_, index) => index - Math.floor(brush / 2));
  const distinct = line.filter((point, index) => index === 0 || !samePoint(point, line[index - 1]));
  return distinct.flatMap(({ x, y }) => span.flatMap((dx) => span.map((dy) => ({ x: x + dx, y: y + dy }))));
}
