// What an update's `legend` does to the terrain that a board already has.
import { type Board, FIRST_TERRAIN, WALL } from "./board.js";
import { type Warning, warningAt } from "./input.js";
import { type LegendEntry, normalizeSymbol, Palette } from "./legend.js";
import { bytesIn, type SquareGrid } from "./squares.js";
import { groundOf, needsSymbol, OPEN_GROUND, type Terrain } from "./terrain.js";
import { describe } from "./values.js";

/**
 * The entries of the updated board. A stored symbol that the update makes plain is kept if a square uses it afterwards.
 * `squaresUnder` gives the updated squares under a palette.
 */
export function changeLegend(
  stored: readonly Terrain[],
  given: readonly LegendEntry[],
  replacesStored: boolean,
  squaresUnder: (palette: Palette) => SquareGrid,
): LegendEntry[] {
  const older = stored.map((terrain): LegendEntry => ({ symbol: terrain.symbol, ground: groundOf(terrain), ends: 0 }));
  const entries = replacesStored ? [...given] : [...older, ...given];
  const symbols = new Set(stored.map(({ symbol }) => symbol));
  const becomesPlain = ({ symbol, ground, drop }: LegendEntry): boolean =>
    ground !== null && !needsSymbol(ground) && !drop && symbols.has(normalizeSymbol(symbol));
  if (!given.some(becomesPlain)) return entries;

  // Other terrain is open in this trial, because a full legend has no room for both its old and its new symbols.
  const kept = (entry: LegendEntry): LegendEntry => ({ ...entry, ground: { ...OPEN_GROUND, keep: true } });
  const trial = new Palette(
    entries.map((entry) => (becomesPlain(entry) ? kept(entry) : { ...entry, ground: entry.ground && OPEN_GROUND })),
  );
  const used = new Set<number | undefined>(bytesIn(squaresUnder(trial).squares ?? new Uint8Array()));
  return entries.map((entry) => (becomesPlain(entry) && used.has(trial.codeOf(entry.symbol)) ? kept(entry) : entry));
}

/** A warning for each symbol whose squares the palette turns into walls. Its line is the first row that has one. */
export function warnOfNewWalls({ width, squares, legend }: Board, palette: Palette): Warning[] {
  return legend.flatMap(({ symbol }, index) => {
    const first = palette.codeOf(symbol) === WALL ? (squares?.indexOf(FIRST_TERRAIN + index) ?? -1) : -1;
    if (first < 0) return [];
    const found = `the squares of ${describe(symbol)} are now ordinary walls, and a later legend cannot undo this`;
    const advice = "to close terrain for a time, make it a wall in a profile";
    return warningAt(Math.floor(first / width) + 1, `${found}; ${advice}`);
  });
}
