// Legends and offsets as users type them, in the command's flags and in the editor's fields.
import type { NewTerrain } from "../core/board/input.js";
import { describe } from "../core/board/values.js";
import { badInput } from "../core/errors.js";
import type { Direction } from "../core/graph/movement.js";
import type { Point } from "../core/point.js";

/** Any one character, even a comma or a space; or text in quotes; or a word, a number or a range. */
const SYMBOL = String.raw`(.|"[^"]+"|[^\s,;=:]+)`;
const PART = String.raw`wall|open|start|target|(?:exits|entries):[a-z_/-]*|[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const ENTRY = String.raw`\s*${SYMBOL}\s*[=:]\s*((?:${PART})(?:\+(?:${PART}))*)(?:,|;(?!=))?`;

/** Reads "~=2.5, T=wall, A=start, 10..20=open, >=2+exits:right/up". `defineBoard` checks the values. */
export function parseLegend(text: string, name = "the legend"): NewTerrain[] {
  const matches = [...text.matchAll(new RegExp(ENTRY, "gisuy"))];
  const rest = text.slice(matches.reduce((length, [entry]) => length + entry.length, 0)).trim();
  if (rest !== "") {
    const form = "an entry is a symbol, = and then a cost, wall, open, start or target, as in ~=2.5,T=wall,A=start";
    throw badInput(`${name} is ${describe(text)}, and ${describe(rest)} is not an entry; ${form}`);
  }
  return matches.map(([, symbol, meaning]) =>
    (meaning.toLowerCase().match(new RegExp(PART, "g")) ?? []).reduce<NewTerrain>(
      (entry, part) => ({ ...entry, ...parsePart(part) }),
      { symbol: symbol.replace(/^"(.+)"$/s, "$1") },
    ),
  );
}

function parsePart(part: string): Partial<NewTerrain> {
  if (part === "wall" || part === "start" || part === "target") return { [part]: true };
  if (!part.includes(":")) return { cost: part === "open" ? 1 : Number(part) };
  const [field, directions] = part.split(":");
  return { [field]: (directions.toUpperCase().replaceAll("-", "_").match(/\w+/g) ?? []) as Direction[] };
}

/** The text that `parseLegend` reads as these entries. */
export function formatLegend(entries: readonly NewTerrain[]): string {
  return entries.map(formatEntry).join(", ");
}

function formatEntry({ symbol, cost, wall, start, target, exits, entries }: NewTerrain): string {
  const parts = [
    wall && "wall",
    start && "start",
    target && "target",
    cost === 1 ? "open" : cost,
    exits && `exits:${exits.join("/").toLowerCase()}`,
    entries && `entries:${entries.join("/").toLowerCase()}`,
  ];
  return `${/[\s,;=:]/.test(symbol) ? `"${symbol}"` : symbol}=${parts.filter(Boolean).join("+")}`;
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

const ADVICE = /\b(format|unlisted|numbersAreCosts|movement): ([A-Z_]+|true)\b|\blegend: (\[\{symbol: "[^]*?\w\}\])/g;

/**
 * The reader's errors and warnings name options as the API does: `format: CSV`, `legend: [{symbol: "1", cost: 1}]`.
 * This rewrites each for another interface, by default as a flag. `reword` gets a legend as `formatLegend` writes it.
 */
export function rewordOptions(message: string, reword: (option: string, value: string) => string = asFlag): string {
  return message.replace(ADVICE, (whole, option: string | undefined, value: string, legend: string) => {
    if (option !== undefined) return reword(option, value);
    try {
      const json = legend.replace(/"(?:\\.|[^"])*"|(\w+):/g, (text, key?: string) => (key ? `"${key}":` : text));
      return reword("legend", formatLegend(JSON.parse(json) as NewTerrain[]));
    } catch {
      // The message quotes text of the user's that only looks like a legend.
      return whole;
    }
  });
}

function asFlag(option: string, value: string): string {
  if (option === "numbersAreCosts") return "--numbers-are-costs";
  if (option === "legend") return `--legend '${value.replaceAll("'", String.raw`'\''`)}'`;
  return `--${option} ${value.toLowerCase().replaceAll("_", "-")}`;
}
