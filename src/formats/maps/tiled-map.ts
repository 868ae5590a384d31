// Checks the structure of a Tiled map (https://doc.mapeditor.org/en/stable/reference/json-map-format/).
import type { Size } from "../../core/board/board.js";
import { checkChoice, checkWholeNumber, describe, MAX_INT } from "../../core/board/values.js";
import { badInput } from "../../core/errors.js";
import type { Movement } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import {
  checkMapSize,
  checkName,
  checkObjects,
  checkPathLengths,
  checkString,
  type Fields,
  inPart,
  parseJsonObject,
} from "./checks.js";
import { isTiledLua } from "./kind.js";
import { decodeTiles } from "./tile-data.js";
import { parseTiledXml } from "./tmx.js";

export interface TiledMap extends Size {
  /** Tiled's coordinates of the upper left square. They are (0, 0) unless the map is infinite. */
  readonly origin: Point;
  /** Only for a hexagonal map. */
  readonly movement?: Movement;
  /** From the bottom up, with the groups flattened. */
  readonly layers: readonly Layer[];
  readonly tilesets: readonly Fields[];
  readonly fields: Fields;
}

export interface Layer {
  readonly name: string;
  /** The names of its groups and its own, joined by "/". */
  readonly path: string;
  /** The names and paths of the groups that it is in. */
  readonly groups: readonly string[];
  readonly isTileLayer: boolean;
  /** In pixels, with the offsets of its groups. */
  readonly offset: Point;
  /** The parts that hold tiles. A layer of a finite map is one chunk. */
  readonly chunks: readonly Chunk[];
  readonly fields: Fields;
}

interface Chunk extends Point, Size {
  readonly data: unknown;
}

const DEEPEST_GROUP = 32;

export function parseTiledMap(text: string): TiledMap {
  const map = parseTiledFile(text, "map");
  const orientation = checkString(map.orientation, "the map's orientation");
  if (orientation === "staggered") {
    throw badInput("staggered isometric maps are not supported; use an orthogonal, isometric or hexagonal map");
  }
  checkChoice(orientation, "the map's orientation", ["orthogonal", "isometric", "oblique", "hexagonal"]);

  const isInfinite = map.infinite === true || map.infinite === "1";
  const size = isInfinite ? null : checkMapSize(map.width, map.height);
  const layers = flattenLayers(map, size);
  const { x, y, width, height } = size === null ? boundsOf(layers) : { x: 0, y: 0, ...size };
  const origin = { x, y };
  const movement = orientation === "hexagonal" ? hexMovement(map, origin) : undefined;
  return {
    width,
    height,
    origin,
    movement,
    layers,
    tilesets: checkObjects(map.tilesets ?? [], "tilesets"),
    fields: map,
  };
}

/** The global tile id of every square on one layer. */
export function readLayer({ width, height, origin }: TiledMap, { path, chunks, fields }: Layer): Uint32Array {
  return inPart(`layer ${describe(path)}`, () => {
    const decode = (chunk: Chunk): Uint32Array => decodeTiles(chunk.data, fields, chunk.width * chunk.height);
    if (chunks.length === 1 && chunks[0].width === width && chunks[0].height === height) return decode(chunks[0]);
    const tiles = new Uint32Array(width * height);
    for (const chunk of chunks) {
      const part = decode(chunk);
      for (let row = 0; row < chunk.height; row++) {
        const first = (chunk.y - origin.y + row) * width + chunk.x - origin.x;
        tiles.set(part.subarray(row * chunk.width, (row + 1) * chunk.width), first);
      }
    }
    return tiles;
  });
}

