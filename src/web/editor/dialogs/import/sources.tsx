// Shows what is being imported, and accounts for everything else that was given.
import type { ReactNode } from "react";
import { Choice } from "../../controls.js";
import { listInWords } from "../labels.js";
import type { Source, Work } from "./messages.js";
import { nameSources } from "./work.js";

interface Props {
  readonly work: Work;
  readonly source: Source;
  /** The ids of the files that the source refers to. */
  readonly parts: readonly number[];
  readonly onChoose: (id: number) => void;
}

export function Sources({ work, source, parts, onChoose }: Props): ReactNode {
  const names = nameSources(work);
  const others = [...names].filter(([id]) => id !== source.id);
  if (others.length === 0) return source.file && <strong>{source.file.name}</strong>;
  const list = (label: string, areUsed: boolean): string => {
    const listed = others.filter(([id]) => parts.includes(id) === areUsed).map(([, name]) => name);
    return listed.length === 0 ? "" : `${label}: ${listInWords(listed)}.`;
  };
  return (
    <>
      <Choice
        label="Board to import"
        value={String(source.id)}
        names={{ [source.id]: "Your text", ...Object.fromEntries(names) }}
        onChoose={(id) => onChoose(Number(id))}
      />
      <p className="hint" aria-label="Other files" role="note">
        {`${list("Also used", true)} ${list("Not used", false)}`.trim()}
      </p>
    </>
  );
}
