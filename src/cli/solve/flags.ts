// Turns flags into the API's fields. Only the spelling is checked here; `defineBoard` and the readers check the values.
import { GRID_FORMATS, type NewBoard, type NewLink, type NewTerrain, UNLISTED } from "../../core/board/input.js";
import { normalizeSymbol } from "../../core/board/legend.js";
import { describe, listChoices } from "../../core/board/values.js";
import { badInput, type ErrorDetails } from "../../core/errors.js";
import { CORNER_RULES, DIRECTIONS, hexLayout, MOVEMENTS, WRAPS } from "../../core/graph/movement.js";
import type { Mention } from "../../core/message.js";
import type { Point } from "../../core/point.js";
import { MAP_OPTIONS, type MapOptions } from "../../formats/maps/kind.js";
import { formatLegend, parseLegend, parseOffsets } from "../../formats/parse-options.js";

/** The flags as they were typed. */
export interface Flags {
  readonly size?: string;
  readonly width?: string;
  readonly height?: string;
  readonly start?: string;
  readonly target?: readonly string[];
  /** Not a flag. A command sets it if it needs no start or target. */
  readonly mapOnly?: boolean;

  readonly legend?: readonly string[];
  readonly unlisted?: string;
  readonly numbersAreCosts?: boolean;
  readonly format?: string;
  readonly encoding?: string;

  readonly wallLayer?: readonly string[];
  readonly wallProperty?: string;
  readonly costProperty?: string;
  readonly layer?: string;
  readonly level?: string;
  readonly threshold?: string;
  readonly maze?: boolean;
  readonly unknown?: string;
  readonly metres?: boolean;

  readonly movement?: string;
  readonly corners?: string;
  readonly offsets?: readonly string[];
  readonly exits?: readonly string[];
  readonly entries?: readonly string[];
  readonly link?: readonly string[];
  readonly oneWayLink?: readonly string[];
  readonly wrap?: string;
  readonly agentSize?: string;
  readonly agentRadius?: string;
  readonly turnCost?: string;
  readonly heading?: string;
  readonly maxSteps?: string;
  readonly maxCost?: string;

  readonly tour?: boolean;
  readonly keepOrder?: boolean;
  readonly return?: boolean;

  readonly within?: string;
  readonly inSight?: boolean;
  readonly smooth?: boolean;
  readonly all?: boolean;
  readonly trace?: boolean;
  readonly json?: boolean;
  readonly out?: string;
  readonly distances?: string;
  readonly server?: string;
  readonly key?: string;
}

export const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** The fields that a message calls by their flags. Others, such as `start`, may have come from the file. */
const FLAG_FIELDS = new Set<string>([
  ...["maxSteps", "maxCost", "agentSize", "agentRadius", "turnCost", "numbersAreCosts", "within", "inSight"],
  ...Object.values(MAP_OPTIONS).flat(),
]);

export function badFlag(flag: string, text: string, needed: string, details?: ErrorDetails): Error {
  return badInput(`${flag} is ${describe(text)}, and must be ${needed}`, details);
}

/** The flag for a field of the API or an option of a map reader. */
export function flagOf(field: string): string {
  return field === "wallLayers" ? "--wall-layer" : `--${field.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

/** A part of a message in the command's words. */
export function asFlag(mention: Mention): string {
  if (mention.kind !== "option") {
    const stop = /^stops\[(\d+)\]$/.exec(mention.text)?.[1];
    if (stop !== undefined) return `target number ${Number(stop) + 1}`;
    // The command puts even one target in a list.
    return FLAG_FIELDS.has(mention.text) ? flagOf(mention.text) : mention.text.replace(/^targets\[\d+\]$/, "target");
  }
  const { name, value = true } = mention;
  if (value === true) return flagOf(name);
  if (typeof value === "string") return `${flagOf(name)} ${listNames([value])}`;
  return `${flagOf(name)} '${formatLegend(value).replaceAll("'", String.raw`'\''`)}'`;
}

