// AUTO recognises the format of a text. The guesses about titles, sizes, spaces and labels are all in this folder.
import { PathboardError } from "../../../core/errors.js";
import { type Block, isBlank, locate } from "../block.js";
import { GridBuilder } from "../builder.js";
import { findList, readList } from "../list.js";
import { findMovingAiHeader, readMovingAi } from "../moving-ai.js";
import { isRectangle, readRows } from "../rows.js";
import { findThinWalls, readThinWalls } from "../thin-walls.js";
import { insideFence, insideString } from "../wrapper.js";
import { isDecimalColumn, readCharacters } from "./spaces.js";
import { findDelimiter, readTable } from "./table.js";
import { isProse } from "./titles.js";

/** "3 5", "3,5" or "3x5"; two numbers on two lines; or one number. */
const SIZE = /^[ \t]*([1-9]\d{0,4})(?:(?:[ \t]*[,;x×\n][ \t]*|[ \t]+)([1-9]\d{0,4}))?[ \t,;]*\n/;

/** Returns the builder that holds the board, which may be a new one. */
export function readAnyFormat(whole: Block, builder: GridBuilder): GridBuilder {
  const { symbols } = builder;
  // This comes first, so that a board's own `rows` are never taken for another format, whatever its legend has.
  const isBare = isRectangle(whole.trim().lines, symbols) && !isDecimalColumn(whole, symbols);
  const block = isBare ? whole : insideFence(whole, builder);
  const header = isBare ? -1 : findMovingAiHeader(block);
  builder.skipLines(block, 0, header, "which is above the map's header");
  if (isBare) readRows(block, builder);
  else if (header >= 0) readMovingAi(block.slice(header), builder);
  else if (findList(block, symbols) !== null) readList(block, builder);
  else return readWithSize(insideString(block, builder), builder);
  return builder;
}

/** A first line of numbers is the size if the rest has that size, and the line cannot be a row of it. */
function readWithSize(block: Block, builder: GridBuilder): GridBuilder {
  const { symbols } = builder;
  const y = block.lines.findIndex((line) => !isBlank(line) && !isProse(line, symbols));
  const match = y < 0 ? null : SIZE.exec(block.slice(y, y + 2).head(40));
  const end = match === null ? Infinity : y + locate(match[0], Infinity)[0];
  if (match === null || block.lines.slice(end).every(isBlank)) return readBody(block, builder);
  const [, first, second = first] = match;
  const isPair = match[2] !== undefined && end === y + 1;
  // "1 2" may be a header, and digits that the legend lists may be a row of characters.
  const mayBeRow = `${first} ${second}` === "1 2" || symbols.isListed(first[0]);
  const isSure = isPair && !mayBeRow && !(symbols.isSquare(first) && symbols.isSquare(second));
  if (mayBeRow && !isPair && block.lines[y] !== first) return readBody(block, builder);

  const rest = new GridBuilder(symbols, builder.settings);
  try {
    readBody(block.slice(end), rest);
  } catch (error) {
    if (isSure || !(error instanceof PathboardError)) throw error;
    return readBody(block, builder);
  }
  const { width, height, format } = rest;
  const line = block.lines[y].trim();
  const fitsAsRow = width === (format === "CSV" ? line.split(/\s*[,;]\s*|\s+/) : line).length;
  if (width * height > 1 && width * height === +first * +second && (width === +first || width === +second)) {
    if (!fitsAsRow || isSure || (isPair && format !== "CSV")) {
      rest.warnings.push(...builder.warnings);
      rest.skipLines(block, 0, y, "which seems to be a title");
      rest.skipLines(block, y, end, "which gives the size of the board");
      return rest;
    }
    builder.warn(block, y, "this line is read as a row; if it gives the size of the board, remove it");
  }
  if (!isSure || fitsAsRow) return readBody(block, builder);
  const found = `this line seems to give the size ${first}×${second}, but the board below it is ${width}×${height}`;
  throw block.error(y, 0, `${found}; correct the board, or remove the line`);
}

function readBody(block: Block, builder: GridBuilder): GridBuilder {
  const maze = findThinWalls(block, builder);
  const table = findDelimiter(block, builder.symbols);
  if (maze !== null) readThinWalls(maze, builder);
  else if (table !== null) readTable(table.body, table.delimiter, builder);
  else readCharacters(block, builder);
  return builder;
}
