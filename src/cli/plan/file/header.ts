// Finds the coordinates' columns by their names: "start x", "StartX", "sx", "x_goal", "to col", "x1" and the like.
import type { Dialect } from "../../../formats/read/csv.js";
import { DIALECTS } from "./rows.js";

export const COORDINATES = ["start x", "start y", "target x", "target y"];

const START = "start|s|source|src|from|origin|begin|initial|init|pickup";
const TARGET = "target|t|goal|g|end|e|destination|dest|dst|d|to|finish|final|dropoff";
const AXES = ["x|col|column", "y|row"];
/** Units, and words that add nothing. */
const FILLER = /\([^()]*\)|\[[^[\]]*\]|coord(inate)?|pos(ition)?|[^\p{L}\d]/gu;
/** In a file that spaces separate, "start x" is still one name. */
const TWO_WORDS = new RegExp(`\\b(start|target|goal) (${AXES.join("|")})\\b`, "gi");

/** Null unless the line is a header. NumPy writes one as a comment, with whatever separator the user typed. */
export function readHeader(text: string, dialect: Dialect): { width: number; columns: number[] } | null {
  const line = text.replace(/^# ?/, "").replace(TWO_WORDS, "$1_$2");
  for (const each of [dialect, ...DIALECTS]) {
    const names = each.split(line);
    const columns = findColumns(names);
    if (columns !== null) return { width: names.findLastIndex(Boolean) + 1, columns };
  }
  return null;
}

/** The column of each of COORDINATES. Null unless the header names each exactly once. */
function findColumns(header: readonly string[]): number[] | null {
  const names = header.map((name) => name.toLowerCase().replace(FILLER, ""));
  // Points are numbered from 0 or from 1, and a plain x and y are the start.
  const ends = names.includes("x0") ? [`${START}|0`, `${TARGET}|1`] : [`${START}|1|`, `${TARGET}|2`];
  const columns = ends.flatMap((end) =>
    AXES.map((axis) => {
      const pattern = new RegExp(`^((${end})(${axis})|(${axis})(${end}))$`);
      return names.flatMap((name, column) => (pattern.test(name) ? [column] : []));
    }),
  );
  return columns.every(({ length }) => length === 1) ? columns.flat() : null;
}
