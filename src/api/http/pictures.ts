import { drawingEffort } from "../../compute/fields/drawing.js";
import { checkSquareCount } from "../../core/limits.js";
import { OUTPUT_FORMATS, type OutputFormat, PICTURE_FORMATS } from "../../formats/output.js";
import { PARTS } from "../../store/read.js";
import { runTask, traceBoards, type RequestContext } from "../context.js";
import { getBoard } from "../load.js";
import type { Exchange } from "./exchange.js";

export const PICTURE_PATH = new RegExp(`^/boards/([^/]+)\\.(${PICTURE_FORMATS.join("|")})$`);

export async function sendPicture({ path, response }: Exchange, context: RequestContext): Promise<void> {
  const [, id, format] = PICTURE_PATH.exec(path) as unknown as [string, string, OutputFormat];
  const stored = await getBoard(context, id, PARTS);
  traceBoards(context, [stored]);
  checkSquareCount(stored.width, stored.height, context.api.limits.board.squares);
  const picture = await runTask(context, "draw", { stored, format }, { effort: drawingEffort(stored) });
  response.setHeader("content-type", OUTPUT_FORMATS[format].mediaType).setHeader("cache-control", "no-store");
  response.setHeader("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
  response.end(picture);
}
