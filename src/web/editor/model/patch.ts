// A patch records what one edit changed, with the values before and after. It holds meanings and not symbols, and lists
// are merged entry by entry, so it can be applied to a board that another window has changed since. Saving, undo and
// keeping edits over a reload all use patches.
import {
  type Board,
  contains,
  FIRST_TERRAIN,
  type Link,
  OPEN,
  type Size,
  squareAt,
} from "../../../core/board/board.js";
import { RULE_FIELDS } from "../../../core/board/rules.js";
import type { Movement } from "../../../core/graph/movement.js";
import { formatPoint, type Point } from "../../../core/point.js";
import { type Draft, kindsOf, meaningOf, OPEN_FLOOR, type SquareKind } from "./draft.js";

export type PatchProperties = Partial<Pick<Board, (typeof PROPERTIES)[number]>>;

interface PatchSide {
  /** Only those that changed. */
  readonly properties: PatchProperties;
  /** For each changed square, its index in `kinds`. A square off the board counts as open. */
  readonly codes: Uint8Array;
  readonly kinds: readonly SquareKind[];
}

/** Patches are stored in the browser, so a later release must still read this form. */
export interface Patch {
  /** The x and y of each changed square. */
  readonly points: Int32Array;
  readonly before: PatchSide;
  readonly after: PatchSide;
  /** An undo changes only what still has its `before` value, so it leaves the later work of others alone. */
  readonly isUndo: boolean;
  /** The movement under which the squares were drawn. The patches of release 0.2 lack it. */
  readonly movement?: Movement;
}

const PROPERTIES = ["name", "width", "height", "start", "targets", ...RULE_FIELDS] as const;

export const same = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Null if the boards are the same. */
export function diffBoards(before: Board, after: Board, isUndo = false): Patch | null {
  const fields = PROPERTIES.filter((field) => !same(before[field], after[field]));
  const points = diffSquares(before, after);
  if (fields.length === 0 && points.length === 0 && same(before.legend, after.legend)) return null;
  const sideOf = (board: Board): PatchSide => {
    const codes = new Uint8Array(points.length / 2);
    for (let index = 0; index < codes.length; index++) {
      const point = { x: points[2 * index], y: points[2 * index + 1] };
      codes[index] = contains(board, point) ? squareAt(board, point) : OPEN;
    }
    return {
      properties: Object.fromEntries(fields.map((field) => [field, board[field]])),
      codes,
      kinds: kindsOf(board),
    };
  };
  return { points, before: sideOf(before), after: sideOf(after), isUndo, movement: after.movement };
}

function diffSquares(before: Board, after: Board): Int32Array {
  const nameOf = (kind: SquareKind): string => meaningOf(kind) + (kind === "wall" ? "" : (kind.symbol ?? ""));
  const afterNames = kindsOf(after).map(nameOf);
  const codeAfter = Int16Array.from(kindsOf(before), (kind) => afterNames.indexOf(nameOf(kind)));
  if (before.squares === after.squares && codeAfter.every((code, old) => code === old)) return new Int32Array();

  const noSquares = new Uint8Array();
  const rowOf = ({ squares, width }: Board, y: number): Uint8Array =>
    squares?.subarray(y * width, (y + 1) * width) ?? noSquares;
  const points: number[] = [];
  for (let y = 0; y < Math.max(before.height, after.height); y++) {
    const [old, row] = [rowOf(before, y), rowOf(after, y)];
    const shared = Math.min(old.length, row.length);
    for (let x = 0; x < shared; x++) if (codeAfter[old[x]] !== row[x]) points.push(x, y);
    const longer = old.length > shared ? old : row;
    for (let x = shared; x < longer.length; x++) if (longer[x] !== OPEN) points.push(x, y);
  }
  return Int32Array.from(points);
}

export function invertPatch({ points, before, after }: Patch): Patch {
  return { points, before: after, after: before, isUndo: true };
}

