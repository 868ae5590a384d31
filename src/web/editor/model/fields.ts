import { badInput } from "../../../core/errors.js";
import type { NewTerrain } from "../../../core/board/input.js";
import type { Point } from "../../../core/point.js";

/** Reads "(1, 2) (-1, 2)", with or without the brackets. */
export function parseOffsets(text: string): Point[] {
  const numbers = text.split(/[\s,;()]+/).filter((word) => word !== "");
  if (numbers.length % 2 !== 0 || !numbers.every((word) => /^[-+]?\d+$/.test(word))) {
    throw badInput(`the jumps are "${text}", and must be pairs of whole numbers, such as (1, 2) (-1, 2)`);
  }
  return Array.from({ length: numbers.length / 2 }, (_, pair) => ({
    x: Number(numbers[2 * pair]),
    y: Number(numbers[2 * pair + 1]),
  }));
}

/** Reads "~=5 x=wall 0=open". */
export function parseLegend(text: string): NewTerrain[] {
  const entry = /\s*(\S)\s*=\s*(wall|open|\d*\.?\d+),?\s*/guy;
  const rest = text.replace(entry, "").trim();
  if (rest !== "") throw badInput(`the legend has "${rest}", and needs entries such as ~=5, x=wall or 1=open`);
  return [...text.matchAll(entry)].map(([, symbol, meaning]) =>
    meaning === "wall" ? { symbol, wall: true } : { symbol, cost: meaning === "open" ? 1 : Number(meaning) },
  );
}
