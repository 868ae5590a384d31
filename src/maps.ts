// The entry point pathboard/maps. It is separate from the library so that a game's bundle does not include these
// readers. Everything exported here is public and must keep working.
import type { GridOptions, NewBoard, NewMap } from "./core/board/input.js";
import { checkFields, checkFunction, describe, isGiven } from "./core/board/values.js";
import { badField, badInput } from "./core/errors.js";
import { formatMessage, type Message } from "./core/message.js";
import { checkBytes, checkString } from "./formats/maps/checks.js";
import { readImage } from "./formats/maps/image.js";
import {
  imageFormat,
  MAP_OPTIONS,
  type MapFrame,
  type MapKind,
  type MapOptions,
  type MapResult,
} from "./formats/maps/kind.js";
import { readLdtk } from "./formats/maps/ldtk.js";
import { readMapFile, readTable } from "./formats/maps/read.js";
import { readRosMap } from "./formats/maps/ros.js";
import { readTiled } from "./formats/maps/tiled.js";

interface WarningOptions {
  /** Called for each thing that the reader left out or assumed. */
  readonly onWarning?: (warning: { readonly message: string }) => void;
}

type OptionsOf<Kind extends MapKind> = Pick<MapOptions, (typeof MAP_OPTIONS)[Kind][number]> & WarningOptions;

/** `threshold` and `maze` apply only to an image, and `format` and `numbersAreCosts` only to a sheet or an array. */
export type FileOptions = OptionsOf<"image"> & Pick<GridOptions, "format" | "numbersAreCosts">;

const TABLE_OPTIONS = ["legend", "unlisted", "numbersAreCosts", "format"];

/** A .tmx or .tmj map. A square is a wall if any option makes it one. With no option, the error lists the layers and properties. */
export function fromTiled(
  text: string,
  options: OptionsOf<"tiled"> & {
    /** Called only when the tileset is in another file, and a property or a tile object needs it. */
    readonly readTileset?: (source: string) => string;
  } = {},
): NewMap {
  checkOptions(options, [...MAP_OPTIONS.tiled, "readTileset"]);
  const { readTileset } = options;
  const readText = isGiven(readTileset)
    ? (source: string) => checkFunction(readTileset, "readTileset")(source)
    : undefined;
  return mapOf(readTiled(text, options, { readText, readsOnlyIfNeeded: true }), options);
}

/** An IntGrid layer of an .ldtk project or an .ldtkl level. Unless the legend says otherwise, 0 is open and any other value a wall. */
export function fromLdtk(text: string, options: OptionsOf<"ldtk"> = {}): NewMap {
  checkOptions(options, MAP_OPTIONS.ldtk);
  return mapOf(readLdtk(checkString(text, "the project"), options, {}), options);
}

/** A PNG or PGM, one square a pixel. Unless the legend says otherwise, grey below `threshold` (128) is a wall. A transparent pixel counts as white. */
export function fromImage(bytes: Uint8Array, options: OptionsOf<"image"> = {}): NewMap {
  checkOptions(options, MAP_OPTIONS.image);
  return mapOf(readImage(bytes, options), options);
}

/** A ROS map_server map, read as Nav2 reads it. Unknown space is a wall unless `unknown` is OPEN. Its movement is OCTILE. */
export function fromRosMap(
  yaml: string,
  options: OptionsOf<"ros"> & {
    /** Gives the bytes of the image that the YAML names. */
    readonly readImage: (name: string) => Uint8Array;
  },
): MapFrame & { readonly map: NewMap } {
  checkOptions(options, [...MAP_OPTIONS.ros, "readImage"]);
  const readBytes = checkFunction(options.readImage, "readImage");
  const result = readRosMap(checkString(yaml, "the YAML"), options, { readBytes });
  return { map: mapOf(result, options), ...result.frame };
}

/**
 * A PNG, PGM, JPEG, GIF, BMP, xlsx or npy file, recognised by its content. Only the decoder that it needs is loaded. An image is
 * read as by `fromImage`, and the others as a CSV grid is. The result has `start` and `targets` only if the file marks them.
 */
export async function fromFile(
  bytes: Uint8Array,
  options: FileOptions = {},
): Promise<NewMap & Pick<NewBoard, "start" | "targets">> {
  const isImage = imageFormat(checkBytes(bytes, "the file")) !== undefined;
  checkOptions(options, [...new Set([...MAP_OPTIONS.image, ...TABLE_OPTIONS])]);
  const { onWarning, ...given } = options;
  const input = isImage
    ? mapOf(await readMapFile({ kind: "image", bytes }, given), { onWarning })
    : await readTableFile(bytes, options);

  const [{ previewMap }, { toNewBoard }] = await Promise.all([
    import("./formats/inspect.js"),
    import("./formats/write.js"),
  ]);
  const { map, start, targets, warnings } = previewMap(input);
  report(
    warnings.map(({ parts }) => parts),
    options,
  );
  const { grid, legend, width, height } = toNewBoard(map);
  const squares = {
    ...(grid === undefined ? { width, height } : { grid, format: "ROWS" as const }),
    ...(legend && { legend }),
  };
  return { ...(isImage ? input : squares), ...(start && { start }), ...(targets.length > 0 && { targets }) };
}

async function readTableFile(bytes: Uint8Array, { onWarning, ...options }: FileOptions): Promise<NewMap> {
  const table = await readTable(bytes);
  if (table === null) {
    const found =
      bytes.length === 0 ? "is empty" : `starts with ${describe(new TextDecoder().decode(bytes.subarray(0, 8)))}`;
    throw badInput(`the file ${found}, and must be a PNG, PGM, JPEG, GIF, BMP, xlsx or npy file`);
  }
  const { threshold, maze, ...gridOptions } = options;
  if (isGiven(threshold) || maze)
    throw badField(maze ? "maze" : "threshold", "applies only to an image, and the file is a table");
  report(table.warnings, { onWarning });
  return { ...gridOptions, grid: table.grid };
}

function checkOptions(options: WarningOptions, names: readonly string[]): void {
  checkFields(options, "options", [...names, "onWarning"]);
  if (isGiven(options.onWarning)) checkFunction(options.onWarning, "onWarning");
}

function mapOf({ map, warnings }: MapResult, options: WarningOptions): NewMap {
  report(warnings, options);
  return map;
}

function report(warnings: readonly Message[], { onWarning }: WarningOptions): void {
  for (const warning of warnings) onWarning?.({ message: formatMessage(warning) });
}