/** Unless it is an undo, it overwrites whatever the draft has in the same squares and settings. */
export function applyPatch(draft: Draft, patch: Patch): void {
  const { before, after, isUndo } = patch;
  const { width, height, targets, links, ...others } = after.properties;
  const applies = (field: keyof PatchProperties): boolean =>
    !isUndo || same(draft.board[field], before.properties[field]);
  const size = {
    width: width !== undefined && applies("width") ? width : draft.board.width,
    height: height !== undefined && applies("height") ? height : draft.board.height,
  };

  draft.set(Object.fromEntries(Object.entries(others).filter(([field]) => applies(field as keyof PatchProperties))));
  if (targets) {
    const merged = mergeLists(draft.board.targets, before.properties.targets ?? [], targets, isUndo, formatPoint);
    if (merged.length > 0) draft.set({ targets: merged });
  }
  if (links) {
    const merged = mergeLists(draft.board.links, before.properties.links ?? [], links, isUndo, JSON.stringify);
    draft.set({ links: withoutRepeatedMoves(merged) });
  }
  if (isUndo) {
    // The squares go back first, so that what is left in the part to be cut off is the work of others.
    draft.resize({ width: Math.max(size.width, draft.board.width), height: Math.max(size.height, draft.board.height) });
    applySquares(draft, patch);
    if (!cutsOffAnything(draft.board, size)) draft.resize(size);
  } else {
    draft.resize(size);
    applySquares(draft, patch);
  }
  draft.changeLegend(before.kinds, after.kinds);
}

function applySquares(draft: Draft, { points, before, after, isUndo }: Patch): void {
  const pointAt = (index: number): Point => ({ x: points[2 * index], y: points[2 * index + 1] });
  const [meaningsNow, meaningsBefore] = [kindsOf(draft.board), before.kinds].map((kinds) => kinds.map(meaningOf));
  const indexes: number[] = [];
  for (let index = 0; index < after.codes.length; index++) {
    const point = pointAt(index);
    if (!contains(draft.board, point)) continue;
    const code = squareAt(draft.board, point);
    if (isUndo && meaningsNow[code] !== meaningsBefore[before.codes[index]]) continue;
    indexes.push(index);
    // The old terrain goes first, because a full legend may need its place for the new one.
    if (code >= FIRST_TERRAIN) draft.paint(point, OPEN_FLOOR);
  }
  for (const index of indexes) draft.paint(pointAt(index), after.kinds[after.codes[index]]);
}

/** A three-way merge. An entry that was added as another was removed takes its place, as a moved target does. */
function mergeLists<Entry>(
  current: readonly Entry[],
  before: readonly Entry[],
  after: readonly Entry[],
  isUndo: boolean,
  keyOf: (entry: Entry) => string,
): readonly Entry[] {
  if (same(current, before)) return after;
  const without = (list: readonly Entry[], other: readonly Entry[]): Entry[] => {
    const keys = new Set(other.map((entry) => keyOf(entry)));
    return list.filter((entry) => !keys.has(keyOf(entry)));
  };
  const [removed, added] = [without(before, after), without(after, before)];
  const replacements = new Map(removed.map((entry, index) => [keyOf(entry), added.slice(index, index + 1)]));
  const merged = [
    ...current.flatMap((entry) => replacements.get(keyOf(entry)) ?? [entry]),
    // If another window has moved the same entry, an edit keeps both versions, and an undo keeps theirs.
    ...added.slice(isUndo ? removed.length : 0),
  ];
  return [...new Map(merged.map((entry) => [keyOf(entry), entry])).values()];
}

/** Two links may not make the same move. The later one is kept. */
export function withoutRepeatedMoves(links: readonly Link[]): Link[] {
  const seen = new Set<string>();
  const isKept = ({ from, to, oneWay }: Link): boolean => {
    const moves = [formatPoint(from) + formatPoint(to), ...(oneWay ? [] : [formatPoint(to) + formatPoint(from)])];
    if (moves.some((move) => seen.has(move))) return false;
    for (const move of moves) seen.add(move);
    return true;
  };
  return links.toReversed().filter(isKept).reverse();
}

function cutsOffAnything(board: Board, size: Size): boolean {
  const { width, height, squares, start, targets, links } = board;
  if (size.width >= width && size.height >= height) return false;
  const points = [start, ...targets, ...links.flatMap(({ from, to }) => [from, to])];
  const isCutOff = (square: number): boolean => square % width >= size.width || square >= size.height * width;
  return (
    points.some((point) => !contains(size, point)) ||
    squares?.some((code, square) => code !== OPEN && isCutOff(square)) === true
  );
}
