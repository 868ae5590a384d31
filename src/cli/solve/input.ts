// From a file and flags to the API's NewBoard. `solve` and `convert` both start here.
import { basename } from "node:path";
import type { BoardMap } from "../../core/board/board.js";
import type { KnownEnds } from "../../core/board/ends.js";
import type { NewBoard, NewTerrain, Warning } from "../../core/board/input.js";
import { chooseSize } from "../../core/board/validate.js";
import { checkList, checkNonNegative, checkPoint, isGiven } from "../../core/board/values.js";
import { badInput, PathboardError } from "../../core/errors.js";
import { formatMessage, type Message } from "../../core/message.js";
import { once } from "../../core/once.js";
import type { Point } from "../../core/point.js";
import { decodeText } from "../../formats/decode.js";
import { measureGrid, previewMap } from "../../formats/inspect.js";
import { parseBoardJson } from "../../formats/maps/board-json.js";
import { checkObjects } from "../../formats/maps/checks.js";
import {
  isImage,
  type MapFile,
  type MapFrame,
  type MapOptions,
  type MapKind,
  textMapKind,
} from "../../formats/maps/kind.js";
import { readMapFile, readTable } from "../../formats/maps/read.js";
import { readBytes, readReferencedFile } from "./files.js";
import { asFlag, flagOf, type Flags, parseBoardFlags, parseLinks, parseMapFlags, parseNumber } from "./flags.js";
import { parsePointInMetres, parseSquare, roundMetres } from "./notation.js";
import { withProgress } from "./progress.js";
import { printable } from "./terminal.js";

export interface Input {
  /** Not yet checked. Its points and distances are in squares. */
  readonly newBoard: NewBoard;
  /** --within, in squares. */
  readonly within: number | undefined;
  /** The ROS map's frame, if --metres is given. */
  readonly metres: MapFrame | null;
  /** Null unless the board is from a map file. */
  readonly mapKind: MapKind | null;
}

export type Warn = (warning: Pick<Warning, "parts">) => void;

/** What a file holds, with the flags that need no size applied to it. */
interface Contents {
  readonly fields: NewBoard;
  readonly mapKind?: MapKind;
  readonly frame?: MapFrame;
}

/** Reads the input and gives it to `check`. The errors and warnings of both name the file, and use the flags' names. */
export async function readInput<T>(
  file: string | undefined,
  flags: Flags,
  check: (input: Input, warn: Warn) => T,
): Promise<T> {
  if ((file === undefined) === ((flags.size ?? flags.width ?? flags.height) === undefined)) {
    const found = file === undefined ? "there is no board" : "both a file and a size are given";
    throw badInput(`${found}; give a file (- is standard input), or --size, or --width and --height`);
  }
  const fields = parseBoardFlags(flags);
  const mapOptions = parseMapFlags(flags);
  const bytes = file === undefined ? new Uint8Array(0) : await readBytes(file);
  const isNamed = file !== undefined && file !== "-";
  const prefix = isNamed ? `${printable(file)}: ` : "";
  const warnings: string[] = [];
  let contents: Contents = { fields };
  const reword = (message: Message): string =>
    formatMessage(message, (mention) => (mention.kind === "aboutText" && contents.mapKind ? "" : asFlag(mention)));
  const warn: Warn = ({ parts }) => warnings.push(printable(reword(parts)));
  try {
    return await withProgress("Reading the board", bytes.length, async () => {
      if (file !== undefined) contents = await readContents(file, bytes, flags, { fields, mapOptions, warn });
      checkFlagsApply(contents, flags, mapOptions);
      const named = isNamed ? { name: basename(file), ...contents.fields } : contents.fields;
      return check(addPositions(named, contents, flags), warn);
    });
  } catch (error) {
    if (!(error instanceof PathboardError)) throw error;
    const message = [
      reword(error.parts),
      ...adviseOnRosMap(error, contents, flags),
      ...adviseOnImage(error, contents, flags),
    ].join("; ");
    throw new PathboardError(error.code, prefix + message, error);
  } finally {
    for (const warning of warnings) console.error(`pathboard: warning: ${prefix}${warning}`);
  }
}

/** Checks all but the ends, which may be missing or on walls. */
export function checkMap({ start, target, targets, ...rest }: NewBoard, warn: Warn): KnownEnds & { map: BoardMap } {
  const marked = previewMap(rest);
  marked.warnings.forEach(warn);
  return {
    map: marked.map,
    start: isGiven(start) ? checkPoint(start, "start") : marked.start,
    targets: checkList(targets ?? (isGiven(target) ? [target] : marked.targets), "targets", Infinity, checkPoint),
  };
}

