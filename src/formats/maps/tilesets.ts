// What a Tiled map's tilesets say of their tiles.
import { checkFields, checkWholeNumber, describe, isRecord, MAX_INT } from "../../core/board/values.js";
import { checkLimit, checkName, checkObjects, type Fields, inPart } from "./checks.js";
import { parseTiledFile, type TiledMap } from "./tiled-map.js";

/** Tiles are named by their global ids. */
export interface Tilesets {
  /** For each property's name, its value on each tile that has it. */
  readonly properties: Map<string, Map<number, unknown>>;
  /** The class of each tile that has one. */
  readonly classes: Map<number, string>;
  readonly tilesWithShapes: Set<number>;
  /** In the map's order. `fields` is null for a file that was left out. */
  readonly list: { readonly firstId: number; readonly fields: Fields | null }[];
}

/** A map can refer to one large file many times, so each reference counts. */
const MOST_CHARACTERS = 20e6;
const MOST_FILES = 5000;

/** `readTileset` gives the text of an external tileset, or null to leave that tileset out. */
export function readTilesets(map: TiledMap, readTileset: (source: string) => string | null): Tilesets {
  const result: Tilesets = { properties: new Map(), classes: new Map(), tilesWithShapes: new Set(), list: [] };
  const { properties } = result;
  const firstIds = map.tilesets.map(({ firstgid }) => checkWholeNumber(firstgid, "a tileset's firstgid", 1, MAX_INT));
  let [files, characters] = [0, 0];
  const texts = map.tilesets.map(({ source }) => {
    if (typeof source !== "string") return undefined;
    checkLimit("the map refers to", ++files, "tilesets", MOST_FILES, "fileParts");
    const text = readTileset(source);
    checkLimit(
      "the tilesets that the map refers to have",
      (characters += text?.length ?? 0),
      "characters",
      MOST_CHARACTERS,
      "fileSize",
    );
    return text;
  });

  map.tilesets.forEach((tileset, index) => {
    const text = texts[index];
    // A tileset may have grown since the map was saved. Its new tiles must not take the ids of the next tileset.
    const nextFirstId = firstIds[index + 1] > firstIds[index] ? firstIds[index + 1] : Infinity;
    inPart(`tileset ${describe(tileset.source ?? tileset.name ?? index + 1)}`, () => {
      const fields = typeof text === "string" ? parseTiledFile(text, "tileset") : tileset;
      result.list.push({ firstId: firstIds[index], fields: text === null ? null : fields });
      for (const tile of tilesOf(fields)) {
        const gid = firstIds[index] + checkWholeNumber(tile.id, "a tile's id", 0, MAX_INT);
        if (gid >= nextFirstId) continue;
        for (const { name: givenName, value } of checkObjects(tile.properties ?? [], "properties")) {
          const name = checkName(givenName, "a property's name");
          properties.set(name, (properties.get(name) ?? new Map<number, unknown>()).set(gid, value));
        }
        // Only Tiled 1.9 wrote `class`.
        const className = tile.type ?? tile.class;
        if (typeof className === "string" && className !== "") result.classes.set(gid, className);
        const shapes = isRecord(tile.objectgroup) ? tile.objectgroup.objects : null;
        if (Array.isArray(shapes) && shapes.length > 0) result.tilesWithShapes.add(gid);
      }
    });
  });
  return result;
}

/** The tile's class, or else its tileset and the id that Tiled shows for it there. */
export function nameOfTile({ classes, list }: Tilesets, gid: number): string | undefined {
  if (gid === 0) return "no tile";
  const tileset = list.findLast(({ firstId }) => firstId <= gid);
  const name = tileset?.fields?.name;
  return classes.get(gid) ?? (tileset && typeof name === "string" ? `${name} ${gid - tileset.firstId}` : undefined);
}

/** Before Tiled 1.2, JSON files kept tiles by their ids, and their properties in `tileproperties`. */
function tilesOf({ tiles = [], tileproperties = {} }: Fields): Fields[] {
  const old = Object.entries(checkFields(tileproperties, "tileproperties"));
  if (old.length === 0 && !isRecord(tiles)) return checkObjects(tiles, "tiles");
  const others = Object.entries(isRecord(tiles) ? tiles : {});
  return [
    ...others.flatMap(([id, tile]) => (isRecord(tile) ? { ...tile, id: Number(id), properties: [] } : [])),
    ...old.map(([id, values]) => ({
      id: Number(id),
      properties: Object.entries(checkFields(values, "a tile's properties")).map(([name, value]) => ({ name, value })),
    })),
  ];
}
