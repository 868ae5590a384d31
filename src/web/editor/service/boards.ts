import type { Board } from "../../../core/board/board.js";
import type { BoardChange, NewBoard } from "../../../core/board/input.js";
import type { Movement } from "../../../core/graph/movement.js";
import type { SolveState } from "../../../core/board/packed.js";
import { defineBoard } from "../../../formats/define.js";
import { request } from "./request.js";

export interface VersionedBoard {
  readonly version: number;
  readonly board: Board;
}

export interface ListedBoard {
  readonly id: string;
  readonly name: string | null;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  readonly state: SolveState;
  readonly steps: number | null;
}

export interface Page<Node> {
  readonly nodes: readonly Node[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

type BoardFields = Omit<Board, "squares" | "squareCost"> & { version: number; rows: string[] | null };

/** A stored board has passed the service's limits, which may be higher than the usual ones. */
const NO_LIMITS = { squares: Infinity, listEntries: Infinity, knightSize: Infinity };

export async function fetchBoard(id: string, signal?: AbortSignal): Promise<VersionedBoard> {
  const { board } = await request<{ board: BoardFields }>(
    `query Board($id: ID!) {
      board(id: $id) {
        version name width height rows legend { symbol cost } movement corners offsets { x y }
        start { x y } targets { x y } maxSteps maxCost
      }
    }`,
    { id },
    signal,
  );
  const { version, width, height, rows, offsets, ...rest } = board;
  const shape = rows === null ? { width, height } : { grid: rows };
  const input = { ...rest, ...shape, offsets: rest.movement === "CUSTOM" ? offsets : null };
  return { version, board: defineBoard(input, NO_LIMITS) };
}

export async function createBoard(board: NewBoard, signal?: AbortSignal): Promise<string> {
  const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const data = await request<{ createBoard: { id: string } }>(
    `mutation Create($board: NewBoard!, $requestId: String) { createBoard(board: $board, requestId: $requestId) { id } }`,
    { board, requestId },
    signal,
  );
  return data.createBoard.id;
}

/** Gives the version that the change made. */
export async function updateBoard(id: string, change: BoardChange): Promise<number> {
  const data = await request<{ updateBoard: { version: number } }>(
    `mutation Update($board: UpdateBoard!) { updateBoard(board: $board) { version } }`,
    { board: { ...change, id } },
  );
  return data.updateBoard.version;
}

export async function deleteBoard(id: string): Promise<void> {
  await request(`mutation Delete($id: ID!) { deleteBoard(id: $id) }`, { id });
}

export async function listBoards(after: string | null): Promise<Page<ListedBoard>> {
  const data = await request<{ boardConnection: Page<ListedBoard> }>(
    `query Boards($after: String) {
      boardConnection(first: 50, after: $after) {
        nodes { id name width height movement state steps }
        pageInfo { hasNextPage endCursor }
      }
    }`,
    { after },
  );
  return data.boardConnection;
}
