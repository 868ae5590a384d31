// Reads an IntGrid layer of an LDtk project (https://ldtk.io/json/).
import { checkWholeNumber, countOf, describe, isGiven, MAX_INT } from "../../core/board/values.js";
import { badField, badInput } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import { msg, term } from "../../core/message.js";
import { MapBuilder, OPEN_SQUARE, valueMeanings, WALL_SQUARE } from "./builder.js";
import {
  checkMapSize,
  checkObjects,
  checkPathLengths,
  checkString,
  type Fields,
  inPart,
  listValues,
  parseJsonObject,
} from "./checks.js";
import { type MapChoices, type MapHost, type MapOptions, type MapResult, NO_CHOICES } from "./kind.js";

/** A level or a layer. */
interface Part {
  readonly name: string;
  readonly fields: Fields;
}

export function readLdtk(text: string, options: MapOptions, host: MapHost): MapResult {
  const listedMeaning = valueMeanings(options);
  const project = parseJsonObject(text);
  const level = choose(levelsOf(project), options.level, "level", "level");
  const layers = inPart(`level ${describe(level.name)}`, () => intGridLayers(loadLevel(level.fields, host)));
  const { name, fields } = choose(layers, options.layer, "IntGrid layer", "layer");

  return inPart(`layer ${describe(name)}`, () => {
    const size = checkMapSize(fields.__cWid, fields.__cHei);
    const builder = new MapBuilder(size);
    const numbers = checkValues(fields, size.width * size.height);
    const found = builder.fill(numbers, (value) => listedMeaning(value) ?? (value === 0 ? OPEN_SQUARE : WALL_SQUARE));
    const assumedWalls = found.filter((value) => value !== 0 && listedMeaning(value) === undefined);
    // With only one value and no legend, there is no other sensible reading.
    const isAssumed = assumedWalls.length > (isGiven(options.legend) ? 0 : 1);
    const nameOf = (value: number): string | undefined => nameOfValue(project, name, value);
    const walls = listValues(assumedWalls, (value) =>
      nameOf(value) ? `${value} (${describe(nameOf(value))})` : `${value}`,
    );
    const warning = msg`these IntGrid values are read as walls: ${walls}; give ${term("legend")} to change that`;
    return { map: builder.toMap(), values: { ...size, numbers, nameOf }, warnings: isAssumed ? [warning] : [] };
  });
}

function nameOfValue(project: Fields, layerName: string, value: number): string | undefined {
  const layer = layerDefinitions(project).find(({ identifier }) => identifier === layerName);
  const name = checkObjects(layer?.intGridValues ?? [], "intGridValues").find(
    (each) => each.value === value,
  )?.identifier;
  return typeof name === "string" ? name : undefined;
}

function layerDefinitions({ defs }: Fields): Fields[] {
  return checkObjects((defs as Fields | undefined)?.layers ?? [], "defs.layers");
}

export function listLdtkChoices(text: string): MapChoices {
  const project = parseJsonObject(text);
  const levels = levelsOf(project);
  const external = levels.filter(({ fields }) => isExternal(fields));
  // The definitions list the layers even when the levels are in other files.
  const definitions = layerDefinitions(project);
  const layers = [
    ...definitions.filter(isIntGrid).map(({ identifier }) => checkString(identifier, "a layer's identifier")),
    ...levels.flatMap(({ fields }) => (isExternal(fields) ? [] : intGridLayers(fields).map(({ name }) => name))),
  ];
  return {
    ...NO_CHOICES,
    levels: levels.map(({ name }) => name),
    layers: [...new Set(layers)],
    files: external.map(({ fields }) => fields.externalRelPath as string),
  };
}

/** Levels of different worlds may have the same identifier. All levels are then named "World/Level". */
function levelsOf(project: Fields): Part[] {
  const nameOf = ({ identifier }: Fields): string => checkString(identifier, "an identifier");
  // An .ldtkl file holds one level.
  if ("layerInstances" in project) return [{ name: nameOf(project), fields: project }];

  const worlds = checkObjects(project.worlds ?? [], "worlds");
  const levels = (worlds.length > 0 ? worlds : [project]).flatMap((world) =>
    checkObjects(world.levels, "levels").map((fields) => ({ world, name: nameOf(fields), fields })),
  );
  const areUnique = worlds.length === 0 || new Set(levels.map(({ name }) => name)).size === levels.length;
  if (areUnique) return levels;
  checkPathLengths(levels.reduce((sum, { world }) => sum + nameOf(world).length, 0));
  return levels.map(({ world, name, fields }) => ({ name: `${nameOf(world)}/${name}`, fields }));
}

function isExternal(level: Fields): boolean {
  return !isGiven(level.layerInstances) && typeof level.externalRelPath === "string";
}

function loadLevel(level: Fields, { readText }: MapHost): Fields {
  if (!isExternal(level)) return level;
  const file = level.externalRelPath as string;
  if (readText === undefined) throw badInput(`it is saved in the separate file ${describe(file)}; read that file`);
  const text = readText(file);
  return inPart(describe(file), () => parseJsonObject(text));
}

function isIntGrid(layer: Fields): boolean {
  return layer.__type === "IntGrid";
}

function intGridLayers(level: Fields): Part[] {
  return checkObjects(level.layerInstances, "layerInstances")
    .filter(isIntGrid)
    .map((fields) => ({ name: checkString(fields.__identifier, "a layer's __identifier"), fields }));
}

/** The part with the wanted name. Without a name, the only part. */
function choose(parts: readonly Part[], wanted: string | undefined, noun: string, option: string): Part {
  if (parts.length === 0) throw badInput(`the file has no ${noun}`);
  const matches = isGiven(wanted) ? parts.filter(({ name }) => name === wanted) : parts;
  if (matches.length === 1) return matches[0];
  const names = listValues(parts.map(({ name }) => name));
  if (!isGiven(wanted))
    throw badInput(msg`there is more than one ${noun}; give ${term(option)} with one of ${names}`, { field: option });
  const found = matches.length === 0 ? `no ${noun}` : `more than one ${noun}`;
  throw badField(option, `is ${describe(wanted)}, but ${found} has that name; the ${noun}s are ${names}`);
}

function checkValues({ intGridCsv: values, intGrid }: Fields, count: number): number[] {
  if (values === undefined && intGrid !== undefined) {
    throw badInput("it was saved by a version of LDtk before 0.8; open the project in a newer LDtk and save it");
  }
  if (!Array.isArray(values)) throw badInput(`intGridCsv is ${describe(values)}, and must be a list`);
  if (values.length !== count) {
    throw badInput(`intGridCsv has ${countOf(values.length, "value")}, and the size needs ${formatCount(count)}`);
  }
  for (const value of values) checkWholeNumber(value, "a value of intGridCsv", 0, MAX_INT);
  return values as number[];
}
