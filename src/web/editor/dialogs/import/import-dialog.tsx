import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { countOf } from "../../../../core/board/values.js";
import { FileButton } from "../../../shared/files.js";
import { MOVEMENT_NAMES } from "../../model/names.js";
import { describeMessage } from "../../model/words.js";
import { Modal, Picture, useProblem } from "../modal.js";
import { showDialog } from "../state.js";
import { useCreate } from "../use-create.js";
import { OptionFields } from "./options.js";
import { type ImportOptions, isNamed, LONGEST_EDITABLE, type Place, type Preview, type Source } from "./messages.js";
import { usePreview } from "./use-preview.js";

const PLACEHOLDER = "S..#....\n.#.#.##.\n.#...#.E";
/** The characters shown on each side of an error. */
const CONTEXT = 30;

export function importFiles(files: readonly File[]): void {
  showDialog({ kind: "import", files });
}

/** What was pasted or dropped on the page. It can change while the dialog is open. */
interface Props {
  readonly text?: string;
  readonly files?: readonly File[];
}

export function ImportDialog(props: Props): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [given, setGiven] = useState(props);
  const [source, setSource] = useState<Source>({ text: props.text, files: props.files ?? [], extras: [] });
  const [options, setOptions] = useState<ImportOptions>({});
  const { preview, isCurrent } = usePreview(source, options);
  const [refusal, report] = useProblem();
  const { isBusy, create } = useCreate(report);

  if (given.text !== props.text || given.files !== props.files) {
    const { text, files = [] } = props;
    const isAskedFor = (file: File): boolean => preview?.choices.files.some((path) => isNamed(file, path)) ?? false;
    setGiven(props);
    report(null);
    if (files.length > 0 && files.every(isAskedFor)) {
      setSource({ ...source, extras: [...files, ...source.extras] });
    } else {
      // The earlier files stay within reach, because a ROS map's image may have been given before the map.
      setSource({ text, files, extras: source.files });
      setOptions({});
    }
  }

  function change(changes: ImportOptions): void {
    report(null);
    setOptions({ ...options, ...changes });
    if ("encoding" in changes) setSource({ ...source, text: undefined });
  }

  // The wrong character of a pasted text is selected, ready to be typed over.
  const place = preview?.failure?.place ?? null;
  const selectMistake = useEffectEvent(() => {
    if (place === null || !isCurrent || source.text !== props.text || Object.keys(options).length > 0) return;
    area.current?.focus();
    area.current?.setSelectionRange(place.offset, place.offset + place.wrong.length);
  });
  useEffect(() => selectMistake(), [place]);

  const result = isCurrent ? preview?.result : undefined;
  const text = source.text ?? (source.files.length === 0 ? "" : preview?.text);
  const isTooLong = text !== undefined && text.length > LONGEST_EDITABLE;
  const footer = (
    <>
      <FileButton label="Choose files" multiple onFiles={importFiles} />
      <button type="button" className="primary" disabled={!result} onClick={() => result && create(result.input)}>
        {isBusy ? "Importing…" : "Import"}
      </button>
    </>
  );
  const problem = refusal ?? (preview?.failure && describeMessage(preview.failure.message));
  return (
    <Modal title="Import a board" wide problem={problem} footer={footer}>
      <div className="import">
        <div>
          {source.files.length > 0 && <strong>{source.files.map(({ name }) => name).join(", ")}</strong>}
          {isTooLong && <p className="hint">The pasted text is too long to show here.</p>}
          {text !== undefined && !isTooLong && (
            <textarea
              ref={area}
              aria-label="The board as text"
              placeholder={PLACEHOLDER}
              rows={7}
              wrap="off"
              spellCheck={false}
              value={text}
              onChange={(event) => setSource({ ...source, text: event.currentTarget.value })}
            />
          )}
          {place && <Excerpt {...place} />}
          <div className="preview" aria-busy={!isCurrent}>
            {preview ? <Outcome {...preview} /> : <p className="hint">{isCurrent ? INTRODUCTION : "Reading…"}</p>}
          </div>
        </div>
        {preview && (
          <OptionFields preview={preview} options={options} hasFile={source.files.length > 0} onChange={change} />
        )}
      </div>
    </Modal>
  );
}

const INTRODUCTION =
  "Paste a grid, or drop or choose a file: text, CSV, JSON, Excel, NumPy, Moving AI, Tiled, LDtk, an image, or a ROS map with its image. Nothing is stored until you press Import.";

function Outcome({ result, warnings }: Preview): ReactNode {
  return (
    <>
      {result && (
        <figure>
          <Picture svg={result.svg} alt="The board that will be imported" />
          <figcaption className="hint" aria-live="polite">
            {result.board.width}×{result.board.height} · {MOVEMENT_NAMES[result.board.movement]}
            {result.route && ` · ${result.route.steps === null ? "no route" : countOf(result.route.steps, "step")}`}
          </figcaption>
        </figure>
      )}
      {warnings.length > 0 && (
        <ul className="warnings" aria-label="Warnings">
          {warnings.map((warning, index) => (
            <li key={index}>{describeMessage(warning)}</li>
          ))}
        </ul>
      )}
    </>
  );
}

function Excerpt({ line, before, wrong, after }: Place): ReactNode {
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
