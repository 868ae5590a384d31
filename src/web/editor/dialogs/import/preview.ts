// Reads an import into a board and its picture. Nothing is stored.
import { hasEnds } from "../../../../core/board/board.js";
import type { NewBoard, NewGrid, NewTerrain } from "../../../../core/board/input.js";
import { badInput, PathboardError, type TextPosition } from "../../../../core/errors.js";
import { formatPoint } from "../../../../core/point.js";
import { solve } from "../../../../core/solve.js";
import { listCellValues } from "../../../../formats/inspect.js";
import { parseBoardJson } from "../../../../formats/maps/board-json.js";
import { warnOfMargin } from "../../../../formats/maps/hull.js";
import {
  MAP_OPTIONS,
  type MapFile,
  type MapOptions,
  type MapResult,
  NO_CHOICES,
} from "../../../../formats/maps/kind.js";
import { listMapChoices, readMapFile, readTable } from "../../../../formats/maps/read.js";
import { parseLegend } from "../../../../formats/parse-options.js";
import { toNewBoard } from "../../../../formats/write.js";
import { completeBoard } from "../../../shared/complete-board.js";
import { boardNameOf } from "../file-names.js";
import { type ImportOptions, LONGEST_EDITABLE, type Place, type Preview, type Work } from "./messages.js";
import { askAboutSymbols, askAboutTiles } from "./ask.js";
import { type Content, MISSING_FILE, type OpenSource, openWork } from "./source.js";
import { countCells, countNumbers, drawBoard, drawSymbols } from "./survey.js";

/** A larger board is shown without a path, which could take seconds to find. */
const MOST_SOLVED_SQUARES = 2048 * 2048;

export async function makePreview(work: Work): Promise<Preview> {
  const opened = await openWork(work);
  const { source, content } = opened;
  const preview: Preview = { source: source.id, parts: [], choices: NO_CHOICES, warnings: [] };
  const text = "text" in content ? content.text : "";
  try {
    if (content instanceof Error) throw content;
    preview.kind = content.kind;
    if (content.kind === "grid" && text.length <= LONGEST_EDITABLE) preview.text = text;
    const input = await readInput(content, opened, preview);
    if (input !== null)
      showBoard({ name: source.file && boardNameOf(source.file.name), ...input }, source.options, preview);
  } catch (error) {
    const { parts, position, field, message } =
      error instanceof PathboardError ? error : badInput((error as Error).message);
    if (field === MISSING_FILE) preview.question = message;
    else
      preview.failure = { message: parts, place: position && preview.kind === "grid" ? locate(text, position) : null };
  }
  if (preview.symbols && !preview.picture)
    Object.assign(preview, drawSymbols(preview.symbols, source.options.movement));
  return preview;
}

function showBoard(input: NewBoard, options: ImportOptions, preview: Preview): void {
  const movement = preview.kind === "json" ? input.movement : (options.movement ?? input.movement);
  const { board, supplied, warnings } = completeBoard({ ...input, movement });
  preview.warnings.push(...warnings.map(({ parts }) => parts));
  for (const end of ["start", "target"] as const) {
    const point = supplied[end];
    if (point)
      preview.warnings.push(`no ${end} is marked, so it is put at ${formatPoint(point)}; you can move it later`);
  }

  const { width, height } = board;
  const route = hasEnds(board) && width * height <= MOST_SOLVED_SQUARES ? solve(board) : null;
  const margin = preview.kind === "image" && !options.maze && warnOfMargin(board, route?.path ?? []);
  if (margin) preview.warnings.push(margin);
  preview.picture = drawBoard(board, route?.path ?? []);
  preview.result = {
    input: toNewBoard(board),
    board: { width, height, movement: board.movement },
    route: route && { state: route.state, steps: route.steps },
  };
}

/** Also fills in the preview's choices, symbols and question. Null if nothing can be read until that is answered. */
async function readInput(content: Content, opened: OpenSource, preview: Preview): Promise<NewBoard | null> {
  const { options } = opened.source;
  switch (content.kind) {
    case "grid": {
      const saved = await parseBoardJson(content.text);
      if (saved !== null) preview.kind = "json";
      return saved ?? readGrid(content.text, options, preview);
    }
    case "table": {
      const table = await readTable(content.bytes);
      preview.warnings.push(...(table?.warnings ?? []));
      return readGrid(table?.grid ?? "", options, preview);
    }
    default:
      return readMap(content, opened, preview);
  }
}

function readGrid(grid: NewGrid, options: ImportOptions, preview: Preview): NewBoard {
  const { format, unlisted, numbersAreCosts } = options;
  const input = { grid, legend: readLegend(options), format, unlisted, numbersAreCosts };
  try {
    preview.symbols = countCells(listCellValues(input));
    preview.question = askAboutSymbols(preview.symbols.list);
  } catch {
    // Reading the board gives the better message.
  }
  return input;
}

async function readMap(file: MapFile, { source, host, find }: OpenSource, preview: Preview): Promise<NewBoard | null> {
  const { layers, levels, files } = (preview.choices = await listMapChoices(file, host));
  preview.parts = files.flatMap((path) => find(path)?.id ?? []);
  const { layer = layers[0], level = levels[0] } = source.options;
  const given: MapOptions = { ...source.options, layer, level, legend: readLegend(source.options) };
  const options: MapOptions = Object.fromEntries(MAP_OPTIONS[file.kind].map((option) => [option, given[option]]));

  async function read(chosen: MapOptions): Promise<MapResult> {
    const result = await readMapFile(file, chosen, host);
    if (result.values) preview.symbols = countNumbers(result.values, file.kind === "image");
    return result;
  }
  const accept = ({ map, warnings }: MapResult): NewBoard => {
    preview.warnings.push(...warnings);
    return map;
  };
  if (file.kind !== "tiled") return accept(await read(options));

  // A tile is open until the user says otherwise.
  if (options.legend ?? options.unlisted)
    return accept(await read({ ...options, unlisted: options.unlisted ?? "OPEN" }));
  // The layer's tiles are only on offer, so a fault in that layer must not stop the other options.
  const tiles = await read({ layer, unlisted: "OPEN" }).catch(() => null);
  const isAnswered = options.wallLayers?.length || options.wallProperty || options.costProperty;
  if (isAnswered || layers.length + preview.choices.objectLayers.length === 0)
    return accept(await read({ ...options, layer: undefined }));
  preview.question = askAboutTiles(
    preview.choices,
    files.filter((path) => !find(path)),
  );
  if (preview.symbols)
    Object.assign(preview, drawSymbols(preview.symbols, source.options.movement ?? tiles?.map.movement));
  return null;
}

function readLegend({ legend }: ImportOptions): NewTerrain[] | undefined {
  return legend?.trim() ? parseLegend(legend) : undefined;
}

function locate(text: string, { line, column }: TextPosition): Place {
  const lines = text.split(/\r\n?|\n/, line);
  const characters = [...(lines[line - 1] ?? "")];
  const [from, to] = column === undefined ? [0, characters.length] : [column - 1, column];
  const before = characters.slice(0, from).join("");
  return {
    line,
    offset: lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, before.length),
    before,
    wrong: characters.slice(from, to).join(""),
    after: characters.slice(to).join(""),
  };
}
