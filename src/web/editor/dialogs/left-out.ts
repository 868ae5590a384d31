// What an exported file would leave out of a board. The compiler asks for each property of a board and of terrain.
import { type Board, FIRST_TERRAIN, hasEnds } from "../../../core/board/board.js";
import type { Meaning } from "../../../core/board/input.js";
import type { BOARD_PROPERTIES } from "../../../core/board/packed.js";
import type { TERRAIN_PROPERTIES } from "../../../core/board/terrain.js";
import { countOf } from "../../../core/board/values.js";
import { defaultCorners, hexLayout } from "../../../core/graph/movement.js";
import { samePoint } from "../../../core/point.js";
import { VISIBLE_FROM } from "../../../formats/marks/frame.js";
import type { OutputFormat } from "../../../formats/output.js";
import { layOut } from "../../../formats/picture/layout.js";
import { chooseNotation, type Notation, terrainInUse } from "../../../formats/write-grid.js";
import { boardNameOf, fileNameOf } from "./file-names.js";

export interface ExportNote extends Pick<Notation, "legend" | "numbersAreCosts"> {
  /** Phrases such as "the turn cost". */
  readonly leftOut: readonly string[];
}

/** A phrase if the file lacks what the board has, or else false. */
type Loss = string | false;
type BoardLosses = Record<keyof typeof BOARD_PROPERTIES, Loss | Loss[]>;
type TerrainLosses = Record<keyof typeof TERRAIN_PROPERTIES, Loss>;

const ONE_WAY = "the exits and entries of squares";
const NO_OPTIONS = { legend: [], numbersAreCosts: false };

const NOTES: Record<OutputFormat, (board: Board) => ExportNote> = {
  txt: (board) => describeGrid(board, chooseNotation(board, "txt")),
  csv: (board) => describeGrid(board, chooseNotation(board, "csv")),
  json: () => ({ ...NO_OPTIONS, leftOut: [] }),
  svg: (board) => describePicture(board, { hasTitle: true }),
  png: (board) => describePicture(board, { hasTitle: false }),
};

export function describeExport(board: Board, format: OutputFormat): ExportNote {
  return NOTES[format](board);
}

/** What is lost by a file that has only the open squares, the walls and the ends. `terrain` is what it cannot write. */
function lossesOf(board: Board, terrain: readonly Meaning[]): BoardLosses {
  const { name, movement, corners, links, start, targets } = board;
  const ofTerrain: TerrainLosses = {
    cost: terrain.some(({ cost }) => cost !== 1) && "the costs of terrain",
    exits: terrain.some(({ exits }) => exits) && ONE_WAY,
    entries: terrain.some(({ entries }) => entries) && ONE_WAY,
    keep: board.legend.some(({ keep }) => keep) && "the kept symbols",
  };
  const areInReadingOrder = targets
    .map(({ x, y }) => y * board.width + x)
    .every((square, index, all) => index === 0 || all[index - 1] < square);
  return {
    name: name !== null && "the name",
    width: false,
    height: false,
    squares: false,
    legend: Object.values(ofTerrain),
    squareCost: false,
    movement: movement !== "ORTHOGONAL" && "the movement",
    corners: corners !== defaultCorners(movement) && "the corner rule",
    customOffsets: movement === "CUSTOM" && "the jumps",
    wrap: board.wrap !== "NONE" && "the wrapped edges",
    links: links.length > 0 && countOf(links.length, "link"),
    agentSize: board.agentSize !== null && "the agent's size",
    agentRadius: board.agentRadius !== null && "the agent's radius",
    turnCost: board.turnCost !== null && "the turn cost",
    heading: board.heading !== null && "the heading",
    maxSteps: board.maxSteps !== null && "the step limit",
    maxCost: board.maxCost !== null && "the cost limit",
    start: false,
    target: hasEnds(board) && targets.some((target) => samePoint(target, start)) && "the target under the start",
    otherTargets: !areInReadingOrder && "the order of the targets",
    mapOnly: !hasEnds(board) && "the fact that it has no start or target",
  };
}

function describeGrid(board: Board, { legend, numbersAreCosts, hidesTerrain }: Notation): ExportNote {
  const losses = lossesOf(board, legend);
  const { name } = board;
  const leftOut = listLosses({
    ...losses,
    // An import takes the name from the file's.
    name: name !== boardNameOf(fileNameOf({ id: "", name }, ".txt")) && losses.name,
    squares: hidesTerrain && "the terrain under the start or a target",
  });
  return { leftOut, legend, numbersAreCosts };
}

function describePicture(board: Board, { hasTitle }: { hasTitle: boolean }): ExportNote {
  const { scale } = layOut(board);
  const terrain = terrainInUse(board).map((code) => board.legend[code - FIRST_TERRAIN]);
  const showsArrows = scale >= VISIBLE_FROM.arrows;
  const losses = lossesOf(board, showsArrows ? terrain.map(({ cost }) => ({ cost })) : terrain);
  const showsHexes = hexLayout(board.movement) !== null && scale >= VISIBLE_FROM.hexes;
  const leftOut = listLosses({
    ...losses,
    name: !hasTitle && losses.name,
    squares: scale < 1 && board.squares !== null && "details smaller than a pixel",
    movement: !showsHexes && losses.movement,
    links: board.links.length > 0 && "the costs of links",
    // These are drawn.
    wrap: false,
    agentSize: !hasEnds(board) && losses.agentSize,
    agentRadius: !hasEnds(board) && losses.agentRadius,
    heading: !hasEnds(board) && losses.heading,
    mapOnly: false,
  });
  return { ...NO_OPTIONS, leftOut };
}

function listLosses(losses: BoardLosses): string[] {
  return [...new Set(Object.values(losses).flat())].filter((loss) => loss !== false);
}
