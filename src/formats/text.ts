import { type Board, FIRST_TERRAIN, OPEN, WALL } from "../core/board/board.js";
import type { Point } from "../core/point.js";
import { spareSymbols } from "../core/board/legend.js";
import { hasJumps } from "./jumps.js";

/** Up to this width, a space between squares makes them look square and still fits a terminal. */
const WIDEST_SPACED = 40;
/** Numbers make every square several characters wide, which a larger board cannot afford. */
const MOST_NUMBERED_SQUARES = 1024 * 1024;

/** These follow on from the bytes of `Board.squares`. From FIRST_MOVE on is a square with the number of its move. */
const [START, TARGET, PATH, FIRST_MOVE] = [256, 257, 258, 259];

/** Characters that fill one column and do nothing else to a terminal. */
const PLAIN = /^[!-~¡-¬®-ɏΑ-ΡΣ-ωА-я←-↓∀-⋿─-▟]$/;
const DRAWING_MARKS = ".#*SE";

const ANSI = { open: "2", wall: "", terrain: "33", start: "1;32", target: "1;31", path: "1;36" };

/** What is printed for a square, and the ANSI style in which it is. */
type Glyph = readonly [text: string, style: string];

/**
 * The board with its path: S, E, # for a wall, and * for the path, or the move's number where moves are jumps.
 * Below it is a line for each terrain. It takes memory for every square, even on an open knight board.
 */
export function drawText(board: Board, path: readonly Point[], options: { colour?: boolean } = {}): string {
  const { width, height, squares } = board;
  const isNumbered = hasJumps(board) && width * height <= MOST_NUMBERED_SQUARES;
  const moves = isNumbered ? Math.max(0, path.length - 2) : 0;
  const terrain = terrainSymbols(board, isNumbered);

  const cells = isNumbered ? new Uint32Array(width * height) : new Uint16Array(width * height);
  if (squares !== null) cells.set(squares);
  for (let step = 1; step < path.length; step++) {
    cells[path[step].y * width + path[step].x] = isNumbered ? FIRST_MOVE + step - 1 : PATH;
  }
  for (const { x, y } of board.targets) cells[y * width + x] = TARGET;
  cells[board.start.y * width + board.start.x] = START;

  const glyphs = makeGlyphs(terrain, isNumbered ? path.length : 0);
  const gap = isNumbered || width <= WIDEST_SPACED ? " " : "";
  const texts = glyphs.map(([text]) => text.padStart(String(moves).length));
  const styles = glyphs.map(([, style]) => (options.colour ? style : ""));

  const lines = Array.from({ length: height }, (_, y) =>
    drawRow(cells, y * width, (y + 1) * width, texts, styles, gap),
  );
  const key = board.legend.map(({ cost }, index) => `${terrain[index]} costs ${cost}`);
  return lines.join("\n") + (key.length > 0 ? `\n\n${key.join("\n")}` : "");
}

function makeGlyphs(terrain: readonly string[], moves: number): Glyph[] {
  const glyphs = new Array<Glyph>(FIRST_MOVE).fill(["", ""]);
  glyphs[OPEN] = [".", ANSI.open];
  glyphs[WALL] = ["#", ANSI.wall];
  terrain.forEach((symbol, index) => (glyphs[FIRST_TERRAIN + index] = [symbol, ANSI.terrain]));
  glyphs[START] = ["S", ANSI.start];
  glyphs[TARGET] = ["E", ANSI.target];
  glyphs[PATH] = ["*", ANSI.path];
  for (let move = 1; move <= moves; move++) glyphs.push([String(move), ANSI.path]);
  return glyphs;
}

/** The legend's symbols, with a stand-in for any that would upset a terminal or be taken for a mark of the drawing. */
function terrainSymbols({ legend }: Board, isNumbered: boolean): string[] {
  const spares = spareSymbols(new Set(legend.map(({ symbol }) => symbol)));
  return legend.map(({ symbol }) => {
    const isClear = PLAIN.test(symbol) && !DRAWING_MARKS.includes(symbol) && !(isNumbered && /\d/.test(symbol));
    return isClear ? symbol : spares.next().value;
  });
}

function drawRow(
  cells: ArrayLike<number>,
  start: number,
  end: number,
  texts: string[],
  styles: string[],
  gap: string,
): string {
  const runs: string[] = [];
  for (let at = start; at < end;) {
    const cell = cells[at];
    const first = at;
    while (at < end && cells[at] === cell) at++;
    const run = (texts[cell] + gap).repeat(at - first - 1) + texts[cell];
    runs.push(styles[cell] === "" ? run : `\x1b[${styles[cell]}m${run}\x1b[0m`);
  }
  return runs.join(gap);
}
