// The fields that say how a file is read. Each kind of file shows only its own.
import { useId, type ReactNode } from "react";
import { Checkbox, Choice } from "../../controls.js";
import { MOVEMENT_NAMES } from "../../model/names.js";
import { FORMAT_NAMES, OPTION_LABELS, UNLISTED_NAMES } from "../labels.js";
import type { ImportOptions, Preview } from "./messages.js";
import { SymbolFields } from "./symbols.js";

const SUGGESTED_ENCODINGS = [
  "utf-8",
  "utf-16le",
  "windows-1252",
  "windows-1251",
  "cp437",
  "shift_jis",
  "gbk",
  "euc-kr",
];
const DEFAULT_THRESHOLD = 128;
const NONE = { "": "None" };
const SYMBOL_TITLES: Partial<Record<string, string>> = {
  tiled: "Tiles of this layer",
  ldtk: "Values",
  image: "Grey levels",
};

/** Custom jumps need a list of moves, which is given after the import. */
const MOVEMENTS = Object.fromEntries(Object.entries(MOVEMENT_NAMES).filter(([movement]) => movement !== "CUSTOM"));

interface Props {
  readonly preview: Preview;
  readonly options: ImportOptions;
  readonly hasFile: boolean;
  readonly onChange: (changes: ImportOptions) => void;
  /** The symbol whose squares are marked in the picture. */
  readonly marked: string | null;
  readonly onMark: (symbol: string | null) => void;
}

type SelectOption =
  "format" | "unlisted" | "movement" | "wallProperty" | "costProperty" | "layer" | "level" | "unknown";

export function OptionFields({ preview, options, hasFile, onChange, marked, onMark }: Props): ReactNode {
  const encodings = useId();
  const { kind, choices, symbols, result } = preview;
  /** The empty value means that the option is not given. */
  const select = (option: SelectOption, names: Record<string, string>, initial = ""): ReactNode => (
    <Choice
      label={OPTION_LABELS[option]}
      value={options[option] ?? initial}
      names={names}
      onChoose={(value) => onChange({ [option]: value || undefined })}
    />
  );
  /** A choice that the file does not offer stays in the list, so that it can be changed. */
  const selectName = (option: SelectOption, offered: readonly string[], none?: { "": string }): ReactNode => {
    const names = [...offered, options[option] ?? []].flat().map((name) => [name, name] as const);
    return names.length > 0 && select(option, { ...none, ...Object.fromEntries(names) }, none ? "" : offered[0]);
  };
  const isGrid = kind === "grid" || kind === "table";
  const hasLegend = isGrid || kind === "ldtk" || kind === "image" || choices.layers.length > 0;

  return (
    <div className="options">
      {isGrid && (
        <Checkbox
          label={OPTION_LABELS.numbersAreCosts}
          checked={options.numbersAreCosts ?? false}
          onChange={(numbersAreCosts) => onChange({ numbersAreCosts })}
        />
      )}
      {kind === "grid" && select("format", FORMAT_NAMES, "AUTO")}
      {kind === "table" && select("format", { AUTO: FORMAT_NAMES.AUTO, CSV: FORMAT_NAMES.CSV }, "AUTO")}
      {kind === "tiled" && (
        <>
          <WallLayers
            layers={[...new Set([...choices.layers, ...choices.objectLayers, ...(options.wallLayers ?? [])])]}
            chosen={options.wallLayers ?? []}
            onChange={onChange}
          />
          {selectName("wallProperty", choices.wallProperties, NONE)}
          {selectName("costProperty", choices.costProperties, NONE)}
        </>
      )}
      {selectName("level", choices.levels)}
      {selectName("layer", choices.layers)}
      {kind === "ros" && select("unknown", UNLISTED_NAMES, "WALL")}
      {kind === "image" && (
        <label className="field">
          <span>
            {OPTION_LABELS.threshold} {options.threshold ?? DEFAULT_THRESHOLD}
          </span>
          <input
            type="range"
            aria-label={OPTION_LABELS.threshold}
            title="A darker pixel is a wall"
            max={255}
            value={options.threshold ?? DEFAULT_THRESHOLD}
            onChange={(event) => onChange({ threshold: event.currentTarget.valueAsNumber })}
          />
        </label>
      )}
      {kind === "image" && (
        <Checkbox label={OPTION_LABELS.maze} checked={options.maze ?? false} onChange={(maze) => onChange({ maze })} />
      )}
      {hasLegend && (
        <SymbolFields
          title={SYMBOL_TITLES[kind ?? "grid"] ?? "Symbols"}
          symbols={symbols?.list ?? []}
          legend={options.legend ?? ""}
          onChange={(legend) => onChange({ legend })}
          marked={marked}
          onMark={onMark}
        />
      )}
      {hasLegend && kind !== "image" && select("unlisted", { "": "As usual", ...UNLISTED_NAMES })}
      {kind !== undefined && kind !== "json" && select("movement", MOVEMENTS, result?.board.movement ?? "ORTHOGONAL")}
      {hasFile && kind !== "image" && kind !== "table" && (
        <label className="field">
          <span>{OPTION_LABELS.encoding}</span>
          <input
            list={encodings}
            placeholder="Detect"
            autoCapitalize="none"
            value={options.encoding ?? ""}
            onChange={(event) => onChange({ encoding: event.currentTarget.value })}
          />
        </label>
      )}
      <datalist id={encodings}>
        {SUGGESTED_ENCODINGS.map((encoding) => (
          <option key={encoding} value={encoding} />
        ))}
      </datalist>
    </div>
  );
}

interface WallLayersProps extends Pick<Props, "onChange"> {
  readonly layers: readonly string[];
  readonly chosen: readonly string[];
}

function WallLayers({ layers, chosen, onChange }: WallLayersProps): ReactNode {
  return (
    <fieldset>
      <legend>{OPTION_LABELS.wallLayers}</legend>
      {layers.map((layer) => (
        <Checkbox
          key={layer}
          label={layer}
          checked={chosen.includes(layer)}
          onChange={(isOn) =>
            onChange({ wallLayers: isOn ? [...chosen, layer] : chosen.filter((each) => each !== layer) })
          }
        />
      ))}
    </fieldset>
  );
}
