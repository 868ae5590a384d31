// The requests behind the list of boards.
import type { SolveState } from "../../../core/board/packed.js";
import type { Movement } from "../../../core/graph/movement.js";
import { authorizationHeader, readKey } from "../../shared/key.js";
import type { Page, Metadata } from "../service/boards.js";
import { request } from "../service/request.js";

const PAGE_SIZE = 50;
const FIELDS = "id name width height movement state steps labels expiresAt";
/** "17", "#17" or "Board 17", which is the title of a board without a name. */
const ID_SEARCH = /^(?:board\s*)?#?([1-9]\d*)$/i;
const THUMBNAIL_SIDE = 160;

export interface ListedBoard extends Metadata {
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

/** The boards whose name contains `search`, newest first. A board whose id it gives comes before them. */
export async function listBoards(search: string, after: string | null, signal: AbortSignal): Promise<BoardList> {
  const ids = ID_SEARCH.exec(search)?.slice(1) ?? [];
  const { byName, byId, byBoth } = await request<Record<"byName" | "byId" | "byBoth", BoardList>>(
    `query Boards($search: String, $ids: [ID!], $after: String) {
      byName: boardConnection(first: ${PAGE_SIZE}, order: NEWEST, search: $search, after: $after) {
        totalCount
        nodes { ${FIELDS} }
        pageInfo { hasNextPage endCursor }
      }
      byId: boardConnection(first: 1, where: { ids: $ids }) { nodes { ${FIELDS} } }
      byBoth: boardConnection(first: 1, where: { ids: $ids }, search: $search) { totalCount }
    }`,
    { search: search || null, ids, after },
    signal,
  );
  return {
    totalCount: byName.totalCount + byId.nodes.length - byBoth.totalCount,
    nodes: [...(after === null ? byId.nodes : []), ...byName.nodes.filter(({ id }) => !ids.includes(id))],
    pageInfo: byName.pageInfo,
  };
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
