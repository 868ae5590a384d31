import { type Board, FIRST_TERRAIN, hasEnds, OPEN, squareAt, WALL } from "../core/board/board.js";
import { spareSymbols } from "../core/board/legend.js";
import { type Ground, needsSymbol, type Terrain } from "../core/board/terrain.js";
import { forEachCoveredRow, isLargeAgent } from "../core/graph/agent.js";
import { type Direction, hexLayout, type HexLayout, STANDARD_OFFSETS, type Wrap } from "../core/graph/movement.js";
import { formatPoint, type Point } from "../core/point.js";
import { findCrossings, hasJumps } from "./jumps.js";
import { isActive } from "./links.js";
import { findOneWaySquares, type OneWaySquare } from "./one-way.js";

/** Up to this width, a space between squares makes them look square and still fits a terminal. */
const WIDEST_SPACED = 40;
/** Numbers and thin walls make every square several characters wide, which is too much for a larger board. */
const MOST_NUMBERED_SQUARES = 1024 * 1024;
const MOST_THIN_WALL_SQUARES = 256 * 256;
/** The most links, and the most moves across links and edges, that are listed under the drawing. */
const MOST_LISTED = 20;

/** These continue the bytes of `Board.squares`. From FIRST_NUMBER on is a square with the number of a move or a stop. */
const [START, TARGET, PATH, LINK_END, FOOTPRINT, BLANK, FIRST_NUMBER] = [256, 257, 258, 259, 260, 261, 262];

/** Characters that fill one column and do nothing else to a terminal. */
const PLAIN = /^[!-~¡-¬®-ɏΑ-ΡΣ-ωА-я←-↓∀-⋿─-▟]$/;

const ANSI = { open: "2", wall: "", terrain: "33", start: "1;32", target: "1;31", path: "1;36", rule: "35" };

const WRAPPED_EDGES: Readonly<Record<Wrap, string[]>> = {
  NONE: [],
  HORIZONTAL: ["the left and right edges join"],
  VERTICAL: ["the top and bottom edges join"],
  BOTH: ["the left and right edges join, and so do the top and bottom"],
};

/** What is printed for a square, and its ANSI style. */
type Glyph = readonly [text: string, style: string];
type Cells = Uint16Array | Uint32Array;
/** Prints a row of cells, with a gap between each two. */
type RowPrinter = (cells: Cells, gap: string) => string;

export interface TextOptions {
  readonly colour?: boolean;
  /** A tour's targets, in the order of their visits. They are numbered in place of any jumps. */
  readonly stops?: readonly Point[];
}

/**
 * The board with its path: S, E, # for a wall, and * for the path, or the move's number where moves are jumps.
 * Below it is a line for each terrain and each rule. It takes memory for every square, even on an open knight board.
 */
export function drawText(board: Board, path: readonly Point[], { colour, stops = [] }: TextOptions = {}): string {
  const { width, height } = board;
  const isTour = stops.length > 0;
  const isNumbered = (isTour || hasJumps(board)) && width * height <= MOST_NUMBERED_SQUARES;
  const thinWalls = width * height <= MOST_THIN_WALL_SQUARES ? findThinWallMaze(board) : null;
  // In a maze of thin walls, the walls show the exits and entries.
  const terrain = replaceUnclearSymbols(board, isNumbered).map((entry) => {
    if (thinWalls === null) return entry;
    const rest = { ...entry, exits: undefined, entries: undefined };
    return needsSymbol(rest) ? rest : { ...rest, symbol: "." };
  });

  const numbered = !isNumbered || !hasEnds(board) ? [] : isTour ? stops : path.slice(1);
  const cells = markSquares(board, hasEnds(board) ? path : [], numbered, isTour);
  const glyphs = makeGlyphs(terrain, numbered.length, isTour ? ANSI.target : ANSI.path);
  // The last jump is hidden by its target.
  const columns = String(Math.max(0, numbered.length - (isTour ? 0 : 1))).length;
  const texts = glyphs.map(([text]) => text.padStart(columns));
  const styles = glyphs.map(([, style]) => (colour ? style : ""));
  const print: RowPrinter = (row, gap) => printRow(row, texts, styles, gap);

  const rows = Array.from({ length: height }, (_, y) => cells.subarray(y * width, (y + 1) * width));
  const hexes = hexLayout(board.movement);
  const gap = isNumbered || width <= WIDEST_SPACED ? " " : "";
  let lines: string[];
  if (hexes !== null) lines = drawHexes(rows, hexes, print);
  else if (thinWalls !== null) lines = drawThinWalls(rows, thinWalls, print, columns);
  else lines = rows.map((row) => print(row, gap));

  const shown = terrain.filter(({ symbol }) => symbol !== ".");
  const key = [...shown.map(describeTerrain), ...describeRules(board, path)];
  return lines.join("\n") + (key.length > 0 ? `\n\n${key.join("\n")}` : "");
}

