// The searches read a square's byte alone. Here a grid's bytes are rewritten to suit what they mean to one agent.
import { type BoardMap, FIRST_TERRAIN, type Grid, OPEN, WALL } from "../board/board.js";
import { isPlain, type Terrain } from "../board/terrain.js";

/** What each byte of a grid means, from OPEN on. Null is a wall. */
export type Meanings = readonly (Terrain | null)[];

export interface Recoding {
  /** The new byte for each old one. */
  readonly codes: readonly number[];
  /** It has no terrain that acts like an open square, since the fastest searches know only OPEN and WALL. */
  readonly legend: readonly Terrain[];
}

export function meaningsOf({ legend }: Pick<Grid, "legend">): Meanings {
  return [{ symbol: "0", cost: 1 }, null, ...legend];
}

export function recodingFor(meanings: Meanings): Recoding {
  const legend: Terrain[] = [];
  const codes = meanings.map((terrain) =>
    terrain === null ? WALL : isPlain(terrain) ? OPEN : FIRST_TERRAIN - 1 + legend.push(terrain),
  );
  return { codes, legend };
}

export function changesNoByte({ codes }: Recoding): boolean {
  return codes.every((code, byte) => code === byte);
}

/** The grid's own array if no byte would change. */
export function recodeSquares({ width, height, squares }: Grid, recoding: Recoding): Uint8Array | null {
  const codes = Uint8Array.from(recoding.codes);
  if (squares === null) return codes[OPEN] === OPEN ? null : new Uint8Array(width * height).fill(codes[OPEN]);
  if (changesNoByte(recoding)) return squares;
  const recoded = new Uint8Array(squares.length);
  for (let square = 0; square < squares.length; square++) recoded[square] = codes[squares[square]];
  return recoded;
}

/** A map never changes, so a short search of it need not copy it each time. */
const recodedMaps = /* @__PURE__ */ new WeakMap<BoardMap, BoardMap>();

/** The map with open squares in place of the kept symbols that act like them. */
export function withoutPlainTerrain(map: BoardMap): BoardMap {
  if (!map.legend.some(isPlain)) return map;
  let recoded = recodedMaps.get(map);
  if (recoded === undefined) {
    const recoding = recodingFor(meaningsOf(map));
    recodedMaps.set(map, (recoded = { ...map, legend: recoding.legend, squares: recodeSquares(map, recoding) }));
  }
  return recoded;
}
