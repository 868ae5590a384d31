// What a Tiled map shows in Tiled, but does not pass on to the board.
import { countOf, describe, isGiven } from "../../core/board/values.js";
import { listValues } from "./checks.js";
import type { MapOptions } from "./kind.js";
import type { Layer, TiledMap } from "./tiled-map.js";
import type { Tilesets } from "./tilesets.js";

export function warnOfOffsets({ fields }: TiledMap, layers: readonly Layer[]): string[] {
  const isShifted = ({ offset }: Layer): boolean =>
    Math.abs(offset.x) >= Number(fields.tilewidth) / 2 || Math.abs(offset.y) >= Number(fields.tileheight) / 2;
  return [true, false].flatMap((holdsTiles) => {
    const shifted = [...new Set(layers)].filter((layer) => layer.isTileLayer === holdsTiles && isShifted(layer));
    const names = listValues(shifted, ({ path, offset }) => `${describe(path)} (${offset.x}, ${offset.y} pixels)`);
    const effect = holdsTiles
      ? "tiles are read without their layer's offset"
      : "objects are read with their layer's offset, but tiles never are";
    return shifted.length === 0 ? [] : `a layer is offset by half a tile or more, and ${effect}: ${names}`;
  });
}

/** `tiles` are those that might be walls, if their shapes were read. */
export function warnOfShapes({ tilesWithShapes }: Tilesets, tiles: Iterable<number> = tilesWithShapes): string[] {
  const found = [...tiles].filter((gid) => tilesWithShapes.has(gid)).sort((a, b) => a - b);
  if (found.length === 0) return [];
  return [
    `collision shapes and their properties are not read, and ${countOf(found.length, "tile")} (id ${listValues(found)}) ${found.length === 1 ? "has" : "have"} them`,
  ];
}

/** A class's defaults are in Tiled's project, and not in the map or the tileset. */
export function warnOfClasses(
  { classes, properties }: Tilesets,
  { wallProperty, costProperty }: MapOptions,
  tiles: Iterable<number> = classes.keys(),
): string[] {
  const all = [...tiles].filter((gid) => classes.has(gid));
  return [wallProperty, costProperty].filter(isGiven).flatMap((name) => {
    const lacking = all.filter((gid) => !properties.get(name.normalize())?.has(gid));
    if (lacking.length === 0) return [];
    const found = `tiles of the class ${listValues(lacking.map((gid) => classes.get(gid)))} have no ${describe(name)} in the file`;
    return `${found}; if their class has a default for it, export with Tiled's option "Resolve object types and properties"`;
  });
}
