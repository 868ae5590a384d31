// Turns a draft into a valid board. One edit can make another part of the board invalid, as when a smaller size cuts
// off the target, and so can two edits that were made in different windows. Such parts are adjusted here.
import {
  type Board,
  contains,
  FIRST_TERRAIN,
  hasEnds,
  moveCost,
  squareAt,
  WALL,
  whyMovesDiffer,
} from "../../../core/board/board.js";
import { RULE_FIELDS } from "../../../core/board/rules.js";
import { isOneWay } from "../../../core/board/terrain.js";
import { countOf } from "../../../core/board/values.js";
import { badInput } from "../../../core/errors.js";
import { agentFits, growWalls, isLargeAgent } from "../../../core/graph/agent.js";
import { MoveGraph } from "../../../core/graph/move-graph.js";
import { defaultCorners, MOVE_DIRECTIONS, STANDARD_OFFSETS } from "../../../core/graph/movement.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { formatPoint, type Point, samePoint } from "../../../core/point.js";
import { searchTree } from "../../../core/search/reference.js";
import { changeBoard } from "../../../formats/define.js";
import { type Draft, OPEN_FLOOR } from "./draft.js";
import { describeSideEffects } from "./side-effects.js";
import { formatCost } from "./words.js";

type Choice = (point: Point) => boolean;

export interface Finished {
  readonly board: Board;
  /** A sentence for each adjustment. */
  readonly notes: readonly string[];
}

/** Throws a PathboardError if the draft's rules cannot be used together. */
export function finishDraft(draft: Draft): Finished {
  const { movement, corners, offsets, maxSteps } = draft.board;
  // After a merge, the draft may have the corner rule and the moves of another movement.
  draft.set({
    corners: defaultCorners(movement) && (corners ?? defaultCorners(movement)),
    offsets: movement === "CUSTOM" ? offsets : STANDARD_OFFSETS[movement],
  });
  const notes = [removeCutOffLinks(draft), placeEnds(draft)];
  let board = { ...checkWithoutStepLimit(draft), maxSteps };
  if (board.maxSteps !== null && whyMovesDiffer(board) !== null) {
    const sameReach = Math.round(board.maxSteps * (moveCost(draft.original) ?? 1) * 100) / 100;
    const maxCost = Math.min(sameReach, board.maxCost ?? Infinity);
    notes.push(
      maxCost === board.maxCost
        ? `Moves now differ in cost, so the step limit is removed. The cost limit is still ${formatCost(maxCost)}.`
        : `Moves now differ in cost, so the step limit is a cost limit of ${formatCost(maxCost)}.`,
    );
    board = { ...board, maxSteps: null, maxCost };
  }
  return { board, notes: [...notes.filter((note) => note !== null), ...describeSideEffects(draft.original, board)] };
}

/** Runs the service's own checks. */
function checkWithoutStepLimit({ board, squareLimit }: Draft): Board {
  const { name, movement, offsets, legend, squares } = board;
  // A movement without directions refuses a one-way symbol even if no square uses it.
  const oneWays = MOVE_DIRECTIONS[movement].length === 0 ? legend.filter(isOneWay) : [];
  if (oneWays.some((terrain) => squares?.includes(FIRST_TERRAIN + legend.indexOf(terrain)))) {
    throw badInput(
      "jumps have no direction, so they cannot be used with one-way squares or thin walls; erase those first",
    );
  }
  const change = {
    ...Object.fromEntries(RULE_FIELDS.map((field) => [field, board[field]])),
    name,
    corners: null,
    offsets: movement === "CUSTOM" ? offsets : null,
    legend: oneWays.map(({ symbol, keep }) => ({ symbol, cost: 1, keep })),
    maxSteps: null,
  };
  return changeBoard(board, change, { ...DEFAULT_BOARD_LIMITS, squares: squareLimit, listEntries: Infinity });
}

function removeCutOffLinks(draft: Draft): string | null {
  const { board } = draft;
  const links = board.links.filter(({ from, to }) => contains(board, from) && contains(board, to));
  if (links.length === board.links.length) return null;
  draft.set({ links });
  return `Removed ${countOf(board.links.length - links.length, "link")} that no longer fitted on the board.`;
}

