import { laneFor } from "../../core/effort.js";
import { checkSquareCount } from "../../core/limits.js";
import { WHOLE_BOARD } from "../../store/read.js";
import { traceBoards, type RequestContext } from "../context.js";
import { getBoard } from "../load.js";
import type { Exchange } from "./exchange.js";

export const PICTURE_PATH = /^\/boards\/([^/]+)\.(svg|png)$/;
const CONTENT_TYPES = { svg: "image/svg+xml; charset=utf-8", png: "image/png" };

/** The path is found again for the picture, so a board that is still PENDING is drawn with it too. */
export async function sendPicture({ path, response }: Exchange, context: RequestContext): Promise<void> {
  const [, id, format] = PICTURE_PATH.exec(path) as unknown as [string, string, "svg" | "png"];
  const board = await getBoard(context, id, WHOLE_BOARD);
  traceBoards(context, [board]);
  checkSquareCount(board.width, board.height, context.api.limits.board.squares);
  const picture = await context.api.pool.run(
    laneFor(board.width * board.height),
    "draw",
    { board, format },
    context.gone,
  );
  response.setHeader("content-type", CONTENT_TYPES[format]).setHeader("cache-control", "no-store");
  response.setHeader("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
  response.end(picture);
}
