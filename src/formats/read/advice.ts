// What errors and warnings advise about symbols. Options are written in the form that `rewordOptions` finds.
import { FIRST_TERRAIN, WALL } from "../../core/board/board.js";
import { BYTE, normalizeSymbol, parseNumber } from "../../core/board/legend.js";
import { describe } from "../../core/board/values.js";
import { isSpace } from "./block.js";
import type { Symbols } from "./symbols.js";

const MOST_NAMED = 12;

const SOKOBAN: Readonly<Record<string, string>> = {
  "@": "start: true",
  "+": "start: true",
  ".": "target: true",
  $: "wall: true",
  "*": "wall: true",
  "-": "cost: 1",
  _: "cost: 1",
};

/** Each entry is a symbol and its fields, such as ["#", "wall: true"]. */
export function legendOption(...entries: (readonly [symbol: string, fields: string])[]): string {
  return `legend: [${entries.map(([symbol, fields]) => `{symbol: ${describe(symbol)}, ${fields}}`).join(", ")}]`;
}

/** `cells` are the grid's distinct cells. Those with no meaning are the unknown ones. */
export function adviseOnUnknown(cells: ReadonlyMap<string, number | undefined>, symbols: Symbols): string {
  const unknown = [...cells.keys()].filter((cell) => cells.get(cell) === undefined);
  const isSokoban = cells.has("#") && (cells.has("@") || cells.has("+")) && (cells.has("$") || cells.has("*"));
  if (isSokoban && unknown.every((cell) => Object.hasOwn(SOKOBAN, cell))) {
    const legend = legendOption(...Object.entries(SOKOBAN).filter(([symbol]) => cells.has(symbol)));
    return `this looks like a Sokoban level; to walk from the player to a goal, with boxes as walls, give ${legend}`;
  }

  const [first, ...others] = unknown;
  const more = others.length > MOST_NAMED ? " and more" : "";
  return [
    `a square is ${symbols.alphabet.summary}, or a symbol that the legend lists.`,
    others.length > 0 && `Also unknown: ${others.slice(0, MOST_NAMED).map(describe).join(", ")}${more}.`,
    first === "|" && 'If "|" separates the squares, add the first line sep=|.',
    unknown.every((cell) => !Number.isNaN(parseNumber(cell))) &&
      "If the numbers are costs, so that 1 is open and 0 is a wall, give numbersAreCosts: true.",
    `To say what a symbol is, give for example ${legendOption([first ?? "~", "wall: true"])}, or a cost, start or target in place of wall.`,
    others.length > 1 && "With unlisted: WALL, only the symbols that are not walls need an entry.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A warning if the cell has a meaning that the user may not expect, or null. */
export function warnOfMeaning(cell: string, meaning: number | undefined, symbols: Symbols): string | null {
  if (meaning !== WALL || symbols.isListed(cell) || symbols.options.numbersAreCosts) return null;
  if (symbols.options.unlisted) {
    if (cell === "") return "an empty cell is read as a wall, like every symbol that the legend does not list";
    if (!isSpace(cell) || symbols.isListed(" ")) return null;
    return `a space is read as a wall, because it is not listed; to make it open, add ${legendOption([" ", "cost: 1"])}`;
  }
  if (cell === "W") return `W (water) is read as a wall; to allow moves on it, add ${legendOption(["W", "cost: 1"])}`;
  const hasCost = (digit: string): boolean => ((symbols.palette.meaningOf(digit) ?? 0) & BYTE) >= FIRST_TERRAIN;
  if (normalizeSymbol(cell) !== "1" || !Array.from("23456789").some(hasCost)) return null;
  const advice = `if 1 is a cost too, add ${legendOption(["1", "cost: 1"])}, or list it as a wall to confirm`;
  return `1 is read as a wall, although the legend gives other digits a cost; ${advice}`;
}
