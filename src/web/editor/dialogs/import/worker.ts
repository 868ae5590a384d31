// A web worker that reads an import into a board and its picture. Nothing is stored.
import { hasEnds } from "../../../../core/board/board.js";
import type { NewBoard, NewGrid, NewTerrain } from "../../../../core/board/input.js";
import { badInput, PathboardError, type TextPosition } from "../../../../core/errors.js";
import { formatPoint } from "../../../../core/point.js";
import { solve } from "../../../../core/solve.js";
import { listCellValues } from "../../../../formats/inspect.js";
import { parseBoardJson } from "../../../../formats/maps/board-json.js";
import { warnOfMargin } from "../../../../formats/maps/hull.js";
import { MAP_OPTIONS, type MapOptions, NO_CHOICES } from "../../../../formats/maps/kind.js";
import { listMapChoices, readMapFile, readTable } from "../../../../formats/maps/read.js";
import { parseLegend } from "../../../../formats/parse-options.js";
import { drawSvg } from "../../../../formats/svg.js";
import { toNewBoard } from "../../../../formats/write.js";
import { completeBoard } from "../../../shared/complete-board.js";
import { boardNameOf } from "../file-names.js";
import { type ImportOptions, LONGEST_EDITABLE, type Place, type Preview, type Source } from "./messages.js";
import { type OpenSource, openSource } from "./source.js";

const PICTURE_SIDE = 800;
/** A larger board is shown without a path, which could take seconds to find. */
const MOST_SOLVED_SQUARES = 2048 * 2048;

async function makePreview(source: Source, options: ImportOptions): Promise<Preview> {
  const preview: Preview = { choices: NO_CHOICES, warnings: [] };
  let text = "";
  try {
    const opened = await openSource(source, options.encoding?.trim() || undefined);
    const { name, content } = opened;
    if ("text" in content) text = content.text;
    Object.assign(preview, { name, kind: content.kind });
    if (content.kind === "grid" && text.length <= LONGEST_EDITABLE) preview.text = text;

    const input = await readInput(opened, options, preview);
    const movement = preview.kind === "json" ? input.movement : (options.movement ?? input.movement);
    const { board, supplied, warnings } = completeBoard({ name: name && boardNameOf(name), ...input, movement });
    preview.warnings.push(...warnings.map(({ parts }) => parts));
    for (const end of ["start", "target"] as const) {
      const point = supplied[end];
      if (point)
        preview.warnings.push(`no ${end} is marked, so it is put at ${formatPoint(point)}; you can move it later`);
    }

    const { width, height } = board;
    const route = hasEnds(board) && width * height <= MOST_SOLVED_SQUARES ? solve(board) : null;
    const margin = content.kind === "image" && !options.maze && warnOfMargin(board, route?.path ?? []);
    if (margin) preview.warnings.push(margin);
    preview.result = {
      input: toNewBoard(board),
      board: { width, height, movement: board.movement },
      route: route && { state: route.state, steps: route.steps },
      svg: drawSvg(board, route?.path ?? [], { maxSide: PICTURE_SIDE }),
    };
  } catch (error) {
    const { parts, position } = error instanceof PathboardError ? error : badInput((error as Error).message);
    preview.failure = { message: parts, place: position && preview.kind === "grid" ? locate(text, position) : null };
  }
  return preview;
}

/** Also fills in the preview's choices and symbols. */
async function readInput({ content, host }: OpenSource, options: ImportOptions, preview: Preview): Promise<NewBoard> {
  const readLegend = (): NewTerrain[] | undefined => (options.legend?.trim() ? parseLegend(options.legend) : undefined);
  function asGrid(grid: NewGrid): NewBoard {
    const { format, unlisted, numbersAreCosts } = options;
    const input = { grid, legend: readLegend(), format, unlisted, numbersAreCosts };
    try {
      preview.symbols = listCellValues(input);
    } catch {
      // Reading the board gives the better message.
    }
    return input;
  }
  switch (content.kind) {
    case "grid": {
      const saved = await parseBoardJson(content.text);
      if (saved !== null) preview.kind = "json";
      return saved ?? asGrid(content.text);
    }
    case "table": {
      const table = await readTable(content.bytes);
      preview.warnings.push(...(table?.warnings ?? []));
      return asGrid(table?.grid ?? "");
    }
    default: {
      const { layers, levels } = (preview.choices = await listMapChoices(content, host));
      const given: MapOptions = { ...options, legend: readLegend() };
      const defaults: MapOptions = content.kind === "ldtk" ? { level: levels[0], layer: layers[0] } : {};
      const chosen = MAP_OPTIONS[content.kind].map((option) => [option, given[option] ?? defaults[option]]);
      const { map, values, warnings } = await readMapFile(content, Object.fromEntries(chosen) as MapOptions, host);
      preview.symbols = values.map((value) => ({ symbol: String(value) }));
      preview.warnings.push(...warnings);
      return map;
    }
  }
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

addEventListener("message", ({ data }: MessageEvent<{ source: Source; options: ImportOptions }>) => {
  void makePreview(data.source, data.options).then((preview) => postMessage(preview));
});
