// What errors and warnings advise about symbols. Options are written in the form that `rewordOptions` finds.
import { FIRST_TERRAIN, WALL } from "../../core/board/board.js";
import { BYTE, normalizeSymbol, parseNumber, START, TARGET } from "../../core/board/legend.js";
import { describe } from "../../core/board/values.js";
import { isSpace } from "./block.js";
import { RUN_OF_SQUARES, type Symbols } from "./symbols.js";

type Cells = ReadonlyMap<string, number | undefined>;

const MOST_NAMED = 5;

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

/** `cells` are the grid's distinct cells with their meanings. `repeated` are the unknown ones that occur again. */
export function adviseOnUnknown(cells: Cells, repeated: ReadonlySet<string>, symbols: Symbols): string {
  const unknown = [...cells.keys()].filter((cell) => cells.get(cell) === undefined);
  const isSokoban = cells.has("#") && (cells.has("@") || cells.has("+")) && (cells.has("$") || cells.has("*"));
  if (isSokoban && unknown.every((cell) => Object.hasOwn(SOKOBAN, cell))) {
    const legend = legendOption(...Object.entries(SOKOBAN).filter(([symbol]) => cells.has(symbol)));
    return `this looks like a Sokoban level; to walk from the player to a goal, with boxes as walls, give ${legend}`;
  }
  const [first = ""] = unknown;
  if (first.length > 3 && symbols.distinctIn([first]).every((character) => symbols.knows(character))) {
    return "if each character is a square, give format: ROWS";
  }

  const areNumbers = unknown.every((cell) => !Number.isNaN(parseNumber(cell)) && !RUN_OF_SQUARES.test(cell));
  const named = unknown.slice(0, MOST_NAMED);
  // A symbol that occurs once probably marks an end that the grid still lacks.
  const meanings = [...cells.values()];
  const lacks = (end: number): boolean => !areNumbers && !meanings.some((meaning) => (meaning ?? 0) & end);
  const ends = [lacks(START) && "start: true", lacks(TARGET) && "target: true"].filter(Boolean);
  const singles = named.filter((cell) => !repeated.has(cell)).sort();
  const guesses = named.map((cell) => [cell, ends[singles.indexOf(cell)] || "wall: true"] as const);
  return [
    `a square is ${symbols.alphabet.summary}, or a symbol that the legend lists.`,
    first === "|" && 'If "|" separates the squares, add the first line sep=|.',
    areNumbers && "If the numbers are costs, so that 1 is open and 0 is a wall, give numbersAreCosts: true.",
    `A legend makes a symbol a wall, the start or a target, or gives it a cost: for example ${legendOption(...guesses)}.`,
    unknown.length > MOST_NAMED &&
      "More symbols are unknown. To list only some, give unlisted: WALL or unlisted: OPEN.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** A warning if the cell has a meaning that the user may not expect, or null. */
export function warnOfMeaning(cell: string, meaning: number | undefined, symbols: Symbols): string | null {
  if (meaning === undefined || symbols.isListed(cell)) return null;
  if (/\p{Nd}/u.test(cell) && Number.isNaN(parseNumber(cell))) {
    return `${describe(cell)} is not a number, so it is read as an unlisted symbol`;
  }
  if (meaning !== WALL || symbols.options.numbersAreCosts) return null;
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
