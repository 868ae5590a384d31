// What is on show: the canvas and the headline are both made from it.
import { type Board, contains } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import type { Frame } from "../../../formats/marks/frame.js";
import type { Mark } from "../../../formats/marks/shapes.js";
import { useAgentsScene } from "../agents/scene.js";
import type { Field } from "../answers/field.js";
import type { Headline } from "../answers/headline.js";
import type { Recording } from "../answers/recording.js";
import type { Answers } from "../answers/use-answers.js";
import { useEditor, type View } from "../model/state.js";
import type { Path } from "../service/answers.js";
import { useTourScene } from "../tour/scene.js";
import type { MovingMarks } from "./moving-layer.js";
import { useRouteScene } from "./route-scene.js";

/** What colours the squares. `board` is the version that it was computed for. */
export type Overlay = { readonly board: Board } & (
  | { readonly kind: "distance" | "flow" | "reach"; readonly field: Field }
  | { readonly kind: "levels"; readonly field: Field; readonly step: number; readonly stepCost: number }
  | { readonly kind: "recording"; readonly recording: Recording; readonly step: number }
);

export interface Scene {
  readonly board: Board;
  readonly headline: Headline;
  readonly overlay: Overlay | null;
  readonly path: Path;
  /** Whether `path` only comes as near to a target as it can. */
  readonly fallsShort: boolean;
  /** The squares of `path` that are numbered, in place of the targets. */
  readonly stops: Path;
  /** What is drawn although it belongs to an earlier version of the board. */
  readonly outOfDate: "path" | "tour" | "plan" | null;
  readonly smoothed: Path | null;
  readonly pointed: Point | null;
  /** What the view knows of that square. */
  readonly aboutPointed: string | null;
  /** The path of the square that is pointed at, or that the search is expanding. */
  readonly trace: Path;
  readonly linkStart: Point | null;
  /** The view's own marks, under and over those of the board. */
  readonly markUnder: (frame: Frame) => Mark[];
  readonly markOver: (frame: Frame) => Mark[];
  readonly moving: MovingMarks | null;
}

/** The parts of a scene that one view fills in. */
export type ViewScene = Pick<Scene, "headline"> & Partial<Scene>;

const EMPTY = {
  overlay: null,
  path: [],
  fallsShort: false,
  stops: [],
  outOfDate: null,
  smoothed: null,
  aboutPointed: null,
  trace: [],
  markUnder: () => [],
  markOver: () => [],
  moving: null,
};

export function useScene(board: Board, answers: Answers): Scene {
  const linkStart = useEditor((state) => state.linkStart);
  const pointed = useEditor(({ pointed }) => (pointed !== null && contains(board, pointed) ? pointed : null));
  const route = useRouteScene(board, answers, pointed);
  const scenes: Record<View, ViewScene> = {
    path: route,
    distance: route,
    flow: route,
    search: route,
    tour: useTourScene(board, answers.tour, pointed),
    agents: useAgentsScene(board, pointed),
  };
  return { ...EMPTY, board, pointed, linkStart, ...scenes[answers.view] };
}