/** Opens a wall under an end, and moves an end that is off the board or where the agent does not fit. */
function placeEnds(draft: Draft): string | null {
  if (!hasEnds(draft.board)) return null;
  const ends = [draft.board.start, ...draft.board.targets];
  for (const end of ends) {
    if (contains(draft.board, end) && squareAt(draft.board, end) === WALL) draft.paint(end, OPEN_FLOOR);
  }
  const { board } = draft;
  const isPlaced = (end: Point): boolean => contains(board, end) && agentFits(board, end);
  if (ends.every(isPlaced)) return null;

  if (isLargeAgent(board)) checkSquareCount(board.width, board.height, draft.squareLimit);
  const taken = new Set(ends.filter(isPlaced).map(formatPoint));
  const grown = { ...board, squares: growWalls(board) };
  const isSpare = (point: Point): boolean => !taken.has(formatPoint(point));
  const isFree = (point: Point): boolean => squareAt(grown, point) !== WALL && isSpare(point);
  const place = (end: Point, ...choices: Choice[]): Point | null => {
    if (isPlaced(end)) return end;
    const found = choices.reduce<Point | null>((point, accepts) => point ?? findNearest(board, end, accepts), null);
    if (found !== null) taken.add(formatPoint(found));
    if (found !== null && squareAt(board, found) === WALL) draft.paint(found, OPEN_FLOOR);
    return found;
  };
  // Without a large agent, a wall can be opened when no other square is left.
  const lastChoices = grown.squares === board.squares ? [isFree, isSpare] : [isFree];

  const reachesTarget = isPlaced(board.start) ? isFree : findReachable(draft, board.targets.filter(isPlaced), true);
  const start = place(board.start, (point) => reachesTarget(point) && isFree(point), ...lastChoices);
  if (start === null) throw noRoom(board);
  const isReachable = board.targets.every(isPlaced) ? isFree : findReachable(draft, [start]);
  const targets = board.targets
    .map((target) => place(target, (point) => isReachable(point) && isFree(point), ...lastChoices))
    .filter((target) => target !== null);
  if (targets.length === 0) throw noRoom(board);
  draft.set({ start, targets });

  const lost = board.targets.length - targets.length;
  const moved = board.targets.filter((target) => !isPlaced(target)).length - lost;
  const parts = [
    !samePoint(start, board.start) && `The start moved to ${formatPoint(start)}.`,
    moved > 0 && `${countOf(moved, "target")} moved to the nearest free square.`,
    lost > 0 && `There was no room for ${countOf(lost, "target")}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

function noRoom({ width, height, agentSize, agentRadius }: Board): Error {
  const agent = agentSize === null && agentRadius === null ? "" : " with an agent of this size";
  return badInput(`the ${width}×${height} board has no room for both a start and a target${agent}`);
}

/** Tells which squares can be reached from `starts`, or with `backwards` can reach them, whatever the board's limits. */
export function findReachable({ board, squareLimit }: Draft, starts: readonly Point[], backwards = false): Choice {
  if (starts.length === 0 || board.width * board.height > squareLimit) return () => true;
  // Costs do not matter here, and without them the search is breadth-first.
  const links = board.links.map((link) => ({ ...link, cost: 1 }));
  const graph = new MoveGraph({ ...board, links, squareCost: 1, turnCost: null });
  const tree = searchTree(graph, { starts, targets: [], heading: null, maxSteps: null, maxCost: null, backwards });
  return (point) => tree.has(graph.squareAt(point));
}

/** Looks in ever larger rings round the square of the board that is nearest to `point`. */
export function findNearest(board: Board, point: Point, accepts: Choice): Point | null {
  const { width, height } = board;
  const [middleX, middleY] = [Math.min(point.x, width - 1), Math.min(point.y, height - 1)];
  const distanceTo = ({ x, y }: Point): number => Math.hypot(x - middleX, y - middleY);
  for (let radius = 0; radius < Math.max(width, height); radius++) {
    let nearest: Point | null = null;
    for (let y = Math.max(0, middleY - radius); y <= Math.min(height - 1, middleY + radius); y++) {
      const stride = Math.abs(y - middleY) === radius ? 1 : 2 * radius;
      for (let x = middleX - radius; x <= middleX + radius; x += stride) {
        if (!contains(board, { x, y }) || !accepts({ x, y })) continue;
        if (nearest === null || distanceTo({ x, y }) < distanceTo(nearest)) nearest = { x, y };
      }
    }
    if (nearest !== null) return nearest;
  }
  return null;
}
