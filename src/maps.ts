// The entry point pathboard/maps. It is separate from the library so that a game's bundle does not include these
// readers. Everything exported here is public and must keep working.
import type { NewMap } from "./core/board/input.js";
import { checkFields, describe, isGiven } from "./core/board/values.js";
import { badField } from "./core/errors.js";
import { checkString } from "./formats/maps/checks.js";
import { readImage } from "./formats/maps/image.js";
import { MAP_OPTIONS, type MapFrame, type MapKind, type MapOptions } from "./formats/maps/kind.js";
import { readLdtk } from "./formats/maps/ldtk.js";
import { readRosMap } from "./formats/maps/ros.js";
import { readTiled } from "./formats/maps/tiled.js";

type OptionsOf<Kind extends MapKind> = Pick<MapOptions, (typeof MAP_OPTIONS)[Kind][number]>;

/** A .tmx or .tmj map. A square is a wall if any option makes it one. With no option, the error lists the layers and properties. */
export function fromTiled(
  text: string,
  options: OptionsOf<"tiled"> & {
    /** Called only when a property is asked for and the tileset is in another file. */
    readonly readTileset?: (source: string) => string;
  } = {},
): NewMap {
  checkFields(options, "options", [...MAP_OPTIONS.tiled, "readTileset"]);
  const needsTilesets = isGiven(options.readTileset) && isGiven(options.wallProperty ?? options.costProperty);
  const readText = needsTilesets ? checkFunction(options.readTileset, "readTileset") : undefined;
  return readTiled(text, options, { readText }).map;
}

/** An IntGrid layer of an .ldtk project or an .ldtkl level. Unless the legend says otherwise, 0 is open and any other value a wall. */
export function fromLdtk(text: string, options: OptionsOf<"ldtk"> = {}): NewMap {
  checkFields(options, "options", MAP_OPTIONS.ldtk);
  return readLdtk(checkString(text, "the project"), options, {}).map;
}

/** A PNG or PGM, one square a pixel. Unless the legend says otherwise, grey below `threshold` (128) is a wall. A transparent pixel counts as white. */
export function fromImage(bytes: Uint8Array, options: OptionsOf<"image"> = {}): NewMap {
  checkFields(options, "options", MAP_OPTIONS.image);
  return readImage(bytes, options).map;
}

/** A ROS map_server map, read as Nav2 reads it. Unknown space is a wall unless `unknown` is OPEN. Its movement is OCTILE. */
export function fromRosMap(
  yaml: string,
  options: OptionsOf<"ros"> & {
    /** Gives the bytes of the image that the YAML names. */
    readonly readImage: (name: string) => Uint8Array;
  },
): MapFrame & { readonly map: NewMap } {
  checkFields(options, "options", [...MAP_OPTIONS.ros, "readImage"]);
  const readBytes = checkFunction(options.readImage, "readImage");
  const { map, frame } = readRosMap(checkString(yaml, "the YAML"), options, { readBytes });
  return { map, ...frame };
}

function checkFunction<T>(value: T, name: string): T {
  if (typeof value !== "function") throw badField(name, `is ${describe(value)}, and must be a function`);
  return value;
}
