import { create } from "zustand";
import type { Board } from "../../../core/board/board.js";
import { type Direction, DIRECTIONS, MOVE_DIRECTIONS, type Movement } from "../../../core/graph/movement.js";
import type { Point } from "../../../core/point.js";
import type { TracedSearch } from "../../../core/queries/index.js";
import type { Outcome } from "../service/watch.js";
import type { Patch } from "./patch.js";
import { describeError } from "./words.js";

type BoardTool = "wall" | "erase" | "terrain" | "start" | "target" | "pan" | "oneWay" | "thinWall" | "link";
export type Tool = BoardTool | "agent" | "removeAgent";

export const VIEWS = ["path", "distance", "flow", "search", "tour", "agents"] as const;
export type View = (typeof VIEWS)[number];

/** What belongs to the open board. */
interface BoardState {
  readonly id: string | null;
  /** Tells this board from one with the same id in another database that was served at this address. */
  readonly createdAt: string | null;
  /** With this window's edits, saved or not. */
  readonly board: Board | null;
  /** The stored version that `board` is. Null while there are unsaved edits. */
  readonly version: number | null;
  /** The newest that is not PENDING, which may be older than `board`. */
  readonly outcome: Outcome | null;
  /** The patches of each stroke that can be undone, and of each that can be redone. */
  readonly past: readonly (readonly Patch[])[];
  readonly future: readonly (readonly Patch[])[];
  /** The first square of a link, or the start of an agent, whose second square is not chosen yet. */
  readonly linkStart: Point | null;
  /** The square under the pointer or the cursor. It may lie off a board that has shrunk. */
  readonly pointed: Point | null;
}

interface EditorState extends BoardState {
  readonly tool: Tool;
  /** The tool to return to on leaving the Agents view. */
  readonly toolBeforeAgents: Tool;
  readonly terrainCost: number;
  /** What the One-way tool paints. Null until the user chooses, since the default depends on the movement. */
  readonly exits: readonly Direction[] | null;
  readonly entries: readonly Direction[];
  readonly linkCost: number;
  readonly isLinkOneWay: boolean;
  readonly view: View;
  readonly isSmoothed: boolean;
  readonly algorithm: TracedSearch;
  /** Whether a step of the breadth-first search expands a whole level, and not one square. */
  readonly byLevels: boolean;
  readonly tourReturns: boolean;
  readonly scatterCount: number;
  readonly improveSeconds: number;
  /** An object, so that saying the same again shows it again. */
  readonly notice: { readonly text: string } | null;
}

export const NO_BOARD: BoardState = {
  id: null,
  createdAt: null,
  board: null,
  version: null,
  outcome: null,
  past: [],
  future: [],
  linkStart: null,
  pointed: null,
};

export const useEditor = create<EditorState>(() => ({
  ...NO_BOARD,
  tool: "wall",
  toolBeforeAgents: "wall",
  terrainCost: 3,
  exits: null,
  entries: DIRECTIONS,
  linkCost: 1,
  isLinkOneWay: false,
  view: "path",
  isSmoothed: false,
  algorithm: "BFS",
  byLevels: true,
  tourReturns: false,
  scatterCount: 20,
  improveSeconds: 10,
  notice: null,
}));

/** The Agents view has tools of its own. */
export function chooseView(view: View): void {
  const { view: old, tool, toolBeforeAgents } = useEditor.getState();
  if ((view === "agents") === (old === "agents")) useEditor.setState({ view });
  else if (view === "agents") useEditor.setState({ view, tool: "agent", toolBeforeAgents: tool, linkStart: null });
  else useEditor.setState({ view, tool: toolBeforeAgents, linkStart: null });
}

/** The board's own start and targets are no part of a plan. They are shown there only while they can be in a tool's way. */
export function showsEnds({ view, tool }: EditorState): boolean {
  return view !== "agents" || (tool !== "agent" && tool !== "removeAgent" && tool !== "pan");
}

/** Resolves to the state as soon as it passes the test. */
export function whenEditor(test: (state: EditorState) => boolean): Promise<EditorState> {
  return new Promise((resolve) => {
    const check = (state: EditorState): void => {
      if (!test(state)) return;
      unsubscribe();
      resolve(state);
    };
    const unsubscribe = useEditor.subscribe(check);
    check(useEditor.getState());
  });
}

/** Of the directions that this movement has, those that the One-way tool allows. */
export function chosenDirections(
  { exits, entries }: Pick<EditorState, "exits" | "entries">,
  movement: Movement,
): Record<"exits" | "entries", Direction[]> {
  const all = MOVE_DIRECTIONS[movement];
  return {
    exits: all.filter((direction) => (exits ?? [all[1]]).includes(direction)),
    entries: all.filter((direction) => entries.includes(direction)),
  };
}

export function notify(text: string): void {
  useEditor.setState({ notice: { text } });
}

export function showError(error: unknown): void {
  notify(describeError(error));
}
