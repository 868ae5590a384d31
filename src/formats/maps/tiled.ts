// Turns the layers and tile properties of a Tiled map into walls and costs.
import { WALL } from "../../core/board/board.js";
import { checkCost, checkList, describe, isGiven } from "../../core/board/values.js";
import { badField, badInput, inField, PathboardError } from "../../core/errors.js";
import { DEFAULT_BOARD_LIMITS, formatCount } from "../../core/limits.js";
import { msg, term } from "../../core/message.js";
import { once } from "../../core/once.js";
import { formatPoint } from "../../core/point.js";
import { MapBuilder, memoize, OPEN_SQUARE, valueMeanings } from "./builder.js";
import { checkName, checkString, listValues } from "./checks.js";
import { type MapChoices, type MapHost, type MapOptions, type MapResult, NO_CHOICES } from "./kind.js";
import { type Layer, parseTiledMap, readLayer, type TiledMap } from "./tiled-map.js";
import { drawObjects } from "./tiled-objects.js";
import { warnOfClasses, warnOfOffsets, warnOfShapes } from "./tiled-warnings.js";
import { nameOfTile, readTilesets, type Tilesets } from "./tilesets.js";

/** Layers compress so well that a small file could otherwise take minutes to read. */
const MOST_TILES_READ = 16 * DEFAULT_BOARD_LIMITS.squares;

export function readTiled(text: string, options: MapOptions, host: MapHost): MapResult {
  const map = parseTiledMap(text);
  if (!map.layers.some((layer) => layer.isTileLayer || isObjectLayer(layer)))
    throw badInput("the map has no tile layer and no object layer");
  const wallNames = checkList(options.wallLayers ?? [], "wallLayers", Infinity, checkString);
  const wallLayers = new Set(wallNames.flatMap((name) => findWallLayers(map, name)));
  const legendLayer = chooseLegendLayer(map, options);
  const usesProperties = isGiven(options.wallProperty) || isGiven(options.costProperty);
  if (wallLayers.size === 0 && legendLayer === null && !usesProperties) throw askForOptions(map, host);

  const tilesets = once(() => (usesProperties ? requireTilesets(map, host) : findTilesets(map, host.readText)));
  const { wallTiles, tileCosts } = readProperties(tilesets, options);
  const layers = map.layers.filter((layer) => layer.chunks.length > 0 && (usesProperties || wallLayers.has(layer)));
  const tileLayers = legendLayer === null ? layers : [...layers, legendLayer];
  checkTileCount(map, tileLayers);

  const builder = new MapBuilder(map);
  const numbers = legendLayer && readLayer(map, legendLayer);
  if (numbers !== null) applyLegend(builder, numbers, options);
  const { squares } = builder;
  const isWallTile = memoize((gid) => Number(wallTiles.has(gid)));
  // The tiles that occur and are not walls.
  const openTiles = new Set<number>();
  const hasCost = memoize((gid) => {
    openTiles.add(gid);
    return Number(tileCosts.has(gid));
  });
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
  const objectLayers = [...wallLayers].filter(isObjectLayer);
  const warnings = objectLayers.length > 0 ? drawObjects(map, objectLayers, squares, tilesets) : [];
  builder.setCosts(costTiles, (gid) =>
    inField("costProperty", () => checkCost(tileCosts.get(gid), `${describe(options.costProperty)} of tile ${gid}`)),
  );

  warnings.push(...warnOfOffsets(map, [...tileLayers, ...objectLayers]));
  if (usesProperties)
    warnings.push(...warnOfShapes(tilesets(), openTiles), ...warnOfClasses(tilesets(), options, openTiles));
  else warnings.push(...warnOfShapes(host.readsOnlyIfNeeded ? findTilesets(map) : tilesets()));
  const { width, height, origin, movement } = map;
  const values = numbers ? { width, height, numbers, nameOf: (gid: number) => nameOfTile(tilesets(), gid) } : undefined;
  const shift = `the map is infinite, and the board's square (0, 0) is Tiled's tile ${formatPoint(origin)}`;
  if (origin.x !== 0 || origin.y !== 0) warnings.push(shift);
  return { map: { ...builder.toMap(), ...(movement && { movement }) }, values, warnings };
}

export function listTiledChoices(text: string, host: MapHost): MapChoices {
  const map = parseTiledMap(text);
  return choicesOf(map, findTilesets(map, host.readText));
}

function requireTilesets(map: TiledMap, { readText }: MapHost): Tilesets {
  return readTilesets(map, (source) => {
    if (readText !== undefined) return checkString(readText(source), `the text of ${describe(source)}`);
    const found = `the tiles' properties are in the separate file ${describe(source)}`;
    throw badInput(`${found}; give readTileset to read it`, { field: "readTileset" });
  });
}

/** As much as can be read. Layers can be read without any tileset, so one that is missing or damaged is no error. */
function findTilesets(map: TiledMap, readText?: MapHost["readText"]): Tilesets {
  const readIfThere = (source: string): string | null => {
    try {
      return readText?.(source) ?? null;
    } catch {
      return null;
    }
  };
  try {
    return readTilesets(map, readIfThere);
  } catch {
    return { ...readTilesets({ ...map, tilesets: [] }, readIfThere), list: [{ firstId: 1, fields: null }] };
  }
}

