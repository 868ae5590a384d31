// What errors and warnings advise about symbols.
import { FIRST_TERRAIN, WALL } from "../../core/board/board.js";
import type { NewTerrain } from "../../core/board/input.js";
import { BYTE, legendOption, normalizeSymbol, parseNumber, START, TARGET } from "../../core/board/legend.js";
import { describe } from "../../core/board/values.js";
import { type Message, msg, option } from "../../core/message.js";
import { isSpace } from "./block.js";
import { RUN_OF_SQUARES, type Symbols } from "./symbols.js";

type Cells = ReadonlyMap<string, number | undefined>;

const MOST_NAMED = 5;

const SOKOBAN: readonly NewTerrain[] = [
  { symbol: "@", start: true },
  { symbol: "+", start: true },
  { symbol: ".", target: true },
  { symbol: "$", wall: true },
  { symbol: "*", wall: true },
  { symbol: "-", cost: 1 },
  { symbol: "_", cost: 1 },
];

const openOption = (symbol: string): Message => legendOption({ symbol, cost: 1 });

/** `cells` are the grid's distinct cells with their meanings. `repeated` are the unknown ones that occur again. */
export function adviseOnUnknown(cells: Cells, repeated: ReadonlySet<string>, symbols: Symbols): Message {
  const unknown = [...cells.keys()].filter((cell) => cells.get(cell) === undefined);
  const isSokoban = cells.has("#") && (cells.has("@") || cells.has("+")) && (cells.has("$") || cells.has("*"));
  if (isSokoban && unknown.every((cell) => SOKOBAN.some(({ symbol }) => symbol === cell))) {
    const legend = legendOption(...SOKOBAN.filter(({ symbol }) => cells.has(symbol)));
    return msg`this looks like a Sokoban level; to walk from the player to a goal, with boxes as walls, give ${legend}`;
  }
  const [first = ""] = unknown;
  if (first.length > 3 && symbols.distinctIn([first]).every((character) => symbols.knows(character))) {
    return msg`if each character is a square, give ${option("format", "ROWS")}`;
  }

  const areNumbers = unknown.every((cell) => !Number.isNaN(parseNumber(cell)) && !RUN_OF_SQUARES.test(cell));
  const named = unknown.slice(0, MOST_NAMED);
  // A symbol that occurs once probably marks an end that the grid still lacks.
  const meanings = [...cells.values()];
  const lacks = (end: number): boolean => !areNumbers && !meanings.some((meaning) => (meaning ?? 0) & end);
  const ends = [lacks(START) && { start: true }, lacks(TARGET) && { target: true }].filter(Boolean);
  const singles = named.filter((cell) => !repeated.has(cell)).sort();
  const guesses = named.map((symbol) => ({ symbol, ...(ends[singles.indexOf(symbol)] || { wall: true }) }));
  const [costs, walls, open] = [
    option("numbersAreCosts", true),
    option("unlisted", "WALL"),
    option("unlisted", "OPEN"),
  ];
  return [
    `a square is ${symbols.alphabet.summary}, or a symbol that the legend lists.`,
    first === "|" ? ' If "|" separates the squares, add the first line sep=|.' : "",
    areNumbers ? msg` If the numbers are costs, so that 1 is open and 0 is a wall, give ${costs}.` : "",
    msg` A legend makes a symbol a wall, the start or a target, or gives it a cost: for example ${legendOption(...guesses)}.`,
    unknown.length > MOST_NAMED ? msg` More symbols are unknown. To list only some, give ${walls} or ${open}.` : "",
  ];
}

/** A warning if the cell has a meaning that the user may not expect, or null. */
export function warnOfMeaning(cell: string, meaning: number | undefined, symbols: Symbols): Message | null {
  if (meaning === undefined || symbols.isListed(cell)) return null;
  if (/\p{Nd}/u.test(cell) && Number.isNaN(parseNumber(cell))) {
    return `${describe(cell)} is not a number, so it is read as an unlisted symbol`;
  }
  if (meaning !== WALL || symbols.options.numbersAreCosts) return null;
  if (symbols.options.unlisted) {
    if (cell === "") return "an empty cell is read as a wall, like every symbol that the legend does not list";
    if (!isSpace(cell) || symbols.isListed(" ")) return null;
    return msg`a space is read as a wall, because it is not listed; to make it open, add ${openOption(" ")}`;
  }
  if (cell === "W") return msg`W (water) is read as a wall; to allow moves on it, add ${openOption("W")}`;
  const hasCost = (digit: string): boolean => ((symbols.palette.meaningOf(digit) ?? 0) & BYTE) >= FIRST_TERRAIN;
  if (normalizeSymbol(cell) !== "1" || !Array.from("23456789").some(hasCost)) return null;
  const advice = msg`if 1 is a cost too, add ${openOption("1")}, or list it as a wall to confirm`;
  return msg`1 is read as a wall, although the legend gives other digits a cost; ${advice}`;
}
