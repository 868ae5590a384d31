import { DIRECTIONS } from "../../src/core/graph/movement.js";
import { at, openBoard } from "../support/samples.js";
import { runSql } from "../support/servers.js";

const SIDE = 128;

/** The longest legend of this many symbols. */
export function oneWayLegend(length: number) {
  const directions = DIRECTIONS.slice(1);
  return Array.from({ length }, (_, index) => ({
    symbol: String.fromCodePoint(0x4e00 + index),
    exits: directions,
    entries: directions,
  }));
}

/** A board of 128×128 squares with this many links, which are too costly to be on its path. */
export function linkedBoard(length: number) {
  const square = (index: number) => at(index % SIDE, Math.floor(index / SIDE) % SIDE);
  const links = Array.from({ length }, (_, index) => ({
    from: square(index),
    to: square(index + 2 + Math.floor(index / SIDE ** 2)),
    cost: 1000,
  }));
  return { ...openBoard(SIDE), links };
}

/** Copies a stored board, and returns the copies' ids. `changes` has SQL for the columns that differ. */
export async function copyBoard(url: string, id: string, count: number, changes: Record<string, string> = {}) {
  const [row] = await runSql(url, "SELECT * FROM boards WHERE id = $1", [id]);
  const columns = Object.keys(row).filter((column) => column !== "id");
  const sql = `INSERT INTO boards (${columns.map((column) => `"${column}"`)})
    SELECT ${columns.map((column) => changes[column] ?? `"${column}"`)}
    FROM boards, generate_series(1, $2) AS copy WHERE id = $1 RETURNING id`;
  return (await runSql(url, sql, [id, count])).map((copy): string => copy.id);
}
