// What the import dialog asks when a file does not say what its squares are.
import { describe } from "../../../../core/board/values.js";
import { formatCount } from "../../../../core/limits.js";
import type { MapChoices } from "../../../../formats/maps/kind.js";
import { mayBeCost } from "../../../../formats/read/advice.js";
import { listInWords, OPTION_LABELS } from "../labels.js";
import type { SymbolInfo } from "./messages.js";

const MOST_NAMED = 4;

/** Undefined if every symbol has a meaning. */
export function askAboutSymbols(symbols: readonly SymbolInfo[]): string | undefined {
  const unknown = symbols.filter(({ meaning }) => meaning === null).map(({ symbol }) => symbol);
  if (unknown.length === 0) return undefined;
  const [verb, pronoun] = unknown.length === 1 ? ["does", "it"] : ["do", "each"];
  return `What ${verb} ${nameSome(unknown)} mean? Choose a meaning for ${pronoun}.`;
}

/** Whether the symbols without a meaning are all numbers. */
export function mayBeCosts(symbols: readonly SymbolInfo[]): boolean {
  const unknown = symbols.filter(({ meaning }) => meaning === null);
  return unknown.length > 0 && unknown.every(({ symbol }) => mayBeCost(symbol));
}

/** `missing` are the tilesets that were not given. */
export function askAboutTiles({ layers, wallProperties }: MapChoices, missing: readonly string[]): string {
  const ways = ["tick the layers that hold them"];
  if (wallProperties.length > 0) ways.push(`choose a “${OPTION_LABELS.wallProperty}”`);
  if (layers.length > 0) ways.push("give single tiles a meaning");
  const tilesets = missing.length > 0 ? ` To use the tiles' properties, drop or choose ${nameSome(missing)} too.` : "";
  return `Which squares are walls? You can ${ways.join(", or ")}.${tilesets}`;
}

function nameSome(names: readonly string[]): string {
  const others = names.length - MOST_NAMED;
  return listInWords([
    ...names.slice(0, MOST_NAMED).map((name) => describe(name)),
    ...(others > 0 ? [`${formatCount(others)} more`] : []),
  ]);
}
