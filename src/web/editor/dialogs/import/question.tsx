// Shows what the user has yet to say about a file, and the place of a mistake in it.
import type { ReactNode } from "react";
import { describeMessage } from "../../model/words.js";
import type { ImportOptions, Place, Preview } from "./messages.js";
import { mayBeCosts } from "./ask.js";

/** The characters shown on each side of an error. */
const CONTEXT = 30;

interface Props {
  readonly preview: Preview;
  readonly onChange: (changes: ImportOptions) => void;
}

export function Question({ preview: { question = "", failure, symbols }, onChange }: Props): ReactNode {
  return (
    <div className="import-question">
      <p aria-live="polite">{describeMessage(question)}</p>
      {mayBeCosts(symbols?.list ?? []) && (
        <button type="button" onClick={() => onChange({ numbersAreCosts: true })}>
          Read all numbers as costs
        </button>
      )}
      {failure && (
        <details className="hint">
          <summary>Details</summary>
          {describeMessage(failure.message)}
          {failure.place && <Excerpt {...failure.place} />}
        </details>
      )}
    </div>
  );
}

export function Excerpt({ line, before, wrong, after }: Place): ReactNode {
  const shorten = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);
  return (
    <pre className="excerpt">
      <span className="hint">Line {line}</span>
      {before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before}
      <mark>{shorten(wrong, 2 * CONTEXT) || " "}</mark>
      {shorten(after, CONTEXT)}
    </pre>
  );
}
