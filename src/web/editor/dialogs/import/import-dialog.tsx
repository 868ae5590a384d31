import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { FileButton } from "../../../shared/files.js";
import { describeMessage } from "../../model/words.js";
import { OPTION_LABELS } from "../labels.js";
import { Modal, useProblem } from "../modal.js";
import { showDialog } from "../state.js";
import { useCreate } from "../use-create.js";
import { Figure } from "./figure.js";
import { type ImportOptions, LONGEST_EDITABLE, type Source, type Work } from "./messages.js";
import { OptionFields } from "./options.js";
import { Excerpt, Question } from "./question.js";
import { Sources } from "./sources.js";
import { usePreview } from "./use-preview.js";
import { addFiles, addText, choose, NO_WORK, sourceOf } from "./work.js";

const PLACEHOLDER = "S..#....\n.#.#.##.\n.#...#.E";
const INTRODUCTION =
  "Paste a grid, or drop or choose a file: text, CSV, JSON, Excel, NumPy, Moving AI, Tiled, LDtk, an image, or a ROS map with its image. Nothing is stored until you press Import.";

/** A stray click or Escape closes the dialog, so it opens again with the work that it had. */
let unfinished = NO_WORK;

export function importFiles(files: readonly File[]): void {
  showDialog({ kind: "import", files });
}

/** What was pasted or dropped on the page. It can change while the dialog is open. */
interface Props {
  readonly text?: string;
  readonly files?: readonly File[];
}

function add(work: Work, { text, files }: Props): Work {
  if (files !== undefined) return addFiles(work, files);
  return text === undefined ? work : addText(work, text);
}

export function ImportDialog(props: Props): ReactNode {
  const top = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const [given, setGiven] = useState(props);
  const [work, setWork] = useState(() => add(unfinished, props));
  const [marked, setMarked] = useState<string | null>(null);
  const { preview, isCurrent } = usePreview(work);
  const [refusal, report] = useProblem();
  const { isBusy, create } = useCreate(report);
  useEffect(() => void (unfinished = isBusy ? NO_WORK : work), [work, isBusy]);

  function update(next: Work): void {
    report(null);
    setWork(next);
  }
  if (given.text !== props.text || given.files !== props.files) {
    setGiven(props);
    update(add(work, props));
  }
  const source = sourceOf(work, preview?.source ?? work.drops.at(-1)?.[0] ?? work.chosen);
  const change = (changes: Partial<Source>): void => update(choose(work, source.id, changes));
  const changeOptions = (changes: ImportOptions): void => change({ options: { ...source.options, ...changes } });
  useEffect(() => void top.current?.scrollIntoView({ block: "start" }), [source.id]);

  // The page leaves a paste in a dialog alone. Outside a field, it is one more board on offer.
  const takePaste = useEffectEvent(({ target, clipboardData }: ClipboardEvent) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    const isInField = target instanceof Element && target.matches("textarea, input:not([type=range], [type=checkbox])");
    if (!isInField && text.trim() !== "") update(addText(work, text));
  });
  useEffect(() => {
    const dialog = top.current?.closest("dialog");
    const listener = (event: ClipboardEvent): void => takePaste(event);
    dialog?.addEventListener("paste", listener);
    return () => dialog?.removeEventListener("paste", listener);
  }, []);

  // The wrong character of a pasted text is selected, ready to be typed over.
  const place = preview?.failure?.place ?? null;
  const selectMistake = useEffectEvent(() => {
    const isAsPasted = !source.file && source.text === props.text && Object.keys(source.options).length === 0;
    if (place === null || !isCurrent || !isAsPasted) return;
    area.current?.focus();
    area.current?.setSelectionRange(place.offset, place.offset + place.wrong.length);
  });
  useEffect(() => selectMistake(), [place]);

  const result = isCurrent ? preview?.result : undefined;
  const text = source.text ?? (source.file ? preview?.text : "");
  const isTooLong = text !== undefined && text.length > LONGEST_EDITABLE;
  const footer = (
    <>
      <div className="row">
        <FileButton label="Choose files" multiple onFiles={importFiles} />
        <button type="button" className="quiet" disabled={work === NO_WORK} onClick={() => update(NO_WORK)}>
          Reset
        </button>
      </div>
      <button type="button" className="primary" disabled={!result} onClick={() => result && create(result.input)}>
        {isBusy ? "Importing…" : "Import"}
      </button>
    </>
  );
  const failure = preview?.question === undefined ? preview?.failure : undefined;
  return (
    <Modal
      title="Import a board"
      wide
      problem={refusal ?? (failure && describeMessage(failure.message))}
      footer={footer}
    >
      <div className="import" ref={top}>
        <div className="given">
          <Sources
            work={work}
            source={source}
            parts={preview?.parts ?? []}
            onChoose={(id) => update(choose(work, id))}
          />
          {preview?.question && <Question preview={preview} onChange={changeOptions} />}
          {isTooLong && <p className="hint">The pasted text is too long to show here.</p>}
          {text !== undefined && !isTooLong && (
            <textarea
              ref={area}
              aria-label="The board as text"
              placeholder={PLACEHOLDER}
              rows={source.file ? 4 : 7}
              wrap="off"
              spellCheck={false}
              value={text}
              onChange={(event) => change({ text: event.currentTarget.value })}
            />
          )}
          {source.file && source.text !== undefined && (
            <div className="row actions">
              <span className="hint question">
                You have edited the text, so “{OPTION_LABELS.encoding}” has no effect.
              </span>
              <button type="button" onClick={() => change({ text: undefined })}>
                Discard the edits
              </button>
            </div>
          )}
          {failure?.place && <Excerpt {...failure.place} />}
          <div className="preview" aria-busy={!isCurrent}>
            {preview ? (
              <Figure preview={preview} marked={marked} />
            ) : (
              <p className="hint">{isCurrent ? INTRODUCTION : "Reading…"}</p>
            )}
          </div>
          {preview && preview.warnings.length > 0 && (
            <ul className="warnings" aria-label="Warnings">
              {preview.warnings.map((warning, index) => (
                <li key={index}>{describeMessage(warning)}</li>
              ))}
            </ul>
          )}
        </div>
        {preview && (
          <OptionFields
            key={source.id}
            preview={preview}
            options={source.options}
            hasFile={source.file !== undefined}
            onChange={changeOptions}
            marked={marked}
            onMark={setMarked}
          />
        )}
      </div>
    </Modal>
  );
}
