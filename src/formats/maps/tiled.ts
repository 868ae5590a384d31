// Turns the layers and tile properties of a Tiled map into walls and costs.
import { WALL } from "../../core/board/board.js";
import { checkCost, checkList, describe, isGiven } from "../../core/board/values.js";
import { badField, badInput, PathboardError } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount } from "../../core/limits.js";
import { msg, term } from "../../core/message.js";
import { formatPoint } from "../../core/point.js";
import { MapBuilder, memoize, OPEN_SQUARE, valueMeanings } from "./builder.js";
import { checkName, checkString, listValues } from "./checks.js";
import { type MapChoices, type MapHost, type MapOptions, type MapResult, NO_CHOICES } from "./kind.js";
import {
  type Layer,
  parseTiledMap,
  readLayer,
  readTileProperties,
  type TiledMap,
  type TileProperties,
} from "./tiled-map.js";

/** Layers compress so well that a small file could otherwise take minutes to read. */
const MOST_TILES_READ = 16 * DEFAULT_BOARD_LIMITS.squares;

export function readTiled(text: string, options: MapOptions, host: MapHost): MapResult {
  const map = parseTiledMap(text);
  if (tileLayerPaths(map).length === 0) throw badInput("the map has no tile layer; objects and images are not read");
  const wallNames = checkList(options.wallLayers ?? [], "wallLayers", Infinity, checkString);
  const wallLayers = new Set(wallNames.flatMap((name) => findLayers(map, name, "wallLayers")));
  const legendLayer = chooseLegendLayer(map, options);
  const usesProperties = isGiven(options.wallProperty) || isGiven(options.costProperty);
  if (wallLayers.size === 0 && legendLayer === null && !usesProperties) throw askForOptions(map, host);

  const { wallTiles, tileCosts } = readProperties(map, options, host);
  const layers = map.layers.filter((layer) => layer.chunks.length > 0 && (usesProperties || wallLayers.has(layer)));
  checkTileCount(map, legendLayer === null ? layers : [...layers, legendLayer]);

  const builder = new MapBuilder(map);
  const values = legendLayer === null ? [] : applyLegend(builder, readLayer(map, legendLayer), options);
  const { squares } = builder;
  const isWallTile = memoize((gid) => Number(wallTiles.has(gid)));
  const hasCost = memoize((gid) => Number(tileCosts.has(gid)));
  // For each square, the topmost tile that has a cost. The layers come from the bottom up.
  const costTiles = new Uint32Array(tileCosts.size > 0 ? squares.length : 0);
  for (const layer of layers) {
    const tiles = readLayer(map, layer);
    const isWallLayer = wallLayers.has(layer);
    for (let square = 0; square < tiles.length; square++) {
      const gid = tiles[square];
      if (gid === 0) continue;
      if (isWallLayer || isWallTile(gid)) squares[square] = WALL;
      else if (hasCost(gid)) costTiles[square] = gid;
    }
  }
  builder.setCosts(costTiles, (gid) =>
    checkCost(tileCosts.get(gid), `${describe(options.costProperty)} of tile ${gid}`),
  );

  const { origin, movement } = map;
  const shift = `the map is infinite, and the board's square (0, 0) is Tiled's tile ${formatPoint(origin)}`;
  const warnings = origin.x !== 0 || origin.y !== 0 ? [shift] : [];
  return { map: { ...builder.toMap(), ...(movement && { movement }) }, values, warnings };
}

export function listTiledChoices(text: string, host: MapHost): MapChoices {
  return choicesOf(parseTiledMap(text), host.readText);
}

function choicesOf(map: TiledMap, readText: MapHost["readText"]): MapChoices {
  const properties = readTileProperties(map, (source) => {
    try {
      return readText?.(source) ?? null;
    } catch {
      // The layers can still be chosen without this file.
      return null;
    }
  });
  const namesWith = (test: (value: unknown) => boolean): string[] =>
    [...properties].filter(([, values]) => [...values.values()].some(test)).map(([name]) => name);
  return {
    ...NO_CHOICES,
    layers: [...new Set(tileLayerPaths(map))],
    wallProperties: namesWith((value) => toBoolean(value) !== undefined),
    costProperties: namesWith((value) => typeof toNumber(value) === "number"),
    files: map.tilesets.flatMap(({ source }) => (typeof source === "string" ? source : [])),
  };
}

function askForOptions(map: TiledMap, host: MapHost): Error {
  const { layers, wallProperties, costProperties, files } = choicesOf(map, host.readText);
  const options = msg`${term("wallLayers")}, ${term("wallProperty")}, ${term("costProperty")}, or ${term("layer")} with ${term("legend")}`;
  const parts = [
    `Tile layers: ${listValues(layers)}`,
    `True or false properties: ${listValues(wallProperties)}`,
    `Number properties: ${listValues(costProperties)}`,
  ];
  if (files.length > 0) parts.push(`Tilesets in other files: ${listValues(files)}`);
  return badInput(msg`say which tiles are walls or have a cost: give ${options}. ${parts.join(". ")}`);
}

