// The requests behind the list of boards.
import type { SolveState } from "../../../core/board/packed.js";
import type { Movement } from "../../../core/graph/movement.js";
import { authorizationHeader, readKey } from "../../shared/key.js";
import type { Page } from "../service/boards.js";
import { request } from "../service/request.js";

const PAGE_SIZE = 50;
const THUMBNAIL_SIDE = 160;

export interface ListedBoard {
  readonly id: string;
  readonly name: string | null;
  readonly width: number;
  readonly height: number;
  readonly movement: Movement;
  readonly state: SolveState;
  readonly steps: number | null;
}

export interface BoardList extends Page<ListedBoard> {
  readonly totalCount: number;
}

export async function listBoards(search: string, after: string | null, signal: AbortSignal): Promise<BoardList> {
  const data = await request<{ boardConnection: BoardList }>(
    `query Boards($search: String, $after: String) {
      boardConnection(first: ${PAGE_SIZE}, order: NEWEST, search: $search, after: $after) {
        totalCount
        nodes { id name width height movement state steps }
        pageInfo { hasNextPage endCursor }
      }
    }`,
    { search: search || null, after },
    signal,
  );
  return data.boardConnection;
}

export async function deleteBoards(ids: readonly string[]): Promise<void> {
  await request(`mutation Delete($ids: [ID!]!) { deleteBoards(ids: $ids) }`, { ids });
}

let lastThumbnail: Promise<unknown> = Promise.resolve();

/**
 * The board's picture as SVG, or null if there is none. An `<img>` could not send the key. Pictures are fetched one at
 * a time, so that they leave the browser's connections and the service's threads free for other requests.
 */
export function fetchThumbnail(id: string, signal: AbortSignal): Promise<string | null> {
  const options = { headers: authorizationHeader(readKey()), signal };
  const picture = lastThumbnail
    .then(() => fetch(`/boards/${id}.svg?maxSide=${THUMBNAIL_SIDE}`, options))
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  lastThumbnail = picture;
  return picture;
}
