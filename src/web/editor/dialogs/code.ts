// Writes a board as code: a library call, a GraphQL mutation, and the query for what the editor shows.
import { type Board, hasEnds } from "../../../core/board/board.js";
import { toNewBoard } from "../../../formats/write.js";
import type { View } from "../model/state.js";
import type { Outcome } from "../service/watch.js";

/** A board with more squares, targets or links is too long to read as code. */
const MOST_READABLE = 10_000;
const LONG_PATH = 200;
const LONGEST_LINE = 70;

type Language = "JavaScript" | "GraphQL";

const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const block = (head: string, lines: readonly string[]): string[] => [`${head} {`, ...indent(lines), "}"];

export function isReadableAsCode({ squares, targets, links }: Board): boolean {
  return (squares?.length ?? 0) + targets.length + links.length <= MOST_READABLE;
}

export function writeLibraryCall(board: Board): string {
  const fields = indent(writeFields(board, "JavaScript"));
  if (!hasEnds(board)) {
    return [
      'import { createRouter } from "pathboard";',
      "",
      "const router = createRouter({",
      ...fields,
      "});",
      "",
    ].join("\n");
  }
  return [
    'import { defineBoard, solve } from "pathboard";',
    "",
    "const board = defineBoard({",
    ...fields,
    "});",
    "const { state, steps, cost, path } = solve(board);",
    "",
  ].join("\n");
}

export function writeMutation(board: Board): string {
  const input = [...block("board:", writeFields(board, "GraphQL")), "waitMs: 10000"];
  return [...block("mutation Copy", ["createBoard(", ...indent(input), ") { id state steps cost }"]), ""].join("\n");
}

export interface Shown {
  readonly view: View;
  readonly isSmoothed: boolean;
  readonly outcome: Outcome | null;
}

/** For the playground: a query for what the editor shows, and the mutation that makes the same board again. */
export function writePlaygroundTab(id: string, board: Board, shown: Shown): string {
  const query = `${block(`query Board${id}`, block(`board(id: ${id})`, selectShown(board, shown))).join("\n")}\n`;
  if (!isReadableAsCode(board)) return query;
  return `${query}\n# The same board again. Put the cursor in it to run it.\n${writeMutation(board)}`;
}

function selectShown(board: Board, { view, isSmoothed, outcome }: Shown): string[] {
  const region = `{ x: 0, y: 0, width: ${Math.min(board.width, 20)}, height: ${Math.min(board.height, 20)} }`;
  const byView: Record<View, string[]> = {
    path: [],
    search: ["searchSteps { step frontier offBoard blocked visited }"],
    distance: block("moveTree(first: 100)", ["totalCount", "nodes { point { x y } parent { x y } steps cost }"]),
    flow: board.turnCost ? [] : block(`distanceField(region: ${region})`, ["costs", "next { x y }"]),
    tour: ["tour { state order cost optimal unreachable }"],
    agents: block("plans(first: 1)", ["nodes { id state sumOfCosts makespan lowerBound positions(time: 0) { x y } }"]),
  };
  const fields = ["name", "version", "state"];
  if (!hasEnds(board)) return [...fields, "mapOnly", "width", "height", ...(view === "agents" ? byView.agents : [])];
  if (outcome?.state === "UNREACHABLE" || outcome?.state === "TOO_FAR") {
    fields.push("closestPath { x y }");
  } else {
    fields.push("steps", "cost", "shortestPaths(first: 0) { totalCount }");
    fields.push((outcome?.steps ?? 0) > LONG_PATH ? "waypoints(first: 1000) { x y }" : "path { x y }");
    if (isSmoothed) fields.push("smoothPath { x y }");
  }
  return [...fields, ...byView[view]];
}

function writeFields(board: Board, language: Language): string[] {
  const comma = language === "JavaScript" ? "," : "";
  return Object.entries(toNewBoard(board)).flatMap(([name, value]: [string, unknown]) => {
    const list = (entries: readonly string[]): string[] => [
      `${name}: [`,
      ...indent(entries.map((entry) => entry + comma)),
      `]${comma}`,
    ];
    if (name === "grid") {
      const rows = (value as string).split("\n");
      if (language === "JavaScript") return list(rows.map((row) => JSON.stringify(row)));
      return ['grid: """', ...rows.map((row) => row.replaceAll('"""', '\\"""')), '"""'];
    }
    const line = `${name}: ${writeValue(name, value, language)}${comma}`;
    if (line.length <= LONGEST_LINE || !Array.isArray(value)) return line;
    return list(value.map((entry) => writeValue(name, entry, language)));
  });
}

function writeValue(name: string, value: unknown, language: Language): string {
  if (Array.isArray(value)) return `[${value.map((entry) => writeValue(name, entry, language)).join(", ")}]`;
  if (typeof value === "object" && value !== null) {
    const fields = Object.entries(value).map(([key, field]) => `${key}: ${writeValue(key, field, language)}`);
    return `{ ${fields.join(", ")} }`;
  }
  // Only a name and a symbol are text. Any other string is an enum value, which GraphQL writes without quotes.
  const isEnum = typeof value === "string" && name !== "name" && name !== "symbol";
  return isEnum && language === "GraphQL" ? value : JSON.stringify(value);
}
