import { readFileSync } from "node:fs";

export const at = (x: number, y: number) => ({ x, y });
export const pairs = (points: { x: number; y: number }[]) => points.map(({ x, y }) => [x, y]);

export const MAZE = "S000\n1100\n0000\nE000";
export const KNIGHT = { size: 8, start: at(0, 0), target: at(7, 7) };

/** An open board, crossed from corner to corner. */
export const openBoard = (width: number, height = width) => ({
  width,
  height,
  start: at(0, 0),
  target: at(width - 1, height - 1),
});

/** A board whose only path winds through every other row. */
export function serpentine(width: number, height: number) {
  const rows = Array.from({ length: height }, (_, y) => {
    if (y % 2 === 0) return "0".repeat(width);
    return y % 4 === 1 ? `${"1".repeat(width - 1)}0` : `0${"1".repeat(width - 1)}`;
  });
  const lastRow = height - 1 - ((height - 1) % 2);
  return { grid: rows.join("\n"), start: at(0, 0), target: at(lastRow % 4 === 0 ? width - 1 : 0, lastRow) };
}

/** Numbers from 0 up to, not including, the one asked for: the same ones for the same seed. */
export function seededRandom(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) >>> 0 || 1;
  return (below: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

/** Walls scattered at this share, with the corners at the ends left open. */
export function scatteredBoard(width: number, height: number, percent: number, random = seededRandom(1)) {
  const isNearEnd = (x: number, y: number) => x + y < 3 || width + height - 2 - x - y < 3;
  const rows = Array.from({ length: height }, (_, y) => {
    const row = Buffer.alloc(width, "0");
    for (let x = 0; x < width; x++) if (random(100) < percent && !isNearEnd(x, y)) row[x]++;
    return row.toString();
  });
  return { grid: rows.join("\n"), start: at(0, 0), target: at(width - 1, height - 1) };
}

export function readCases(): { name: string; board: any; expect: any }[] {
  return ["examples", "reported"].flatMap((name) =>
    JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf8")),
  );
}
