// Recognises the JSON of a whole board, as `pathboard convert` and the editor write it and as people then edit it.
import type { NewBoard } from "../../core/board/input.js";
import { RULE_FIELDS } from "../../core/board/rules.js";
import { isGiven, isRecord } from "../../core/board/values.js";
import { type Fields, parseJsonObject } from "./checks.js";

/** What a board with a grid may have besides its `name`, and a grid in a JSON object has not. */
const BOARD_FIELDS: readonly (keyof NewBoard)[] = [
  ...RULE_FIELDS,
  ...(["legend", "format", "unlisted", "numbersAreCosts", "walls", "mapOnly", "start", "target", "targets"] as const),
];
const BOARD_FIELD = new RegExp(`"(?:${BOARD_FIELDS.join("|")})"\\s*:`);
const LIST_OF_CELLS = /\[\s*(?!"(UP|RIGHT|DOWN|LEFT))[["\d]/;
/** A name or a symbol may have brackets of its own. */
const USERS_TEXT = /"(?:name|symbol)"\s*:\s*"(?:[^"\\]|\\.){0,2000}"/g;
/** Blank, a comment, a fence or words. Any other line could be a row of a grid. */
const NOT_A_ROW = /^\s*(?:$|\/[/*]|\*\/|```)|\p{L}{3}/u;

/** The `NewBoard`, not yet checked. Null for any other text, such as a game's level with a list of rows. */
export async function parseBoardJson(text: string): Promise<NewBoard | null> {
  const start = text.slice(0, 65_536).search(/^[ \t]*\{\s*["/]/m);
  if (start < 0 || !isOutside(text.slice(0, start))) return null;
  const end = text.lastIndexOf("}") + 1;
  const json = text.slice(start, end > start && isOutside(text.slice(end)) ? end : undefined);

  const isOpenBoard = /"(size|width)"/.test(json) && !LIST_OF_CELLS.test(json.replace(USERS_TEXT, ""));
  if (isOpenBoard || /"grid"\s*:\s*"/.test(json)) return parseWithComments(json);
  if (!/"grid"\s*:\s*\[/.test(json) || !BOARD_FIELD.test(json)) return null;
  // The reader of lists accepts more than JSON, and reports a mistake by its line.
  const fields = await parseWithComments(json).catch(() => null);
  return fields !== null && isBoard(fields) ? fields : null;
}

function isOutside(text: string): boolean {
  return text.length < 65_536 && text.split(/[\r\n]/).every((line) => NOT_A_ROW.test(line));
}

async function parseWithComments(json: string): Promise<Fields> {
  const { default: stripComments } = await import("strip-json-comments");
  return parseJsonObject(stripComments(json, { trailingCommas: true }));
}

/** A level may use the same names in other ways, as in `"start": [0, 0]`. */
function isBoard({ grid, name, ...others }: Fields): boolean {
  const { start, target, targets, legend, walls } = others;
  const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isRecord);
  return (
    isGiven(grid) &&
    typeof (name ?? "") === "string" &&
    Object.keys(others).every((field) => BOARD_FIELDS.includes(field as keyof NewBoard)) &&
    [start, target].every((point) => !isGiven(point) || (isRecord(point) && "x" in point)) &&
    [targets, legend, walls].every((list) => !isGiven(list) || isList(list))
  );
}
