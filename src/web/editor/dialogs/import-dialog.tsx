import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { PathboardError, type TextPosition } from "../../../core/errors.js";
import { linesOf, textOf } from "../../../formats/read/source.js";
import { FileButton } from "../../shared/file-button.js";
import { readFileText } from "../../shared/file-drop.js";
import { supplyMissingEnds } from "../../shared/missing-ends.js";
import { parseLegend } from "../../../formats/parse-options.js";
import { openNewBoard } from "../model/session.js";
import { showError } from "../model/state.js";
import { describeError } from "../model/words.js";
import { Modal, Problem } from "./modal.js";
import { showDialog } from "./state.js";

const PLACEHOLDER = "S..#....\n.#.#.##.\n.#...#.E";
/** The characters shown on each side of an error. */
const CONTEXT = 30;

export function importFile(file: File): void {
  readFileText(file).then((text) => showDialog({ kind: "import", text }), showError);
}

interface Failure {
  readonly message: string;
  readonly place: Place | null;
}

/** A line of the text, cut in three at the character that is wrong. Without a column, all of it is wrong. */
interface Place {
  readonly line: number;
  /** Of `wrong` in a text area, where every line break is one character. */
  readonly offset: number;
  readonly before: string;
  readonly wrong: string;
  readonly after: string;
}

function locate(text: string, { line, column }: TextPosition): Place {
  const lines = [...linesOf(text, { start: 0, end: text.length })].map((span) => textOf(text, span));
  const characters = [...(lines[line - 1] ?? "")];
  const [from, to] = column === undefined ? [0, characters.length] : [column - 1, column];
  const before = characters.slice(0, from).join("");
  return {
    line,
    offset: lines.slice(0, line - 1).reduce((sum, earlier) => sum + earlier.length + 1, before.length),
    before,
    wrong: characters.slice(from, to).join(""),
    after: characters.slice(to).join(""),
  };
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

export function ImportDialog({ text, name }: { text?: string; name?: string }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [legendText, setLegendText] = useState("");
  const [failure, setFailure] = useState<Failure | null>(null);
  const [busy, setBusy] = useState(false);

  async function read(grid: string): Promise<void> {
    setBusy(true);
    try {
      const legend = parseLegend(legendText);
      await openNewBoard({ name, grid, legend, ...supplyMissingEnds(grid, legend) });
    } catch (error) {
      const place = error instanceof PathboardError && error.position ? locate(grid, error.position) : null;
      setFailure({ message: describeError(error), place });
      setBusy(false);
      if (area.current === null) return;
      // Only now, since a large map takes far longer to lay out as text than to store.
      area.current.value = grid;
      if (place !== null) area.current.setSelectionRange(place.offset, place.offset + place.wrong.length);
      area.current.focus();
    }
  }
  const readGiven = useEffectEvent(() => text === undefined || void read(text));
  useEffect(() => void readGiven(), [text]);

  return (
    <Modal title="Import a board">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void read(area.current?.value ?? "");
        }}
      >
        <p className="hint">
          Rows of characters, CSV, a nested list or a Moving AI map. You can also paste or drop one straight onto the
          page.
        </p>
        <textarea
          ref={area}
          aria-label="The board as text"
          placeholder={PLACEHOLDER}
          rows={10}
          wrap="off"
          spellCheck={false}
        />
        <Problem>{failure?.message ?? null}</Problem>
        {failure?.place && <Excerpt {...failure.place} />}
        <label className="field">
          <span>Legend</span>
          <input
            placeholder="Optional: ~=5 x=wall 1=open"
            value={legendText}
            onChange={(event) => setLegendText(event.currentTarget.value)}
          />
        </label>
        <div className="row actions">
          <FileButton onFile={importFile}>Choose a file</FileButton>
          <button className="primary" disabled={busy}>
            {busy ? "Reading…" : "Import"}
          </button>
        </div>
      </form>
    </Modal>
  );
}
