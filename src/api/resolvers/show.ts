import { spend } from "../../compute/budget.js";
import { countTargets, geometryOf } from "../../compute/packing.js";
import type { PackedBoard } from "../../core/board/packed.js";
import { PARTS, WHOLE_BOARD, type Part, type ReadBoard } from "../../store/read.js";
import type { RequestContext } from "../context.js";
import type { Board } from "../generated.js";
import type { Selection } from "../graphql/selection.js";

/** The large columns that each field needs. */
const PARTS_OF_FIELD: Partial<Record<string, readonly Part[]>> = {
  rows: ["squares"],
  targets: ["otherTargets"],
  links: ["links"],
  path: ["moves"],
  waypoints: ["moves"],
  shortestPaths: WHOLE_BOARD,
  straightestPath: WHOLE_BOARD,
  pathsInProgress: WHOLE_BOARD,
  closestPath: WHOLE_BOARD,
  searchSteps: WHOLE_BOARD,
  moveTree: WHOLE_BOARD,
  validMoves: WHOLE_BOARD,
  routes: WHOLE_BOARD,
  text: WHOLE_BOARD,
} satisfies Partial<Record<keyof Board, readonly Part[]>>;

/** A field that waits or goes to a thread costs the event loop about as much as this many plain ones. */
const FIELDS_PER_SLOW_FIELD = 10;

export function partsFor(selections: readonly Selection[]): Part[] {
  const needed = selections.flatMap(({ children }) => children.flatMap(({ name }) => PARTS_OF_FIELD[name] ?? []));
  return PARTS.filter((part) => needed.includes(part));
}

/** What one board costs to show, its lists aside. */
export function fieldsPerBoard({ fields, children }: Selection): number {
  const slow = children.filter(({ name }) => name === "settled" || PARTS_OF_FIELD[name]?.includes("squares"));
  return fields + slow.length * FIELDS_PER_SLOW_FIELD;
}

/**
 * Pays for showing boards, including their lists that cannot be null. A mutation pays before it stores, so that no
 * refusal afterwards can take the new id out of the answer.
 */
export function payToShow({ budget }: RequestContext, boards: readonly PackedBoard[], selection: Selection): void {
  const cost = { points: 0, fields: boards.length * fieldsPerBoard(selection), characters: 0 };
  for (const { name, fields } of selection.children) {
    for (const board of boards) {
      const points =
        name === "targets" ? countTargets(board) : name === "offsets" ? geometryOf(board).offsets.length : 0;
      cost.points += points;
      cost.fields += (name === "legend" ? board.legend.length : points) * fields;
      if (name === "name") cost.characters += board.name?.length ?? 0;
    }
  }
  spend(budget, cost);
}

export function showBoard(context: RequestContext, board: ReadBoard, selection: Selection): ReadBoard {
  payToShow(context, [board], selection);
  return board;
}
