import { measureDrawing } from "../../compute/fields/drawing.js";
import { checkWholeNumber } from "../../core/board/values.js";
import { checkSquareCount } from "../../core/limits.js";
import { OUTPUT_FORMATS, type OutputFormat, PICTURE_FORMATS } from "../../formats/output.js";
import { checkFormat } from "../../store/format.js";
import { PARTS } from "../../store/parts.js";
import type { RequestContext } from "../context.js";
import { getRow } from "../load.js";
import { logBoardIds } from "../log-fields.js";
import { runTask } from "../run-task.js";
import type { Exchange } from "./exchange.js";

export const PICTURE_PATH = new RegExp(`^/boards/([^/]+)\\.(${PICTURE_FORMATS.join("|")})$`);

const [LEAST_SIDE, MOST_SIDE] = [16, 2080];

export async function sendPicture({ path, search, response }: Exchange, context: RequestContext): Promise<void> {
  const [, id, format] = PICTURE_PATH.exec(path) as unknown as [string, string, OutputFormat];
  const maxSide = readMaxSide(search);
  const stored = await getRow(context, context.api.boards, id, PARTS);
  logBoardIds(context, [stored]);
  checkFormat(stored);
  checkSquareCount(stored.width, stored.height, context.api.limits.board.squares);
  const picture = await runTask(context, "draw", { stored, format, maxSide }, measureDrawing(stored));
  response.setHeader("content-type", OUTPUT_FORMATS[format].mediaType).setHeader("cache-control", "no-store");
  response.setHeader("content-security-policy", "default-src 'none'; img-src data:; style-src 'unsafe-inline'");
  response.end(picture);
}

function readMaxSide(search: string): number | undefined {
  const text = new URLSearchParams(search).get("maxSide");
  if (text === null) return undefined;
  return checkWholeNumber(/^\d+$/.test(text) ? Number(text) : text, "maxSide", LEAST_SIDE, MOST_SIDE);
}
