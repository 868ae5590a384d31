// A profile is one kind of agent: its rules, and what the grid's symbols mean to it.
import { badField } from "../errors.js";
import { type Meanings, recodingFor } from "../graph/recode.js";
import { type AgentRules, type BoardMap, FIRST_TERRAIN, OPEN } from "./board.js";
import type { NewMap } from "./input.js";
import { checkLegend, MAX_TERRAINS } from "./legend.js";
import { checkRules, chooseRules } from "./rules.js";
import { checkFields, describe, isGiven } from "./values.js";

/** A field that is left out keeps its value, and null clears it. An entry of `legend` replaces its symbol's whole meaning. */
export type NewProfile = Pick<NewMap, "legend" | keyof AgentRules>;

export interface Profile {
  readonly rules: AgentRules;
  readonly meanings: Meanings;
}

/** The byte for a symbol as the user wrote it in the map's input, or undefined. */
export type CodeOf = (symbol: string) => number | undefined;

export function agentRulesOf(rules: AgentRules): AgentRules {
  const { movement, corners, offsets, agentSize, agentRadius, turnCost, heading } = rules;
  return { movement, corners, offsets, agentSize, agentRadius, turnCost, heading };
}

/** The symbol of each byte. */
export function symbolsOf({ legend }: Pick<BoardMap, "legend">): string[] {
  return ["0", "1", ...legend.map(({ symbol }) => symbol)];
}

/** Checks `input`, and returns `old` with its changes. It reads none of the map's squares. */
export function changeProfile(
  map: BoardMap,
  old: Profile,
  input: NewProfile,
  squareLimit: number,
  codeOf?: CodeOf,
): Profile {
  checkFields(input, "profile", ["legend", ...Object.keys(old.rules)]);
  const rules = agentRulesOf(chooseRules(input, { ...map, ...old.rules }, Infinity));
  const meanings = isGiven(input.legend) ? changeMeanings(map, old.meanings, input.legend, codeOf) : old.meanings;
  const { codes, legend } = recodingFor(meanings);
  if (legend.length > MAX_TERRAINS) {
    throw badField("legend", `makes ${legend.length} kinds of terrain, and a map can have ${MAX_TERRAINS}`);
  }
  // A map without squares gets them if 0 has another meaning, so it must be small enough for that.
  const squares = map.squares ?? (codes[OPEN] === OPEN ? null : new Uint8Array(0));
  checkRules({ ...map, ...rules, squares, legend, links: [], maxSteps: null }, squareLimit);
  return { rules, meanings };
}

function changeMeanings(map: BoardMap, old: Meanings, legend: unknown, codeOf?: CodeOf): Meanings {
  const symbols = symbolsOf(map);
  const meanings = [...old];
  checkLegend(legend, Infinity).forEach(({ symbol, ground }, index) => {
    const byte = symbols.includes(symbol) ? symbols.indexOf(symbol) : terrainCode(codeOf?.(symbol));
    if (byte === undefined) {
      const advice =
        "a profile can name 0, 1 and the map's terrain; a symbol that costs 1 needs keep: true in the map's legend";
      throw badField(`legend[${index}].symbol`, `is ${describe(symbol)}, which the map does not keep; ${advice}`);
    }
    meanings[byte] = ground && { symbol: symbols[byte], ...ground };
  });
  return meanings;
}

/** A symbol that became 0 or 1 can no longer be told from the other open squares or walls. */
function terrainCode(code: number | undefined): number | undefined {
  return code !== undefined && code >= FIRST_TERRAIN ? code : undefined;
}
