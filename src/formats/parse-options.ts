// Legends and offsets as users type them, in the command's flags and in the editor's fields.
import type { Meaning, NewTerrain } from "../core/board/input.js";
import type { Ground } from "../core/board/terrain.js";
import { describe } from "../core/board/values.js";
import { badInput } from "../core/errors.js";
import type { Point } from "../core/point.js";

/** Any one character, even a comma or a space; or text in quotes; or a word, a number or a range. */
const SYMBOL = String.raw`(.|"[^"]+"|[^\s,;=:]+)`;

/** How one field of an entry is written. Fields are joined with +. */
interface Notation {
  readonly pattern: string;
  readonly parse: (text: string) => unknown;
  readonly format: (entry: NewTerrain) => string | false | null | undefined;
}

const flag = (name: "wall" | "start" | "target" | "keep"): Notation => ({
  pattern: name,
  parse: () => true,
  format: (entry) => entry[name] && name,
});

const directions = (name: "exits" | "entries"): Notation => ({
  pattern: `${name}:[a-z_/-]*`,
  parse: (text) => text.slice(name.length).toUpperCase().replaceAll("-", "_").match(/\w+/g) ?? [],
  format: (entry) => entry[name] && `${name}:${entry[name].join("/").toLowerCase()}`,
});

const NOTATIONS: Record<keyof Meaning | keyof Ground, Notation> = {
  wall: flag("wall"),
  start: flag("start"),
  target: flag("target"),
  cost: {
    pattern: String.raw`open|[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`,
    parse: (text) => (text === "open" ? 1 : Number(text)),
    format: ({ cost }) => (cost === 1 ? "open" : cost?.toString()),
  },
  exits: directions("exits"),
  entries: directions("entries"),
  keep: flag("keep"),
};

const PART = Object.values(NOTATIONS)
  .map(({ pattern }) => pattern)
  .join("|");
const ENTRY = String.raw`\s*${SYMBOL}\s*[=:]\s*((?:${PART})(?:\+(?:${PART}))*)(?:,|;(?!=))?`;

/** Reads "~=2.5, T=wall, A=start, 10..20=open, >=2+exits:right/up". `defineBoard` checks the values. */
export function parseLegend(text: string, name = "the legend"): NewTerrain[] {
  const matches = [...text.matchAll(new RegExp(ENTRY, "gisuy"))];
  const rest = text.slice(matches.reduce((length, [entry]) => length + entry.length, 0)).trim();
  const blank = new RegExp(String.raw`^${SYMBOL}\s*[=:]\s*\?`, "su").exec(rest)?.[1];
  if (blank !== undefined) {
    const found = `${name} has ? for ${describe(unquote(blank))}`;
    throw badInput(`${found}; replace it with wall, open, start, target or a cost`);
  }
  if (rest !== "") {
    const form = "an entry is a symbol, = and then a cost, wall, open, start or target, as in ~=2.5,T=wall,A=start";
    throw badInput(`${name} is ${describe(text)}, and ${describe(rest)} is not an entry; ${form}`);
  }
  return matches.map(([, symbol, meaning]) =>
    (meaning.toLowerCase().match(new RegExp(PART, "g")) ?? []).reduce<NewTerrain>(
      (entry, part) => ({ ...entry, ...parsePart(part) }),
      { symbol: unquote(symbol) },
    ),
  );
}

const unquote = (symbol: string): string => symbol.replace(/^"(.+)"$/s, "$1");

function parsePart(part: string): Meaning {
  const matches = Object.entries(NOTATIONS).filter(([, { pattern }]) => new RegExp(`^(?:${pattern})$`).test(part));
  return Object.fromEntries(matches.map(([name, { parse }]) => [name, parse(part)]));
}

/** The text that `parseLegend` reads as these entries. An entry without a meaning gets a ? to fill in. */
export function formatLegend(entries: readonly NewTerrain[]): string {
  return entries.map(formatEntry).join(", ");
}

function formatEntry(entry: NewTerrain): string {
  const { symbol } = entry;
  const parts = Object.values(NOTATIONS).map(({ format }) => format(entry));
  return `${/[\s,;=:]/.test(symbol) ? `"${symbol}"` : symbol}=${parts.filter(Boolean).join("+") || "?"}`;
}

/** Reads "(1, 2) (-1, 2)" or "1,2 -1,2". */
export function parseOffsets(text: string, name = "the list of moves"): Point[] {
  const numbers = text.split(/[\s,;()]+/).filter((word) => word !== "");
  if (numbers.length % 2 !== 0 || !numbers.every((word) => /^[-+]?\d+$/.test(word))) {
    throw badInput(`${name} is ${describe(text)}, and must be pairs of whole numbers, such as 1,2 -1,2`);
  }
  return Array.from({ length: numbers.length / 2 }, (_, pair) => ({
    x: Number(numbers[2 * pair]),
    y: Number(numbers[2 * pair + 1]),
  }));
}
