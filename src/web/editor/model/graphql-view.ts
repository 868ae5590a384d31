import type { Board } from "../../../core/board/board.js";
import type { Point } from "../../../core/point.js";
import { writeRows } from "../../../formats/rows.js";
import type { Outcome } from "../service/watch.js";
import type { View } from "./state.js";

/** A board with more squares is too long to read as text. */
const MOST_SQUARES = 10_000;
const LONG_PATH = 200;

const point = ({ x, y }: Point): string => `{ x: ${x}, y: ${y} }`;
const list = (entries: readonly string[]): string => `[${entries.join(", ")}]`;
const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const block = (head: string, lines: readonly string[]): string[] => [`${head} {`, ...indent(lines), "}"];

/** GraphQL that asks for what the editor shows, and that makes the same board again. */
export function writeGraphql(id: string, board: Board, view: View, outcome: Outcome | null): string {
  const query = block(`query Board${id}`, block(`board(id: ${id})`, fieldsShown(view, outcome)));
  if ((board.squares?.length ?? 0) > MOST_SQUARES) return [...query, ""].join("\n");
  const copy = block("mutation Copy", [
    "createBoard(",
    ...indent(block("board:", inputOf(board))),
    ") { id settled { state steps } }",
  ]);
  return [...query, "", "# The same board again. Put the cursor in it to run it.", ...copy, ""].join("\n");
}

function fieldsShown(view: View, outcome: Outcome | null): string[] {
  const fields = ["name", "version", "state"];
  if (outcome?.state === "UNREACHABLE" || outcome?.state === "TOO_FAR") {
    fields.push("closestPath { x y }");
  } else {
    fields.push("steps", "cost", "shortestPaths(first: 0) { totalCount }");
    fields.push((outcome?.steps ?? 0) > LONG_PATH ? "waypoints(first: 1000) { x y }" : "path { x y }");
  }
  if (view === "search") fields.push("searchSteps { step frontier offBoard blocked visited }");
  if (view === "distance") {
    fields.push(...block("moveTree(first: 100)", ["totalCount", "nodes { point { x y } parent { x y } steps cost }"]));
  }
  return fields;
}

function inputOf(board: Board): string[] {
  const { name, width, height, legend, movement, corners, offsets, start, targets, maxSteps, maxCost } = board;
  const rows = writeRows(board);
  const terrain = legend.map(({ symbol, cost }) => `{ symbol: ${JSON.stringify(symbol)}, cost: ${cost} }`);
  return [
    name !== null && `name: ${JSON.stringify(name)}`,
    ...(rows === null
      ? [`width: ${width}`, `height: ${height}`]
      : ['grid: """', ...rows.map((row) => row.replaceAll('"""', '\\"""')), '"""']),
    legend.length > 0 && `legend: ${list(terrain)}`,
    `movement: ${movement}`,
    corners !== null && `corners: ${corners}`,
    movement === "CUSTOM" && `offsets: ${list(offsets.map(point))}`,
    `start: ${point(start)}`,
    `targets: ${list(targets.map(point))}`,
    maxSteps !== null && `maxSteps: ${maxSteps}`,
    maxCost !== null && `maxCost: ${maxCost}`,
  ].filter((line) => line !== false);
}