async function readContents(
  file: string,
  bytes: Uint8Array,
  { encoding, start, target, mapOnly }: Flags,
  { fields, mapOptions, warn }: { fields: NewBoard; mapOptions: MapOptions; warn: Warn },
): Promise<Contents> {
  async function readMap(mapFile: MapFile): Promise<Contents> {
    const { legend, unlisted, ...rules } = fields;
    const options = { ...mapOptions, legend: legend ?? undefined, unlisted: unlisted ?? undefined };
    const { map, warnings, frame } = await readMapFile(mapFile, options, {
      readBytes: (name) => readReferencedFile(file, name),
      ignoresGaps: mapOnly || isGiven(start ?? target),
      // Tiled and LDtk always write UTF-8.
      readText: (name) => new TextDecoder().decode(readReferencedFile(file, name)),
    });
    for (const parts of warnings) warn({ parts });
    return { fields: { ...map, ...rules, format: map.format }, mapKind: mapFile.kind, frame };
  }

  const table = await readTable(bytes);
  if (table !== null) {
    for (const parts of table.warnings) warn({ parts });
    return { fields: { ...fields, grid: table.grid } };
  }
  const detects = (fields.format ?? "AUTO") === "AUTO";
  if (detects && isImage(file, bytes)) return readMap({ kind: "image", bytes });
  const text = await decodeText(bytes, encoding);
  if (/^[\r\n]*$/.test(text)) throw badInput(`${file === "-" ? "standard input" : "the file"} is empty`);
  const kind = detects ? textMapKind(file, text) : null;
  if (kind !== null) return readMap({ kind, text });
  const saved = detects ? await parseBoardJson(text) : null;
  return { fields: saved === null ? { ...fields, grid: text } : overrideFields(saved, fields) };
}

/** A flag replaces the field of a saved board. The legend is replaced symbol by symbol. */
function overrideFields(saved: NewBoard, fields: NewBoard): NewBoard {
  const hasOtherMovement = isGiven(fields.movement) && fields.movement !== saved.movement;
  const merged = { ...saved, ...(hasOtherMovement && { corners: null, offsets: null }), ...fields };
  if (!isGiven(saved.legend) || !isGiven(fields.legend)) return merged;
  const entries = [...(checkObjects(saved.legend, "legend") as unknown as NewTerrain[]), ...fields.legend];
  return { ...merged, legend: [...new Map(entries.map((entry) => [entry.symbol, entry])).values()] };
}

function checkFlagsApply({ mapKind, frame }: Contents, flags: Flags, mapOptions: MapOptions): void {
  const option = Object.keys(mapOptions).at(0);
  if (mapKind === undefined && option !== undefined) {
    throw badInput(
      `${flagOf(option)} applies only to a Tiled, LDtk or ROS map or an image, and the board was not read as one`,
    );
  }
  if (mapKind !== undefined && flags.numbersAreCosts) {
    throw badInput("--numbers-are-costs applies only to a grid or a table; for a map file, give costs with --legend");
  }
  if (flags.metres && frame === undefined) {
    throw badInput("--metres applies only to a ROS map; give the YAML file that describes it");
  }
}

/** Adds the flags that name squares or distances. These can need the board's size, or a ROS map's frame. */
function addPositions(fields: NewBoard, { mapKind, frame }: Contents, flags: Flags): Input {
  const metres = flags.metres ? (frame ?? null) : null;
  const size = once(() => (isGiven(fields.grid) ? measureGrid(fields) : chooseSize(fields, null)));
  const locate = (flag: string, text: string): Point =>
    metres === null ? parseSquare(flag, text, size) : parsePointInMetres(flag, text, metres, size());
  const measure = (flag: string, text: string): number => {
    const distance = checkNonNegative(parseNumber(flag, text), flag);
    return metres === null ? distance : roundMetres(distance / metres.resolution);
  };

  const { start, target, agentRadius, within } = flags;
  const links = parseLinks(flags, locate);
  const newBoard = {
    ...fields,
    ...(start !== undefined && { start: locate("--start", start) }),
    ...(target !== undefined && { target: undefined, targets: target.map((text) => locate("--target", text)) }),
    ...(start !== undefined && target !== undefined && { mapOnly: undefined }),
    ...(links.length > 0 && { links }),
    ...(agentRadius !== undefined && { agentRadius: measure("--agent-radius", agentRadius) }),
  };
  return {
    newBoard,
    within: within === undefined ? undefined : measure("--within", within),
    metres,
    mapKind: mapKind ?? null,
  };
}

/** Messages about the ends count in squares, and do not know why a square of a ROS map is a wall. */
function adviseOnRosMap({ reason }: PathboardError, { frame }: Contents, { metres, unknown }: Flags): string[] {
  if (frame === undefined || reason === undefined) return [];
  const advice = [];
  if (reason === "wall" && unknown === undefined) advice.push("unknown space is a wall unless you give --unknown open");
  if (reason === "wall" && metres) advice.push(`these numbers count squares of ${frame.resolution} m`);
  if (!metres) advice.push("for points in metres, give --metres");
  return advice;
}

function adviseOnImage(
  { reason, field }: PathboardError,
  { mapKind }: Contents,
  { maze, start, target }: Flags,
): string[] {
  if (mapKind !== "image") return [];
  if (maze) return reason === "wall" ? ["with --maze, the margin round the maze is a wall too"] : [];
  const lacksEnds = field === "start" && reason === undefined && !isGiven(start ?? target);
  return lacksEnds ? ["if the image is a maze with two gaps in its outer wall, --maze finds its ends"] : [];
}
