import type { Board } from "../../../core/board/board.js";
import type { BoardChange, NewBoard } from "../../../core/board/input.js";
import { GROUND_FIELDS } from "../../../core/board/terrain.js";
import { defineBoard } from "../../../formats/define.js";
import { newRequestId, request, requestOnce } from "./request.js";

/** What the service keeps beside a board. The editor does not change these, and an update keeps what it leaves out. */
export interface Metadata {
  readonly labels: readonly string[];
  readonly expiresAt: string | null;
}

export interface VersionedBoard extends Metadata {
  readonly version: number;
  readonly createdAt: string;
  readonly board: Board;
}

interface Head {
  readonly version: number;
  readonly name: string | null;
}

export interface Page<Node> {
  readonly nodes: readonly Node[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

type BoardFields = Omit<Board, "squares" | "squareCost"> & Omit<VersionedBoard, "board"> & { rows: string[] | null };

/** Its type makes it a compile error to leave out a field of `Board`, which the next save could then overwrite. */
const SELECTIONS: Record<keyof BoardFields, string> = {
  version: "",
  createdAt: "",
  labels: "",
  expiresAt: "",
  name: "",
  width: "",
  height: "",
  rows: "",
  legend: `{ symbol ${GROUND_FIELDS.join(" ")} }`,
  movement: "",
  corners: "",
  offsets: "{ x y }",
  wrap: "",
  links: "{ from { x y } to { x y } cost oneWay }",
  agentSize: "",
  agentRadius: "",
  turnCost: "",
  heading: "",
  start: "{ x y }",
  targets: "{ x y }",
  maxSteps: "",
  maxCost: "",
  mapOnly: "",
};

/** A stored board has passed the service's limits, which may be higher than the usual ones. */
const NO_LIMITS = { squares: Infinity, listEntries: Infinity, knightSize: Infinity };

export async function fetchBoard(id: string): Promise<VersionedBoard> {
  const fields = Object.entries(SELECTIONS).flat().join(" ");
  const { board } = await request<{ board: BoardFields }>(`query Board($id: ID!) { board(id: $id) { ${fields} } }`, {
    id,
  });
  const { version, createdAt, labels, expiresAt, width, height, rows, offsets, start, targets, ...rest } = board;
  const shape = rows === null ? { width, height } : { grid: rows };
  const ends = rest.mapOnly ? {} : { start, targets };
  const input = { ...rest, ...shape, ...ends, offsets: rest.movement === "CUSTOM" ? offsets : null };
  return { version, createdAt, labels, expiresAt, board: defineBoard(input, NO_LIMITS) };
}

export async function createBoard(board: NewBoard & Partial<Metadata>, signal?: AbortSignal): Promise<string> {
  const requestId = newRequestId();
  const data = await request<{ createBoard: { id: string } }>(
    `mutation Create($board: NewBoard!, $requestId: String) { createBoard(board: $board, requestId: $requestId) { id } }`,
    { board, requestId },
    signal,
  );
  return data.createBoard.id;
}

/** The little that is needed to see whether a board has changed. */
export async function fetchHead(id: string): Promise<Head> {
  return (await request<{ board: Head }>(`query Head($id: ID!) { board(id: $id) { version name } }`, { id })).board;
}

/** Gives the version that the change made, or null if no answer came. */
export async function updateBoard(id: string, change: BoardChange, expectedVersion: number): Promise<number | null> {
  const data = await requestOnce<{ updateBoard: { version: number } }>(
    `mutation Update($board: UpdateBoard!) { updateBoard(board: $board) { version } }`,
    { board: { ...change, id, expectedVersion } },
  );
  return data && data.updateBoard.version;
}
