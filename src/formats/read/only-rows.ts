import type { GridFormat } from "../../core/board/input.js";
import { describe } from "../../core/board/values.js";
import { badField } from "../../core/errors.js";
import { msg } from "../../core/message.js";
import { Block, splitLines } from "./block.js";
import type { GridBuilder } from "./builder.js";
import { GIVE_ROWS, readRows, readStrings } from "./rows.js";

const ADVICE = 'which "pathboard/lite" does not read; give a list of rows, or import from "pathboard"';
/** `unlisted` would make squares of these, where "pathboard" may read a table. */
const SEPARATOR = /[\s,;|[\]"']/g;

/** What pathboard/lite has in place of `readText`: each string is a row, and each of its characters a square. */
export function readOnlyRows(grid: string | readonly string[], format: GridFormat, builder: GridBuilder): GridBuilder {
  if (typeof grid === "string") throw badField("grid", `is text, ${ADVICE}`);
  const block = new Block(grid);
  if (format === "ROWS") readRows(splitLines(grid.join("\n"), builder.settings.limits), builder);
  else if (format !== "AUTO" && format !== "LIST") throw badField("format", `is ${format}, ${ADVICE}`);
  else if (!readStrings(grid, builder)) {
    grid.forEach((row, y) => {
      builder.moveTo(block, y);
      const separator = row.match(SEPARATOR)?.find((character) => !builder.symbols.isListed(character));
      if (separator !== undefined && builder.symbols.options.unlisted) {
        throw builder.error(row.indexOf(separator), msg`${describe(separator)} may separate the squares; ${GIVE_ROWS}`);
      }
      builder.addCharacters(row, 0);
      builder.endRow(row.length);
    });
  }
  return builder;
}
