import type { LucideIcon } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { type NumberRange, parseNumber } from "./model/numbers.js";
import { showError } from "./model/state.js";

interface IconButtonProps extends ComponentProps<"button"> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly keys?: string;
  /** Whether the label is shown, where there is room. */
  readonly labelled?: boolean;
}

export function IconButton({ icon: Icon, label, keys, labelled, ...button }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="quiet" aria-label={label} title={keys ? `${label} (${keys})` : label} {...button}>
      <Icon size={17} />
      {labelled && <span className="roomy">{label}</span>}
    </button>
  );
}

interface DraftInputProps extends Omit<ComponentProps<"input">, "value"> {
  readonly value: string;
  readonly onCommit: (value: string) => void;
  /** Called for the up and down arrow keys, with the text in the field. */
  readonly onStep?: (text: string, by: 1 | -1) => void;
}

/** Shows `value`, except while it is being edited. Enter or leaving the field commits the edit, and Escape drops it. */
export function DraftInput({ value, onCommit, onStep, ...input }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = (): void => {
    if (draft !== null && draft !== value) onCommit(draft);
    setDraft(null);
  };
  return (
    <input
      autoComplete="off"
      {...input}
      value={draft ?? value}
      data-committed={draft === null}
      onChange={(event) => setDraft(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit();
        if (event.key === "Escape") setDraft(null);
        if (onStep && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
          event.preventDefault();
          onStep(draft ?? value, event.key === "ArrowUp" ? 1 : -1);
          setDraft(null);
        }
      }}
    />
  );
}

interface NumberInputProps<Empty> {
  readonly label: string;
  readonly value: number | null;
  readonly range: NumberRange;
  /** What an empty field means. Without it, a number is required. */
  readonly empty?: Empty;
  readonly onCommit: (value: number | NoInfer<Empty>) => void;
}

/** It is a text field, because the mouse wheel changes the value of an `<input type="number">`. */
export function NumberInput<Empty extends null = never>({
  label,
  value,
  range,
  empty,
  onCommit,
}: NumberInputProps<Empty>): ReactNode {
  const commit = (text: string, by = 0): void => {
    try {
      if (text.trim() === "" && empty !== undefined) onCommit(by > 0 ? Math.max(1, range.least) : empty);
      else
        onCommit(
          Math.min(range.most, Math.max(range.least, Number((parseNumber(label, text, range) + by).toFixed(6)))),
        );
    } catch (error) {
      showError(error);
    }
  };
  return (
    <DraftInput
      role="spinbutton"
      aria-label={label}
      aria-valuenow={value ?? undefined}
      inputMode={range.decimals === 0 ? "numeric" : "decimal"}
      placeholder={empty === undefined ? undefined : "None"}
      value={String(value ?? "")}
      onCommit={commit}
      onStep={commit}
    />
  );
}

export function NumberField<Empty extends null = never>(props: NumberInputProps<Empty>): ReactNode {
  return (
    <label className="field">
      <span>{props.label}</span>
      <NumberInput {...props} />
    </label>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly names: Readonly<Partial<Record<Value, string>>>;
  readonly onChoose: (value: Value) => void;
}

export function Choice<Value extends string>({ label, value, names, onChoose }: ChoiceProps<Value>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value as Value)}>
        {Object.entries<string | undefined>(names).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** "Point at a square to…", or on a touch screen "Tap a square to…". */
export function PointingHint({ children }: { children: string }): ReactNode {
  return isTouchScreen() ? `Tap a square ${children}. Drag to use the tool.` : `Point at a square ${children}.`;
}
