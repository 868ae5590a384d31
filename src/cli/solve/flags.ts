import { badInput } from "../../core/errors.js";
import type { NewBoard, NewTerrain } from "../../core/board/input.js";
import { CORNER_RULES, MOVEMENTS } from "../../core/graph/movement.js";
import type { Point } from "../../core/point.js";
import { describe, listChoices } from "../../core/board/values.js";

/** The flags as they were typed. */
export interface Flags {
  readonly size?: string;
  readonly width?: string;
  readonly height?: string;
  readonly start?: string;
  readonly target?: readonly string[];
  readonly legend?: readonly string[];
  readonly movement?: string;
  readonly corners?: string;
  readonly offsets?: readonly string[];
  readonly maxSteps?: string;
  readonly maxCost?: string;
  readonly all?: boolean;
  readonly trace?: boolean;
  readonly json?: boolean;
  readonly out?: string;
  readonly server?: string;
  readonly key?: string;
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const OFFSET = /\(?([+-]?\d+) ?, ?([+-]?\d+)\)?(?:[\s;]+|(?<=\)),\s*|$)/gy;
/** Any character can be a symbol, even a comma or a space. A space after the comma is one only if = follows it. */
const LEGEND_ENTRY = /(.)[=:]([^,\s]+)(?:,(?: (?=.[=:]))?|$)/gsuy;

export function badFlag(flag: string, text: string, needed: string): Error {
  return badInput(`${flag} is ${describe(text)}, and must be ${needed}`);
}

/** What the flags say of the board, but for its ends. Only the spelling is checked here; `defineBoard` does the rest. */
export function parseBoardFlags(flags: Flags): NewBoard {
  const offsets = flags.offsets?.flatMap(parseOffsets);
  return {
    size: parseNumber("--size", flags.size),
    width: parseNumber("--width", flags.width),
    height: parseNumber("--height", flags.height),
    legend: flags.legend?.flatMap(parseLegend),
    movement: parseChoice("--movement", flags.movement, MOVEMENTS) ?? (offsets && "CUSTOM"),
    corners: parseChoice("--corners", flags.corners, CORNER_RULES),
    offsets,
    maxSteps: parseNumber("--max-steps", flags.maxSteps),
    maxCost: parseNumber("--max-cost", flags.maxCost),
  };
}

function parseNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!NUMBER.test(text.trim())) throw badFlag(flag, text, "a number");
  return Number(text);
}

function parseChoice<T extends string>(flag: string, text: string | undefined, choices: readonly T[]): T | undefined {
  if (text === undefined) return undefined;
  const choice = choices.find((name) => name === text.toUpperCase().replaceAll("-", "_"));
  if (choice === undefined) throw badFlag(flag, text, listChoices(choices).toLowerCase());
  return choice;
}

/** The matches of a sticky pattern, or null unless they make up the whole text. */
function splitBy(pattern: RegExp, text: string): RegExpExecArray[] | null {
  const matches = [...text.matchAll(pattern)];
  return matches.length > 0 && matches.map(([whole]) => whole).join("") === text ? matches : null;
}

function parseOffsets(text: string): Point[] {
  const pairs = splitBy(OFFSET, text.trim());
  if (pairs === null) throw badFlag("--offsets", text, "X,Y pairs with spaces between, such as '1,0 0,1 -1,-1'");
  return pairs.map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

function parseLegend(text: string): NewTerrain[] {
  const refusal = (): Error => badFlag("--legend", text, "symbols, each with a cost, wall or open: '~=2.5,T=wall'");
  const entries = splitBy(LEGEND_ENTRY, text);
  if (entries === null) throw refusal();
  return entries.map(([, symbol, meaning]) => {
    if (meaning.toLowerCase() === "wall") return { symbol, wall: true };
    if (meaning.toLowerCase() === "open") return { symbol, cost: 1 };
    if (!NUMBER.test(meaning)) throw refusal();
    return { symbol, cost: Number(meaning) };
  });
}