function markSquares(board: Board, path: readonly Point[], numbered: readonly Point[], isTour: boolean): Cells {
  const { width, height, squares, links, start, targets } = board;
  const cells = numbered.length > 0 ? new Uint32Array(width * height) : new Uint16Array(width * height);
  const mark = ({ x, y }: Point, cell: number): void => void (cells[y * width + x] = cell);
  if (squares !== null) cells.set(squares);
  for (const end of isLargeAgent(board) && hasEnds(board) ? [start, ...path.slice(-1)] : []) {
    forEachCoveredRow(board, end, false, (first, last) => cells.fill(FOOTPRINT, first, last + 1));
  }
  for (const square of path) mark(square, PATH);
  for (const end of links.flatMap(({ from, to }) => [from, to])) if (squareAt(board, end) !== WALL) mark(end, LINK_END);
  if (!hasEnds(board)) return cells;
  // A square that is visited twice shows its first number.
  for (let index = numbered.length - 1; index >= 0; index--) mark(numbered[index], FIRST_NUMBER + index);
  if (!isTour || numbered.length === 0) for (const target of targets) mark(target, TARGET);
  mark(start, START);
  return cells;
}

function makeGlyphs(terrain: readonly Terrain[], numbers: number, numberStyle: string): Glyph[] {
  const glyphs = new Array<Glyph>(FIRST_NUMBER).fill(["", ""]);
  glyphs[OPEN] = [".", ANSI.open];
  glyphs[WALL] = ["#", ANSI.wall];
  terrain.forEach(({ symbol }, index) => {
    glyphs[FIRST_TERRAIN + index] = symbol === "." ? glyphs[OPEN] : [symbol, ANSI.terrain];
  });
  glyphs[START] = ["S", ANSI.start];
  glyphs[TARGET] = ["E", ANSI.target];
  glyphs[PATH] = ["*", ANSI.path];
  glyphs[LINK_END] = ["@", ANSI.rule];
  glyphs[FOOTPRINT] = ["o", ANSI.rule];
  for (let number = 1; number <= numbers; number++) glyphs.push([String(number), numberStyle]);
  return glyphs;
}

/** The legend, with a replacement for any symbol that could disturb a terminal or be taken for a mark of the drawing. */
function replaceUnclearSymbols(board: Board, isNumbered: boolean): Terrain[] {
  const marks = `.#*SE${board.links.length > 0 ? "@" : ""}${isLargeAgent(board) ? "o" : ""}`;
  const spares = spareSymbols(new Set(board.legend.map(({ symbol }) => symbol)));
  return board.legend.map((terrain) => {
    const { symbol } = terrain;
    const isClear = PLAIN.test(symbol) && !marks.includes(symbol) && !(isNumbered && /\d/.test(symbol));
    return isClear ? terrain : { ...terrain, symbol: spares.next().value };
  });
}

function printRow(cells: Cells, texts: string[], styles: string[], gap: string): string {
  const runs: string[] = [];
  for (let at = 0; at < cells.length;) {
    const cell = cells[at];
    const first = at;
    while (at < cells.length && cells[at] === cell) at++;
    const run = (texts[cell] + gap).repeat(at - first - 1) + texts[cell];
    runs.push(styles[cell] === "" ? run : `\x1b[${styles[cell]}m${run}\x1b[0m`);
  }
  return runs.join(gap);
}