export function parseTiledFile(text: string, type: "map" | "tileset"): Fields {
  const content = checkString(text, `the ${type}`).trimStart();
  if (isTiledLua(content))
    throw badInput("the file is Tiled's Lua export, which is not read; save the map as TMX or JSON");
  if (!/^[<{]/.test(content)) {
    const found = content === "" ? "is empty" : `starts with ${describe(content.slice(0, 10))}`;
    throw badInput(`the file ${found}, and must be a Tiled ${type} in XML or JSON`);
  }
  const file = content.startsWith("<") ? parseTiledXml(content) : parseJsonObject(content);
  if ((file.type ?? type) !== type) {
    const advice = file.type === "tileset" ? "; give the map that uses it" : "";
    throw badInput(`the file holds a ${describe(file.type)}, not a Tiled ${type}${advice}`);
  }
  return file;
}

/** `size` is null for an infinite map. */
function flattenLayers(map: Fields, size: Size | null): Layer[] {
  let pathLengths = 0;
  function flatten(parent: Fields, group: Omit<Layer, "chunks"> | null, depth: number): Layer[] {
    if (depth > DEEPEST_GROUP) throw badInput(`groups of layers are nested more than ${DEEPEST_GROUP} deep`);
    const groups = group === null ? [] : [...group.groups, group.name, group.path];
    return checkObjects(parent.layers, "layers").flatMap((fields) => {
      const name = checkName(fields.name, "a layer's name");
      const path = group === null ? name : `${group.path}/${name}`;
      checkPathLengths((pathLengths += path.length));
      const type = checkString(fields.type, `the type of layer ${describe(path)}`);
      const { x, y } = group?.offset ?? { x: 0, y: 0 };
      const offset = { x: x + (Number(fields.offsetx) || 0), y: y + (Number(fields.offsety) || 0) };
      const layer = { name, path, groups, isTileLayer: type === "tilelayer", offset, fields };
      if (type === "group") return flatten(fields, layer, depth + 1);
      const chunks = layer.isTileLayer ? inPart(`layer ${describe(path)}`, () => chunksOf(fields, size)) : [];
      return { ...layer, chunks };
    });
  }
  return flatten(map, null, 0);
}

function chunksOf(layer: Fields, size: Size | null): Chunk[] {
  if (size !== null) {
    const { width = size.width, height = size.height } = layer;
    if (width === size.width && height === size.height) return [{ x: 0, y: 0, ...size, data: layer.data }];
    throw badInput(`it is ${describe(width)}×${describe(height)}, but the map is ${size.width}×${size.height}`);
  }
  // Tiled also accepts a layer without chunks in an infinite map.
  const hasOwnData =
    typeof layer.data === "string" ? layer.data.trim() !== "" : Array.isArray(layer.data) && layer.data.length > 0;
  const chunks = checkObjects(layer.chunks ?? (hasOwnData ? [{ ...layer, x: 0, y: 0 }] : []), "its chunks");
  return chunks.map(({ x, y, width, height, data }) => ({
    x: checkWholeNumber(x, "a chunk's x", -MAX_INT, MAX_INT),
    y: checkWholeNumber(y, "a chunk's y", -MAX_INT, MAX_INT),
    ...checkMapSize(width, height),
    data,
  }));
}

/** The rectangle around the chunks of all layers, so that coordinates do not depend on which layers are read. */
function boundsOf(layers: readonly Layer[]): Point & Size {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of layers.flatMap(({ chunks }) => chunks)) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  if (left === Infinity) throw badInput("the map is infinite and has no tiles");
  return { x: left, y: top, ...checkMapSize(right - left, bottom - top) };
}

function hexMovement({ staggeraxis = "y", staggerindex = "odd" }: Fields, origin: Point): Movement {
  const axis = checkChoice(staggeraxis, "staggeraxis", ["x", "y"]);
  const shiftsOdd = checkChoice(staggerindex, "staggerindex", ["odd", "even"]) === "odd";
  // If the board starts on one of Tiled's odd rows or columns, odd and even change places.
  const parity = shiftsOdd === (origin[axis] % 2 === 0) ? "ODD" : "EVEN";
  return `HEX_${parity}_${axis === "y" ? "R" : "Q"}`;
}
