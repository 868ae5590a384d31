// What errors and warnings advise about symbols.
import { FIRST_TERRAIN, OPEN, WALL } from "../../core/board/board.js";
import type { NewTerrain } from "../../core/board/input.js";
import { BYTE, legendOption, normalizeSymbol, parseNumber, TARGET } from "../../core/board/legend.js";
import { countOf, describe } from "../../core/board/values.js";
import { formatCount } from "../../core/limits.js";
import { type Mention, type Message, msg, option } from "../../core/message.js";
import { isSpace } from "./block.js";
import { END_WITH_COST, RUN_OF_SQUARES, type Symbols } from "./symbols.js";

type Cells = ReadonlyMap<string, number | undefined>;

const MOST_NAMED = 10;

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

/** A legend with a blank for each meaning. It is an error until they are filled in. */
function blankLegend(symbols: readonly string[]): Mention {
  const entries = symbols.map((symbol) => `{symbol: ${describe(symbol)}, ?}`).join(", ");
  const text = `legend: [${entries}] (a meaning is written like wall: true, or cost: 1 for open)`;
  return { kind: "option", text, name: "legend", value: symbols.map((symbol) => ({ symbol })) };
}

/** Whether `numbersAreCosts` would give the cell a meaning that is likely to be the right one. */
export function mayBeCost(cell: string): boolean {
  return END_WITH_COST.test(cell) || (!Number.isNaN(parseNumber(cell)) && !RUN_OF_SQUARES.test(cell));
}

/** `cells` are the grid's distinct cells with their meanings. `counts` has the unknown ones, as counted `where`. */
export function adviseOnUnknown(
  cells: Cells,
  counts: ReadonlyMap<string, number>,
  where: string,
  symbols: Symbols,
): Message {
  const unknown = [...counts.keys()];
  const isSokoban = cells.has("#") && (cells.has("@") || cells.has("+")) && (cells.has("$") || cells.has("*"));
  if (isSokoban && unknown.every((cell) => SOKOBAN.some(({ symbol }) => symbol === cell))) {
    const legend = legendOption(...SOKOBAN.filter(({ symbol }) => cells.has(symbol)));
    return msg`this looks like a Sokoban level; to walk from the player to a goal, with boxes as walls, give ${legend}`;
  }
  const [first = ""] = unknown;
  if (first.length > 3 && symbols.distinctIn([first]).every((character) => symbols.knows(character))) {
    return msg`if each character is a square, give ${option("format", "ROWS")}`;
  }

  const areNumbers = unknown.every(mayBeCost);
  const named = [...counts].sort(([, a], [, b]) => b - a).slice(0, MOST_NAMED);
  const listed = named.map(([cell, count]) => `${describe(cell)} (${count === 1 ? "once" : countOf(count, "time")})`);
  const others = unknown.length - named.length;
  const legend = blankLegend(named.map(([cell]) => cell));
  const [costs, walls, open] = [
    option("numbersAreCosts", true),
    option("unlisted", "WALL"),
    option("unlisted", "OPEN"),
  ];
  return [
    `a square is ${symbols.alphabet.summary}, or a symbol that the legend lists.`,
    ` Unknown${where}: ${listed.join(", ")}${others > 0 ? ` and ${formatCount(others)} more` : ""}.`,
    msg` Give ${legend}, and replace each ? with wall, open, start, target or a cost.`,
    first === "|" ? ' If "|" separates the squares, add the first line sep=|.' : "",
    areNumbers ? msg` If the numbers are costs, so that 1 is open and 0 is a wall, give ${costs}.` : "",
    others > 0 ? msg` To list only some symbols, give ${walls} or ${open}.` : "",
  ];
}

/** A warning if the cell has a meaning that the user may not expect, or null. */
export function warnOfMeaning(cell: string, meaning: number | undefined, symbols: Symbols): Message | null {
  if (meaning === undefined || symbols.isListed(cell)) return null;
  if (symbols.options.numbersAreCosts && END_WITH_COST.test(cell)) return null;
  // No other cost is large enough to have a thousands separator.
  if (symbols.options.numbersAreCosts && /^1[.,]000$/.test(cell)) {
    return `${describe(cell)} is read as the cost 1; if it is a thousand, write 1000`;
  }
  if (/\p{Nd}/u.test(cell) && Number.isNaN(parseNumber(cell))) {
    return `${describe(cell)} is not a number, so it is read as an unlisted symbol`;
  }
  const isUsualWall =
    cell === "#" ||
    (!symbols.options.numbersAreCosts && /^(?:1|true)$/.test(normalizeSymbol(cell)) && !symbols.isListed("1"));
  if (meaning === OPEN && isUsualWall && symbols.options.unlisted) {
    const wall = legendOption({ symbol: cell, wall: true });
    return msg`${describe(cell)} is read as open, because it is not listed; if it is a wall, add ${wall}`;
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

export function isTargetByDefault(cell: string, meaning: number | undefined, symbols: Symbols): boolean {
  return meaning === TARGET && /^g$/i.test(cell) && !symbols.isListed(cell);
}

export function warnOfTargets(cell: string, count: number): Message {
  const found = `${describe(cell)} is read as a target, so the grid has ${countOf(count, "target")}`;
  return msg`${found}; to confirm that or give it another meaning, list it in ${option("legend")}`;
}