/** The fields that can be parsed without the board. A flag that is not given leaves its field out. */
export function parseBoardFlags(flags: Flags): NewBoard {
  const offsets = flags.offsets?.flatMap((text) => parseOffsets(text, "--offsets"));
  return withoutUndefined({
    size: parseNumber("--size", flags.size),
    width: parseNumber("--width", flags.width),
    height: parseNumber("--height", flags.height),
    format: parseChoice("--format", flags.format, GRID_FORMATS),
    legend: parseLegendFlags(flags),
    unlisted: parseChoice("--unlisted", flags.unlisted, UNLISTED),
    numbersAreCosts: flags.numbersAreCosts,
    movement: parseChoice("--movement", flags.movement, MOVEMENTS, listMovements()) ?? (offsets && "CUSTOM"),
    corners: parseChoice("--corners", flags.corners, CORNER_RULES),
    offsets,
    wrap: parseChoice("--wrap", flags.wrap, WRAPS),
    agentSize: parseNumber("--agent-size", flags.agentSize),
    turnCost: parseNumber("--turn-cost", flags.turnCost),
    heading: parseChoice("--heading", flags.heading, DIRECTIONS),
    maxSteps: parseNumber("--max-steps", flags.maxSteps),
    maxCost: parseNumber("--max-cost", flags.maxCost),
  });
}

/** The options that only a map file takes. */
export function parseMapFlags(flags: Flags): MapOptions {
  return withoutUndefined({
    wallLayers: flags.wallLayer,
    wallProperty: flags.wallProperty,
    costProperty: flags.costProperty,
    layer: flags.layer,
    level: flags.level,
    threshold: parseNumber("--threshold", flags.threshold),
    maze: flags.maze,
    unknown: parseChoice("--unknown", flags.unknown, UNLISTED),
  });
}

export function parseLinks(flags: Flags, locate: (flag: string, square: string) => Point): NewLink[] {
  const parse = (flag: string, text: string): NewLink => {
    const words = text
      .trim()
      .replace(/\s*,\s*/g, ",")
      .split(/\s+/);
    const [from, to, cost = "1"] = words;
    if (words.length < 2 || words.length > 3 || !NUMBER.test(cost)) {
      throw badFlag(flag, text, "two squares and then a cost, which may be left out: '2,1 4,0 3'");
    }
    return { from: locate(flag, from), to: locate(flag, to), cost: Number(cost), oneWay: flag !== "--link" };
  };
  return [
    ...(flags.link ?? []).map((text) => parse("--link", text)),
    ...(flags.oneWayLink ?? []).map((text) => parse("--one-way-link", text)),
  ];
}

export function parseNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!NUMBER.test(text.trim())) throw badFlag(flag, text, "a number");
  return Number(text);
}

function parseChoice<T extends string>(
  flag: string,
  text: string | undefined,
  choices: readonly T[],
  needed = listNames(choices),
): T | undefined {
  if (text === undefined) return undefined;
  const choice = choices.find((name) => name === text.toUpperCase().replaceAll("-", "_"));
  if (choice === undefined) throw badFlag(flag, text, needed);
  return choice;
}

function listNames(choices: readonly string[]): string {
  return listChoices(choices).toLowerCase().replaceAll("_", "-");
}

function listMovements(): string {
  const squares = MOVEMENTS.filter((movement) => hexLayout(movement) === null);
  return `${listNames(squares)}, or on hexes ${listNames(MOVEMENTS.filter(hexLayout))}`;
}

/** --legend, with the directions of --exits and --entries added to their symbols. */
function parseLegendFlags(flags: Flags): NewTerrain[] | undefined {
  const legend = (flags.legend ?? []).flatMap((text) => parseLegend(text, "--legend"));
  for (const field of ["exits", "entries"] as const) {
    const flag = flagOf(field);
    // One flag may hold several symbols: '>=right,up v=down'.
    for (const text of (flags[field] ?? []).flatMap((value) => value.split(/(?<=\w)[,;\s]+(?=[^,;\s]+=)/))) {
      const [, symbol, names] = /^(.+)=(.*)$/s.exec(text) ?? [];
      if (symbol === undefined) throw badFlag(flag, text, "a symbol and its directions, such as '>=right,up,down'");
      const directions = (names.match(/[^,/\s]+/g) ?? []).flatMap(
        (name) => parseChoice(`a direction of ${flag}`, name, DIRECTIONS) ?? [],
      );
      const index = legend.findIndex((entry) => normalizeSymbol(entry.symbol) === normalizeSymbol(symbol));
      if (index < 0) legend.push({ symbol, [field]: directions });
      else if (legend[index][field] === undefined) legend[index] = { ...legend[index], [field]: directions };
      else throw badInput(`${flag} gives ${describe(symbol)} twice; list all of its directions together`);
    }
  }
  return legend.length === 0 ? undefined : legend;
}

function withoutUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
