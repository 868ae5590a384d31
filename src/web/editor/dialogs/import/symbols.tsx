// Lets the user say what each symbol means. The list and the Legend field are two views of one legend.
import type { ReactNode } from "react";
import type { Meaning, NewTerrain } from "../../../../core/board/input.js";
import { formatCount } from "../../../../core/limits.js";
import { formatLegend, parseLegend } from "../../../../formats/parse-options.js";
import { DraftInput } from "../../controls.js";
import { OPTION_LABELS } from "../labels.js";
import type { SymbolInfo } from "./messages.js";

const MOST_LISTED = 40;

const MEANINGS = {
  Open: { cost: 1 },
  Wall: { wall: true },
  Terrain: { cost: 2 },
  Start: { start: true },
  Target: { target: true },
} satisfies Record<string, Meaning>;
type MeaningName = keyof typeof MEANINGS;

function nameOf({ wall, start, target, cost }: Meaning): MeaningName {
  if (wall) return "Wall";
  if (start || target) return start ? "Start" : "Target";
  return (cost ?? 1) === 1 ? "Open" : "Terrain";
}

/** Null while the text is not a legend. */
function tryParse(legend: string): NewTerrain[] | null {
  try {
    return parseLegend(legend);
  } catch {
    return null;
  }
}

interface Props {
  readonly symbols: readonly SymbolInfo[];
  readonly legend: string;
  readonly onChange: (legend: string) => void;
}

export function SymbolFields({ symbols, legend, onChange }: Props): ReactNode {
  const entries = tryParse(legend);
  function set(symbol: string, meaning: Meaning | undefined): void {
    const others = (entries ?? []).filter((entry) => entry.symbol !== symbol);
    onChange(formatLegend(meaning ? [...others, { ...meaning, symbol }] : others));
  }
  return (
    <>
      {symbols.length > 0 && (
        <fieldset className="symbols" disabled={entries === null}>
          <legend>Symbols</legend>
          {symbols.slice(0, MOST_LISTED).map(({ symbol, meaning }) => {
            const entry = entries?.find((each) => each.symbol === symbol);
            const shown = symbol.trim() || (symbol === "" ? "empty" : "space");
            const usual =
              entry || meaning === undefined ? "As usual" : meaning && `As usual: ${nameOf(meaning).toLowerCase()}`;
            return (
              <div key={symbol} className="row">
                <code>{shown}</code>
                <select
                  aria-label={`Meaning of ${shown}`}
                  aria-invalid={meaning === null && !entry}
                  value={entry ? nameOf(entry) : ""}
                  onChange={(event) => set(symbol, MEANINGS[event.currentTarget.value as MeaningName])}
                >
                  <option value="">{usual ?? "Choose…"}</option>
                  {Object.keys(MEANINGS).map((name) => (
                    <option key={name}>{name}</option>
                  ))}
                </select>
                {entry && nameOf(entry) === "Terrain" && (
                  <DraftInput
                    aria-label={`Cost of ${shown}`}
                    inputMode="decimal"
                    value={String(entry.cost)}
                    onCommit={(text) => set(symbol, { ...entry, cost: Number(text.replace(",", ".")) || entry.cost })}
                  />
                )}
              </div>
            );
          })}
          {symbols.length > MOST_LISTED && (
            <p className="hint">
              {formatCount(symbols.length - MOST_LISTED)} more. A range in the legend, such as 10..20=wall, covers many.
            </p>
          )}
        </fieldset>
      )}
      <label className="field">
        <span>{OPTION_LABELS.legend}</span>
        <input
          placeholder="~=5, x=wall, 1=open"
          autoCapitalize="none"
          spellCheck={false}
          value={legend}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      </label>
    </>
  );
}