function tileLayerPaths({ layers }: TiledMap): string[] {
  return layers.filter(({ isTileLayer }) => isTileLayer).map(({ path }) => path);
}

/** The tile layers that have this name or path, or are in a group that has it. */
function findLayers(map: TiledMap, given: string, option: string): Layer[] {
  const name = checkName(given, option);
  const named = map.layers.filter((layer) => [layer.name, layer.path, ...layer.groups].includes(name));
  const found = named.filter(({ isTileLayer }) => isTileLayer);
  if (found.length > 0) return found;
  const problem = named.length > 0 ? "it holds objects or an image, not tiles" : "no layer has that name";
  throw badField(
    option,
    `is ${describe(name)}, but ${problem}; the tile layers are ${listValues(tileLayerPaths(map))}`,
  );
}

function chooseLegendLayer(map: TiledMap, { layer, legend, unlisted }: MapOptions): Layer | null {
  if (!isGiven(layer ?? legend ?? unlisted)) return null;
  const found = isGiven(layer) ? findLayers(map, layer, "layer") : map.layers.filter(({ isTileLayer }) => isTileLayer);
  const exact = found.filter(({ path }) => path === layer?.normalize());
  if (found.length === 1 || exact.length === 1) return exact[0] ?? found[0];
  const paths = listValues(found.map(({ path }) => path));
  throw badInput(
    msg`a legend applies to one tile layer, and ${found.length} match; give ${term("layer")} with one of ${paths}`,
    { field: "layer" },
  );
}

/** Returns the layer's tile ids. */
function applyLegend(builder: MapBuilder, tiles: Uint32Array, options: MapOptions): number[] {
  const listedMeaning = valueMeanings(options);
  const values = builder.fill(tiles, (gid) => listedMeaning(gid) ?? OPEN_SQUARE);
  const unlisted = values.filter((gid) => gid !== 0 && listedMeaning(gid) === undefined);
  if (unlisted.length === 0) return values;
  const ids = listValues(unlisted);
  const advice = msg`list them in ${term("legend")}, or give ${term("unlisted")}`;
  throw badInput(msg`the layer has tile ids that the legend does not list: ${ids}; ${advice}`, { field: "legend" });
}

/** The tiles that `wallProperty` makes walls, and the value of `costProperty` on each tile that has it. */
function readProperties(
  map: TiledMap,
  options: MapOptions,
  host: MapHost,
): { wallTiles: Set<number>; tileCosts: Map<number, unknown> } {
  let properties: TileProperties | undefined;
  const valuesOf = (option: "wallProperty" | "costProperty"): [gid: number, value: unknown][] => {
    const name = options[option];
    if (!isGiven(name)) return [];
    properties ??= readTileProperties(map, (source) => {
      if (host.readText !== undefined) return checkString(host.readText(source), `the text of ${describe(source)}`);
      throw badInput(`the tiles' properties are in the separate file ${describe(source)}; give readTileset to read it`);
    });
    const values = properties.get(checkName(name, option));
    if (values !== undefined) return [...values];
    const known = `the tiles' properties are ${listValues(properties.keys())}`;
    throw badField(option, `is ${describe(name)}, but no tile has that property; ${known}`);
  };

  const wallTiles = valuesOf("wallProperty").flatMap(([gid, value]) => {
    const isWall = toBoolean(value);
    if (isWall !== undefined) return isWall ? gid : [];
    throw badInput(`${describe(options.wallProperty)} of tile ${gid} is ${describe(value)}, and must be true or false`);
  });
  const tileCosts = new Map(valuesOf("costProperty").map(([gid, value]) => [gid, toNumber(value)]));
  return { wallTiles: new Set(wallTiles), tileCosts };
}

/** In XML, and in old JSON files, a property's value is text. */
function toBoolean(value: unknown): boolean | undefined {
  const text = typeof value === "string" ? value.toLowerCase() : value;
  if (text === true || text === "true") return true;
  return text === false || text === "false" ? false : undefined;
}

function toNumber(value: unknown): unknown {
  return typeof value === "string" && value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
}

function checkTileCount({ width, height }: TiledMap, layers: readonly Layer[]): void {
  const tilesIn = ({ chunks }: Layer): number => chunks.reduce((sum, chunk) => sum + chunk.width * chunk.height, 0);
  const count = layers.reduce((sum, layer) => sum + Math.max(width * height, tilesIn(layer)), 0);
  if (count <= MOST_TILES_READ) return;
  const found = `the layers to read have ${formatCount(count)} tiles in all`;
  throw new PathboardError("LIMIT_EXCEEDED", `${found}, and the limit is ${formatCount(MOST_TILES_READ)}`, {
    limit: "tilesRead",
  });
}
