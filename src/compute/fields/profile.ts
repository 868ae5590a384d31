// What the argument `profile` does to a field's cost. The profile itself is checked later, in the thread.
import type { BoardVersion } from "../../core/board/packed.js";
import type { NewProfile } from "../../core/board/profile.js";
import { countStates } from "../../core/effort.js";
import { formatCount, limitExceeded } from "../../core/limits.js";
import { checkLists, type FieldRequest } from "./field.js";

/** Stands for the squares that an open board gets when a profile gives 0 another meaning. */
const SOME_SQUARES = new Uint8Array(0);

/** A board that takes as much work as this one does under the profile. It serves only to estimate that. */
export function underProfile(stored: BoardVersion, profile: NewProfile): BoardVersion {
  const { agentSize = stored.agentSize, agentRadius = stored.agentRadius, turnCost = stored.turnCost } = profile;
  const movement = profile.movement ?? stored.movement;
  const customOffsets = movement === "CUSTOM" ? (profile.offsets ?? stored.customOffsets) : null;
  const squares = stored.squares ?? (profile.legend?.length ? SOME_SQUARES : null);
  return { ...stored, movement, customOffsets, agentSize, agentRadius, turnCost, squares };
}

/**
 * Refuses a profile that is past a limit, and returns the effort of checking it. A search is charged only when it has
 * ended, so a turn cost may not make more states than a stored board could have.
 */
export function checkProfileSize(request: FieldRequest, { legend, offsets }: NewProfile, mostStates: number): number {
  const states = request.stored.turnCost ? countStates(request.stored) : 0;
  if (states > mostStates) {
    const found = `under the profile and a turn cost, the board has ${formatCount(states)} pairs of a square and a heading`;
    throw limitExceeded(found, mostStates, "MAX_REQUEST_SQUARES", undefined, "profile");
  }
  return checkLists(request, { "profile.legend": legend, "profile.offsets": offsets });
}

/** A profile's legend is applied to a copy of the squares. */
export function countSquaresToRecode({ width, height }: BoardVersion, profile: NewProfile | undefined): number {
  return profile?.legend?.length ? width * height : 0;
}
