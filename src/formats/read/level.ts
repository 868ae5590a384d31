// A level in JSON, or as a Python dictionary: an object whose grid is one of several fields.
import { describe } from "../../core/board/values.js";
import { PathboardError } from "../../core/errors.js";
import { formatCount } from "../../core/limits.js";
import type { GridBuilder } from "./builder.js";
import type { Place, Token, Tokens } from "./list-tokens.js";

interface Field {
  readonly name: string;
  readonly place: Place;
}

export interface Level {
  /** Its place is that of the list's bracket. */
  readonly grid: Field;
  /** The first of the other fields. A name or a title is not one. */
  readonly others: readonly Field[];
  /** The first fields that give a side of the board. */
  readonly sides: readonly (Field & { readonly value: number })[];
  /** Just past the object. */
  readonly end: Place;
}

const MOST_NAMED = 10;
const SIDE = /^(?:width|height|rows|cols|columns)$/i;

/** `tokens` is at the object's brace. Null unless the object has a list of rows and another field. */
export function findLevel(tokens: Tokens, builder: GridBuilder): Level | null {
  const grids: Field[] = [];
  const others: Field[] = [];
  const sides: (Field & { value: number })[] = [];
  let key: Field | null = null;
  for (let depth = 1; depth > 0;) {
    const kind = nextOrEnd(tokens);
    if (kind === "end") return null;
    if (kind === "open" || kind === "close") depth += kind === "open" ? 1 : -1;
    if (kind === "word" && key !== null && tokens.content.startsWith(":")) {
      const value = tokens.fork();
      if (tokens.content === ":") nextOrEnd(value);
      const number = value.kind === "word" ? Number(value.content.replace(":", "")) : NaN;
      if (SIDE.test(key.name) && number > 0 && sides.length < MOST_NAMED) sides.push({ ...key, value: number });
      const place: Place = [value.y, value.start];
      if (holdsRows(value, builder)) grids.push({ name: key.name, place });
      else if (!/^(?:name|title)$/.test(key.name) && others.length <= MOST_NAMED) others.push(key);
    }
    if (grids.length > 1) {
      const found = `the fields ${describe(grids[0].name)} and ${describe(grids[1].name)} both hold a list of rows`;
      throw tokens.error(`${found}; give the board's list alone`);
    }
    key = kind === "string" ? { name: tokens.content, place: [tokens.y, tokens.start] } : null;
  }
  return grids.length === 0 || others.length === 0
    ? null
    : { grid: grids[0], others, sides, end: [tokens.y, tokens.at] };
}

/** What cannot be split into tokens is no level. Its list may still be read, with the rest as code round it. */
function nextOrEnd(tokens: Tokens): Token {
  try {
    return tokens.next();
  } catch (error) {
    if (error instanceof PathboardError) return "end";
    throw error;
  }
}

/** Whether the token opens a list of lists, or of strings that have squares in them. */
function holdsRows(tokens: Tokens, { symbols }: GridBuilder): boolean {
  if (tokens.kind !== "open" || tokens.content !== "[") return false;
  const kind = nextOrEnd(tokens);
  const first: string = tokens.content;
  if (kind !== "string") return kind === "open" && first !== "{";
  const isWords = /\p{L}{2}/u.test(first) && !/(.)\1\1/u.test(first) && !symbols.isRow(first);
  const hasSecond = nextOrEnd(tokens) === "comma" && nextOrEnd(tokens) === "string";
  return first.length > 1 && !isWords && hasSecond && tokens.content.length === first.length;
}

/** Call it when the grid has been read. A list of points looks like a grid, but does not have the level's size. */
export function checkLevel({ grid, others, sides }: Level, { block }: Tokens, builder: GridBuilder): void {
  const { width, height } = builder;
  const odd = sides.find(({ value }) => value !== width && value !== height);
  if (odd !== undefined) {
    const found = `${describe(odd.name)} is ${formatCount(odd.value)}, but the list ${describe(grid.name)} is ${width}×${height}`;
    throw block.error(...odd.place, `${found}; if that list is the board, give it alone`);
  }
  const names = [...new Set(others.slice(0, MOST_NAMED).map(({ name }) => describe(name)))].join(", ");
  const more = others.length > MOST_NAMED ? " and more" : "";
  builder.warn(block, others[0].place[0], `read only the field ${describe(grid.name)}, and skipped ${names}${more}`);
}