/** A shifted row is indented by half a hex. Where columns are shifted, each row takes two lines. */
function drawHexes(rows: readonly Cells[], { shifted, parity }: HexLayout, print: RowPrinter): string[] {
  if (shifted === "rows") return rows.map((row, y) => (y % 2 === parity ? " " : "") + print(row, " "));
  const half = (row: Cells, isShifted: boolean): string =>
    print(
      row.map((cell, x) => ((x % 2 === parity) === isShifted ? cell : BLANK)),
      " ",
    ).trimEnd();
  return rows.flatMap((row) => [half(row, false), half(row, true)]);
}

/** The one-way squares of a four-way board on which exits and entries make thin walls and nothing else. Or null. */
function findThinWallMaze(board: Board): OneWaySquare[] | null {
  const squares = board.movement === "ORTHOGONAL" ? findOneWaySquares(board) : [];
  const isMaze =
    squares.some(({ thinWalls }) => thinWalls.length > 0) && !squares.some(({ needsArrows }) => needsArrows);
  return isMaze ? squares : null;
}

function drawThinWalls(
  rows: readonly Cells[],
  squares: readonly OneWaySquare[],
  print: RowPrinter,
  columns: number,
): string[] {
  const lines = Array.from({ length: 2 * rows.length + 1 }, (_, line) =>
    Array.from({ length: 2 * rows[0].length + 1 }, (_, column): string => {
      if (line % 2 === 0) return column % 2 === 0 ? "+" : " ".repeat(columns + 2);
      return column % 2 === 0 ? " " : ` ${print(rows[line >> 1].subarray(column >> 1, (column >> 1) + 1), "")} `;
    }),
  );
  for (const { point, thinWalls } of squares) {
    for (const { x, y } of thinWalls.map((move) => STANDARD_OFFSETS.ORTHOGONAL[move])) {
      lines[2 * point.y + 1 + y][2 * point.x + 1 + x] = x === 0 ? "-".repeat(columns + 2) : "|";
    }
  }
  return lines.map((line) => line.join("").trimEnd());
}

function describeTerrain({ symbol, cost, exits, entries }: Terrain): string {
  const list = (name: string, directions?: readonly Direction[]): string =>
    directions === undefined ? "" : `; ${name}: ${directions.map(nameDirection).join(", ") || "none"}`;
  const parts: Record<keyof Ground, string> = {
    cost: ` costs ${cost}`,
    exits: list("exits", exits),
    entries: list("entries", entries),
    keep: "",
  };
  return symbol + Object.values(parts).join("");
}

function nameDirection(direction: Direction): string {
  return direction.toLowerCase().replace("_", "-");
}

function describeRules(board: Board, path: readonly Point[]): string[] {
  const { links, wrap, agentSize, agentRadius, turnCost, heading } = board;
  const agent = agentSize === null ? `of radius ${agentRadius}` : `of ${agentSize}×${agentSize} squares`;
  return [
    ...listSome(links, "links", ({ from, to, cost, oneWay }) => {
      const state = isActive(board, { from, to })
        ? `costs ${cost}`
        : "is inactive: the agent cannot stand on both ends";
      return `@ ${formatPoint(from)} ${oneWay ? "->" : "<->"} ${formatPoint(to)} ${state}`;
    }),
    ...WRAPPED_EDGES[wrap],
    ...(isLargeAgent(board) && hasEnds(board) ? [`o is covered by the agent ${agent}`] : []),
    ...(turnCost ? [`a turn costs ${turnCost}`] : []),
    ...(heading === null || !hasEnds(board) ? [] : [`S faces ${nameDirection(heading)}`]),
    ...listSome(findCrossings(board, path), "moves across links and edges", ({ step, from, to, offset }) => {
      const way = offset === null ? "takes the link" : "crosses the edge";
      return `move ${step} ${way} from ${formatPoint(from)} to ${formatPoint(to)}`;
    }),
  ];
}

function listSome<Item>(items: readonly Item[], noun: string, describe: (item: Item) => string): string[] {
  const lines = items.slice(0, MOST_LISTED).map(describe);
  return items.length > MOST_LISTED
    ? [...lines, `(these are the first ${MOST_LISTED} of ${items.length} ${noun})`]
    : lines;
}
