// An export is JSON Lines in ASCII: a header, a line for each board, a line for each plan, and a footer. Every later release
// must read it.
import { boardFromJson, fromBase64, toBase64 } from "../compute/json.js";
import { countOf } from "../core/board/values.js";
import { UNSOLVED } from "../store/entity.js";
import { formatOf, LATEST_FORMAT } from "../store/format.js";
import { BYTE_PARTS } from "../store/parts.js";
import { PLAN_PARTS } from "../store/plans/entity.js";
import type { TableName } from "../store/tables.js";
import type { MovedBoard, MovedPlan, Page } from "../store/transfer.js";

type JsonRecord = Record<string, unknown>;

/** The version rises with the format of boards and plans, so an older Pathboard refuses the file and drops nothing. */
export const HEADER = { format: "pathboard-export", version: LATEST_FORMAT };

export interface Footer {
  readonly boards: number;
  readonly plans: number;
  readonly lastId: string;
  readonly lastPlanId: string;
  /** Of the lines between the header and the footer, without their line ends. */
  readonly sha256: string;
}

export function writeLines({ table, rows }: Page): string[] {
  // The line is ASCII, so that an editor or a shell cannot damage a name by guessing the wrong encoding.
  return rows.map((row) =>
    JSON.stringify(table === "boards" ? toBase64(row, BYTE_PARTS) : { plan: toBase64(row, PLAN_PARTS) }).replace(
      /[\u007f-\uffff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  );
}

export function tableOf(record: JsonRecord): TableName {
  return "plan" in record ? "plans" : "boards";
}

export function readPage(table: TableName, records: readonly JsonRecord[], fileVersion: number): Page {
  if (table === "boards") return { table, rows: records.map((record) => readBoard(record, fileVersion)) };
  return { table, rows: records.map(({ plan }) => fromBase64(plan as JsonRecord, PLAN_PARTS) as unknown as MovedPlan) };
}

function readBoard(record: JsonRecord, fileVersion: number): MovedBoard {
  const board = boardFromJson(fromBase64(record, ["moves"])) as MovedBoard;
  // The release that wrote the file did not understand a board of a later format, so that board is solved again.
  return formatOf(board) > fileVersion ? { ...board, ...UNSOLVED } : board;
}

/** A file from before format 3 has no plans. */
export function readFooter(record: JsonRecord): Footer {
  return { plans: 0, lastPlanId: "0", ...record } as Footer;
}

export function describeContents({ boards, plans }: Footer): string {
  return countOf(boards, "board") + (plans > 0 ? ` and ${countOf(plans, "plan")}` : "");
}
