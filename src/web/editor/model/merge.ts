// Applies unsaved patches to a stored board that may have changed since they were made, and says what that did to them.
import { type Board, contains } from "../../../core/board/board.js";
import { PathboardError } from "../../../core/errors.js";
import { formatPoint, type Point } from "../../../core/point.js";
import { isActive } from "../../../formats/links.js";
import { Draft, endAt } from "./draft.js";
import { type Finished, finishDraft } from "./finish.js";
import { describeIntents, type Intent } from "./intents.js";
import { MOVEMENT_NAMES } from "./names.js";
import { applyPatch, type Patch, same } from "./patch.js";
import { describeError } from "./words.js";

export interface Merged {
  readonly board: Board;
  /** The patches that break a rule of the stored board. */
  readonly refused: readonly Patch[];
  /** Sentences that name everything that was dropped or altered. */
  readonly losses: readonly string[];
}

/** Throws a PathboardError if the result is not a valid board. */
export function replay(board: Board, patches: readonly Patch[]): Finished {
  const draft = new Draft(board);
  for (const patch of patches) applyPatch(draft, patch);
  const before = adjustableParts(draft.board);
  const { board: finished, notes } = finishDraft(draft);
  // Where nothing was adjusted, the notes only repeat what was said when each edit was made.
  return { board: finished, notes: same(before, adjustableParts(finished)) ? [] : notes };
}

function adjustableParts({ start, targets, links, maxSteps }: Board): unknown {
  return [start, targets, links.length, maxSteps];
}

export function merge(stored: Board, patches: readonly Patch[]): Merged {
  let board = stored;
  const notes = new Set<string>();
  const tryToApply = (some: readonly Patch[]): string | null => {
    try {
      const finished = replay(board, some);
      board = finished.board;
      for (const note of finished.notes) notes.add(note);
      return null;
    } catch (error) {
      if (error instanceof PathboardError) return describeError(error);
      throw error;
    }
  };

  const refusals = new Map<string, Patch[]>();
  if (patches.length > 0 && tryToApply(patches) !== null) {
    for (const patch of patches) {
      const reason = tryToApply([patch]);
      if (reason !== null) refusals.set(reason, [...(refusals.get(reason) ?? []), patch]);
    }
  }
  const refused = [...refusals.values()].flat();
  const applied = patches.filter((patch) => !refused.includes(patch));
  const losses = [
    ...describeIntents(applied, (intent) => whatBecameOf(intent, stored, board)),
    ...describeNewMovement(applied, board),
    ...describeMovedTargets(applied, stored),
    ...notes,
    ...[...refusals].flatMap(([reason, some]) => describeIntents(some, () => `${reason}. Left out`)),
  ];
  return { board, refused, losses };
}

function whatBecameOf(intent: Intent, stored: Board, merged: Board): string | null {
  const { noun, points } = intent;
  const [from, to] = points;
  const isBlockedIn = (board: Board): boolean =>
    contains(board, from) && contains(board, to) && !isActive(board, { from, to });
  if (noun === "link" && isBlockedIn(stored) && isBlockedIn(merged)) return "Inactive, because an end is blocked";
  if (intent.isIn(merged)) return null;
  if (points.some((point) => !contains(merged, point)))
    return `Outside the board, which is now ${merged.width}×${merged.height}`;
  if (noun === "wall" && endAt(merged, from) !== null) return "Left out, because the start or a target is there";
  return "Not as you left it";
}

/** Exits and entries are directions, which mean something else under another movement. */
function describeNewMovement(patches: readonly Patch[], { movement }: Board): string[] {
  if (patches.some(({ after }) => after.properties.movement)) return [];
  const earlier = patches.filter((patch) => (patch.movement ?? movement) !== movement);
  const heading = `Drawn before the movement became ${MOVEMENT_NAMES[movement]}`;
  return describeIntents(earlier, ({ noun }) => (noun === "one-way square" ? heading : null));
}

/** A target that this window moved or removed stays wherever another window has moved it. */
function describeMovedTargets(patches: readonly Patch[], stored: Board): string[] {
  const lists = patches.filter(({ after }) => after.properties.targets);
  const [before = [], after = []] = [lists.at(0)?.before.properties.targets, lists.at(-1)?.after.properties.targets];
  const without = (list: readonly Point[], others: readonly Point[]): Point[] => {
    const keys = new Set(others.map(formatPoint));
    return list.filter((point) => !keys.has(formatPoint(point)));
  };
  const from = without(before, [...after, ...stored.targets]).at(0);
  const to = without(stored.targets, [...before, ...after]).at(0);
  if (from === undefined || to === undefined) return [];
  return [
    `Another window also changed the target at ${formatPoint(from)}, and its target at ${formatPoint(to)} stays.`,
  ];
}
