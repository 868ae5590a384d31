// Lets the user say what each symbol means. The list and the Legend field are two views of one legend.
import { useId, useState, type ReactNode } from "react";
import type { Meaning, NewTerrain } from "../../../../core/board/input.js";
import { normalizeSymbol } from "../../../../core/board/legend.js";
import { countOf } from "../../../../core/board/values.js";
import { formatCount } from "../../../../core/limits.js";
import { formatLegend, parseLegend } from "../../../../formats/parse-options.js";
import { DraftInput, isTouchScreen } from "../../controls.js";
import { OPTION_LABELS } from "../labels.js";
import type { SymbolInfo } from "./messages.js";

const LISTED_AT_FIRST = 12;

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
  readonly title: string;
  readonly symbols: readonly SymbolInfo[];
  readonly legend: string;
  readonly onChange: (legend: string) => void;
  readonly marked: string | null;
  readonly onMark: (symbol: string | null) => void;
}

export function SymbolFields({ title, symbols, legend, onChange, marked, onMark }: Props): ReactNode {
  const [length, setLength] = useState(LISTED_AT_FIRST);
  const entries = tryParse(legend);
  const bySymbol = new Map(entries?.map((entry) => [normalizeSymbol(entry.symbol), entry]));
  const entryOf = (symbol: string): NewTerrain | undefined => bySymbol.get(normalizeSymbol(symbol));
  function set(symbol: string, meaning: Meaning | undefined): void {
    const others = (entries ?? []).filter((entry) => entry !== entryOf(symbol));
    onChange(formatLegend(meaning ? [...others, { ...meaning, symbol }] : others));
    // The mark would hide what the choice does to the squares.
    onMark(null);
  }
  // A rare symbol that needs a meaning, or was given one, is not left out.
  const listed = symbols
    .filter(({ symbol, meaning }, place) => place < length || meaning === null || entryOf(symbol))
    .slice(0, 3 * length);
  return (
    <>
      {symbols.length > 0 && (
        <fieldset className="symbols" disabled={entries === null}>
          <legend>
            {title}
            <span className="hint"> · {isTouchScreen() ? "tap" : "point at"} one to see where it is</span>
          </legend>
          {listed.map((info) => (
            <SymbolRow
              key={info.symbol}
              info={info}
              entry={entryOf(info.symbol)}
              isMarked={info.symbol === marked}
              onMark={(isOn) => onMark(isOn ? info.symbol : null)}
              onSet={(meaning) => set(info.symbol, meaning)}
            />
          ))}
          {symbols.length > listed.length && (
            <>
              <button type="button" onClick={() => setLength(2 * length)}>
                Show more
              </button>
              <p className="hint">
                {formatCount(symbols.length - listed.length)} more. A range in the legend, such as 10..20=wall, covers
                many.
              </p>
            </>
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

interface RowProps {
  readonly info: SymbolInfo;
  readonly entry: NewTerrain | undefined;
  readonly isMarked: boolean;
  readonly onMark: (isOn: boolean) => void;
  readonly onSet: (meaning: Meaning | undefined) => void;
}

function SymbolRow({ info, entry, isMarked, onMark, onSet }: RowProps): ReactNode {
  const detailsId = useId();
  const { symbol, meaning, name, count, colour } = info;
  const shown = symbol.trim() || "space";
  const usual = entry || meaning === undefined ? "As usual" : meaning && `${nameOf(meaning)} (usual)`;
  return (
    <div
      className="row"
      data-marked={isMarked}
      onPointerMove={({ pointerType }) => pointerType !== "touch" && onMark(true)}
      onPointerLeave={({ pointerType }) => pointerType !== "touch" && onMark(false)}
      onFocus={() => onMark(true)}
      onBlur={() => isMarked && onMark(false)}
    >
      <div className="symbol" onPointerUp={({ pointerType }) => pointerType === "touch" && onMark(!isMarked)}>
        {colour && <span className="swatch" style={{ background: colour }} />}
        <code>{shown}</code>
        <span id={detailsId} className="hint">
          {countOf(count, "square")}
          {name && ` · ${name}`}
        </span>
      </div>
      <select
        aria-label={`Meaning of ${shown}`}
        aria-describedby={detailsId}
        value={entry ? nameOf(entry) : ""}
        onChange={(event) => onSet(MEANINGS[event.currentTarget.value as MeaningName])}
      >
        <option value="">{usual ?? "Choose…"}</option>
        {Object.keys(MEANINGS).map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {entry && nameOf(entry) === "Terrain" && (
        <DraftInput
          aria-label={`Cost of ${shown}`}
          inputMode="decimal"
          value={String(entry.cost)}
          onCommit={(text) => onSet({ ...entry, cost: Number(text.replace(",", ".")) || entry.cost })}
        />
      )}
    </div>
  );
}
