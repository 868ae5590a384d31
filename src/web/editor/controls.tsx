import type { LucideIcon } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { notify } from "./model/state.js";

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
}

/** Shows `value` but for while it is being edited. Enter or leaving commits the edit, and Escape drops it. */
export function DraftInput({ value, onCommit, ...input }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const commit = (element: HTMLInputElement): void => {
    if (element.value !== value) {
      if (element.validity.valid) onCommit(element.value);
      else notify(`${element.ariaLabel ?? element.labels?.[0]?.textContent}: ${element.validationMessage}`);
    }
    setDraft(null);
  };
  return (
    <input
      {...input}
      value={draft ?? value}
      onChange={({ currentTarget, nativeEvent }) => {
        // A number's arrows change it without any typing, and take effect at once.
        if (nativeEvent instanceof InputEvent) setDraft(currentTarget.value);
        else commit(currentTarget);
      }}
      onBlur={(event) => commit(event.currentTarget)}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit(event.currentTarget);
        if (event.key === "Escape") setDraft(null);
      }}
    />
  );
}

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly names: Readonly<Record<Value, string>>;
  readonly onChoose: (value: Value) => void;
}

export function Choice<Value extends string>({ label, value, names, onChoose }: ChoiceProps<Value>): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value as Value)}>
        {Object.entries<string>(names).map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
