import { spend } from "../../compute/budget.js";
import { measureDrawing } from "../../compute/fields/drawing.js";
import { checkWholeNumber } from "../../core/board/values.js";
import { measureCounts } from "../../core/effort.js";
import { checkSquareCount } from "../../core/limits.js";
import { OUTPUT_FORMATS, type OutputFormat, PICTURE_FORMATS } from "../../formats/output.js";
import { PLAN_FORMATS, type PlanFormat } from "../../formats/plans/output.js";
import { checkFormat } from "../../store/format.js";
import { BOARD_AND_PATH } from "../../store/parts.js";
import { PLAN_PARTS } from "../../store/plans/entity.js";
import type { RequestContext } from "../context.js";
import { getRow } from "../load.js";
import { logBoardIds, logPlanId } from "../log-fields.js";
import { BYTES_PER_SQUARE, countPathSquares } from "../plans/fields.js";
import { runTask } from "../run-task.js";
import type { Exchange } from "./exchange.js";

const BOARD_PATH = new RegExp(`^/boards/([^/]+)\\.(${PICTURE_FORMATS.join("|")})$`);
const PLAN_PATH = new RegExp(`^/plans/([^/]+)\\.(${Object.keys(PLAN_FORMATS).join("|")})$`);

const [LEAST_SIDE, MOST_SIDE] = [16, 2080];
/** One agent's place at one time step, as text and then as bytes. */
const BYTES_PER_POSITION = 20;

interface Picture {
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

export function isPicturePath(path: string): boolean {
  return BOARD_PATH.test(path) || PLAN_PATH.test(path);
}

export async function sendPicture({ path, search, response }: Exchange, context: RequestContext): Promise<void> {
  const draw = BOARD_PATH.test(path) ? drawBoard : drawPlan;
  const { mediaType, bytes } = await draw(context, path, readMaxSide(search));
  response.setHeader("content-type", mediaType).setHeader("cache-control", "no-store");
  response.setHeader("content-security-policy", "default-src 'none'; img-src data:; style-src 'unsafe-inline'");
  response.end(bytes);
}

async function drawBoard(context: RequestContext, path: string, maxSide?: number): Promise<Picture> {
  const [, id, format] = BOARD_PATH.exec(path) as unknown as [string, string, OutputFormat];
  const stored = await getRow(context, context.api.boards, id, BOARD_AND_PATH);
  logBoardIds(context, [stored]);
  checkFormat(stored);
  checkSquareCount(stored.width, stored.height, context.api.limits.board.squares);
  const bytes = await runTask(context, "draw", { stored, format, maxSide }, measureDrawing(stored));
  return { mediaType: OUTPUT_FORMATS[format].mediaType, bytes };
}

async function drawPlan(context: RequestContext, path: string, maxSide?: number): Promise<Picture> {
  const [, id, format] = PLAN_PATH.exec(path) as unknown as [string, string, PlanFormat];
  const plan = await getRow(context, context.api.plans, id, PLAN_PARTS);
  logPlanId(context, plan.id);
  checkFormat(plan, "plan");
  const { width, height, agentCount, makespan } = plan;
  checkSquareCount(width, height, context.api.limits.board.squares);
  const squares = countPathSquares(plan);
  spend(context.budget, { squares });
  const map = measureCounts({ state: width * height, entry: agentCount });
  const positions = format === "png" ? 0 : agentCount * (makespan ?? 0);
  const work = {
    effort: map.effort + squares + positions,
    bytes: map.bytes + squares * BYTES_PER_SQUARE + positions * BYTES_PER_POSITION,
  };
  const bytes = await runTask(context, "drawPlan", { plan, format, maxSide }, work);
  return { mediaType: PLAN_FORMATS[format].mediaType, bytes };
}

function readMaxSide(search: string): number | undefined {
  const text = new URLSearchParams(search).get("maxSide");
  if (text === null) return undefined;
  return checkWholeNumber(/^\d+$/.test(text) ? Number(text) : text, "maxSide", LEAST_SIDE, MOST_SIDE);
}