function choicesOf(map: TiledMap, { properties }: Tilesets): MapChoices {
  const namesWith = (test: (value: unknown) => boolean): string[] =>
    [...properties].filter(([, values]) => [...values.values()].some(test)).map(([name]) => name);
  return {
    ...NO_CHOICES,
    layers: [...new Set(tileLayerPaths(map))],
    objectLayers: [...new Set(objectLayerPaths(map))],
    wallProperties: namesWith((value) => toBoolean(value) !== undefined),
    costProperties: namesWith((value) => typeof toNumber(value) === "number"),
    files: map.tilesets.flatMap(({ source }) => (typeof source === "string" ? source : [])),
  };
}

function askForOptions(map: TiledMap, host: MapHost): Error {
  const tilesets = findTilesets(map, host.readsOnlyIfNeeded ? undefined : host.readText);
  const { layers, objectLayers, wallProperties, costProperties, files } = choicesOf(map, tilesets);
  const options = msg`${term("wallLayers")}, ${term("wallProperty")}, ${term("costProperty")}, or ${term("layer")} with ${term("legend")}`;
  const parts = [
    `Tile layers: ${listValues(layers)}`,
    ...(objectLayers.length > 0 ? [`Object layers: ${listValues(objectLayers)}`] : []),
    `True or false properties: ${listValues(wallProperties)}`,
    `Number properties: ${listValues(costProperties)}`,
  ];
  if (files.length > 0) parts.push(`Tilesets in other files: ${listValues(files)}`);
  parts.push(...warnOfShapes(tilesets).map((warning) => `Note that ${warning}`));
  return badInput(msg`say which tiles are walls or have a cost: give ${options}. ${parts.join(". ")}`);
}

function tileLayerPaths({ layers }: TiledMap): string[] {
  return layers.filter(({ isTileLayer }) => isTileLayer).map(({ path }) => path);
}

const isObjectLayer = ({ fields }: Layer): boolean => fields.type === "objectgroup";

function objectLayerPaths({ layers }: TiledMap): string[] {
  return layers.filter(isObjectLayer).map(({ path }) => path);
}

/** An object layer is meant only if the name stands for no tile layer. A group never stands for its object layers. */
function findWallLayers(map: TiledMap, given: string): Layer[] {
  const name = given.normalize();
  const objectLayers = map.layers.filter((layer) => isObjectLayer(layer) && [layer.name, layer.path].includes(name));
  const namesTiles = map.layers.some((layer) => layer.isTileLayer && isNamed(layer, name));
  return objectLayers.length > 0 && !namesTiles ? objectLayers : findLayers(map, name, "wallLayers");
}

const isNamed = ({ name, path, groups }: Layer, wanted: string): boolean => [name, path, ...groups].includes(wanted);

/** The tile layers that have this name or path, or are in a group that has it. */
function findLayers(map: TiledMap, given: string, option: string): Layer[] {
  const name = checkName(given, option);
  const named = map.layers.filter((layer) => isNamed(layer, name));
  const found = named.filter(({ isTileLayer }) => isTileLayer);
  if (found.length > 0) return found;
  const problem = named.length > 0 ? "it holds objects or an image, not tiles" : "no layer has that name";
  const objects = option === "wallLayers" ? objectLayerPaths(map) : [];
  const others = objects.length > 0 ? `, and the object layers are ${listValues(objects)}` : "";
  throw badField(
    option,
    `is ${describe(name)}, but ${problem}; the tile layers are ${listValues(tileLayerPaths(map))}${others}`,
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

function applyLegend(builder: MapBuilder, tiles: Uint32Array, options: MapOptions): void {
  const listedMeaning = valueMeanings(options);
  const values = builder.fill(tiles, (gid) => listedMeaning(gid) ?? OPEN_SQUARE);
  const unlisted = values.filter((gid) => gid !== 0 && listedMeaning(gid) === undefined);
  if (unlisted.length === 0) return;
  const ids = listValues(unlisted);
  const advice = msg`list them in ${term("legend")}, or give ${term("unlisted")}`;
  throw badInput(msg`the layer has tile ids that the legend does not list: ${ids}; ${advice}`, { field: "legend" });
}

/** The tiles that `wallProperty` makes walls, and the value of `costProperty` on each tile that has it. */
function readProperties(
  tilesets: () => Tilesets,
  options: MapOptions,
): { wallTiles: Set<number>; tileCosts: Map<number, unknown> } {
  const valuesOf = (option: "wallProperty" | "costProperty"): [gid: number, value: unknown][] => {
    const name = options[option];
    if (!isGiven(name)) return [];
    const { properties } = tilesets();
    const values = properties.get(checkName(name, option));
    if (values !== undefined) return [...values];
    const known = `the tiles' properties are ${listValues(properties.keys())}`;
    const causes = [known, ...warnOfShapes(tilesets()), ...warnOfClasses(tilesets(), { [option]: name })];
    throw badField(option, `is ${describe(name)}, but no tile has that property; ${causes.join("; ")}`);
  };

  const wallTiles = valuesOf("wallProperty").flatMap(([gid, value]) => {
    const isWall = toBoolean(value);
    if (isWall !== undefined) return isWall ? gid : [];
    throw badInput(
      `${describe(options.wallProperty)} of tile ${gid} is ${describe(value)}, and must be true or false`,
      { field: "wallProperty" },
    );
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
