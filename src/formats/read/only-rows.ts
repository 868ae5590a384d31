import type { GridFormat } from "../../core/board/input.js";
import { badField } from "../../core/errors.js";
import { Block } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { readRows, readStrings } from "./rows.js";

const ADVICE = 'which "pathboard/lite" does not read; give a list of rows, or import from "pathboard"';

/** What pathboard/lite has in place of `readText`: each string is a row, and each of its characters a square. */
export function readOnlyRows(grid: string | readonly string[], format: GridFormat, builder: GridBuilder): GridBuilder {
  if (typeof grid === "string") throw badField("grid", `is text, ${ADVICE}`);
  const block = new Block(grid);
  if (format === "ROWS") readRows(block, builder);
  else if (format !== "AUTO" && format !== "LIST") throw badField("format", `is ${format}, ${ADVICE}`);
  else if (!readStrings(grid, builder)) {
    grid.forEach((row, y) => {
      builder.moveTo(block, y);
      builder.addCharacters(row, 0);
      builder.endRow(row.length);
    });
  }
  return builder;
}
