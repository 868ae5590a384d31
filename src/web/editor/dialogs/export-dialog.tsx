import { Copy, Download } from "lucide-react";
import { useId, useMemo, useRef, useState, type ReactNode } from "react";
import { type Board, hasEnds } from "../../../core/board/board.js";
import { checkSquareCount, DEFAULT_BOARD_LIMITS } from "../../../core/limits.js";
import { smoothPath } from "../../../core/queries/index.js";
import { solve } from "../../../core/solve.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../../../formats/output.js";
import { formatLegend } from "../../../formats/parse-options.js";
import { saveFile } from "../../shared/files.js";
import { graphOf } from "../answers/field.js";
import { hasMetadata } from "../model/session.js";
import { useEditor } from "../model/state.js";
import { currentTour } from "../tour/use-tour.js";
import { isReadableAsCode, writeLibraryCall, writeMutation } from "./code.js";
import { fileNameOf } from "./file-names.js";
import { listInWords, OPTION_LABELS } from "./labels.js";
import { describeExport } from "./left-out.js";
import { Modal, useProblem } from "./modal.js";

const CODE_WRITERS = { "Library call": writeLibraryCall, "GraphQL mutation": writeMutation };
type CodeKind = keyof typeof CODE_WRITERS;

const WHOLE = "Holds the whole board.";

export function ExportDialog({ id, board }: { id: string; board: Board }): ReactNode {
  const [problem, report] = useProblem();

  async function download(format: OutputFormat): Promise<void> {
    report(null);
    saveFile(await writeFile(board, format), fileNameOf({ id, name: board.name }, `.${format}`));
  }

  return (
    <Modal title="Export" problem={problem}>
      {hasMetadata(id) && <p className="hint caution">Labels and expiry stay in the service. No export has them.</p>}
      <div className="formats">
        {(Object.keys(OUTPUT_FORMATS) as OutputFormat[]).map((format) => (
          <Format key={format} board={board} format={format} onSave={() => void download(format).catch(report)} />
        ))}
      </div>
      <Code board={board} onError={report} />
    </Modal>
  );
}

/** A format's button, beside what its file would hold of this board. */
function Format({ board, format, onSave }: { board: Board; format: OutputFormat; onSave: () => void }): ReactNode {
  const noteId = useId();
  const { label, showsPath } = OUTPUT_FORMATS[format];
  const { leftOut, legend, numbersAreCosts } = useMemo(() => describeExport(board, format), [board, format]);
  const options = [
    ...(numbersAreCosts ? [`“${OPTION_LABELS.numbersAreCosts}”`] : []),
    ...(legend.length > 0 ? ["this legend"] : []),
  ];
  return (
    <>
      <button type="button" aria-describedby={noteId} onClick={onSave}>
        <Download size={15} />
        {label}
      </button>
      <div id={noteId} className="hint">
        {showsPath ? "A picture, not for importing. " : leftOut.length === 0 && `${WHOLE} `}
        {leftOut.length > 0 && <span className="left-out">Leaves out {listInWords(leftOut)}. </span>}
        {options.length > 0 && `Import it with ${listInWords(options)}${legend.length > 0 ? ": " : "."}`}
        {legend.length > 0 && <code tabIndex={0}>{formatLegend(legend)}</code>}
      </div>
    </>
  );
}

function Code({ board, onError }: { board: Board; onError: (error: unknown) => void }): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [kind, setKind] = useState<CodeKind>("Library call");
  const [note, setNote] = useState(WHOLE);
  const shown = useMemo(() => (isReadableAsCode(board) ? CODE_WRITERS[kind](board) : ""), [board, kind]);

  async function copy(): Promise<void> {
    const code = CODE_WRITERS[kind](board);
    if (isSecureContext) return navigator.clipboard.writeText(code).then(() => setNote("Copied."));
    // A page that is served over plain HTTP may not write to the clipboard.
    if (area.current !== null) area.current.value = code;
    area.current?.select();
    setNote("The code is selected. Press Ctrl+C to copy it.");
  }

  return (
    <>
      <div className="segments">
        {(Object.keys(CODE_WRITERS) as CodeKind[]).map((each) => (
          <button
            key={each}
            type="button"
            className="quiet"
            aria-pressed={each === kind}
            onClick={() => {
              setKind(each);
              setNote(WHOLE);
            }}
          >
            {each}
          </button>
        ))}
      </div>
      <textarea
        key={kind}
        ref={area}
        aria-label="Code"
        placeholder="This board is too large to show here, but you can copy it."
        defaultValue={shown}
        rows={11}
        wrap="off"
        readOnly
      />
      <div className="row actions">
        <span className="hint" aria-live="polite">
          {note}
        </span>
        <button type="button" className="primary" onClick={() => void copy().catch(onError)}>
          <Copy size={15} />
          Copy
        </button>
      </div>
    </>
  );
}

async function writeFile(board: Board, format: OutputFormat): Promise<Blob> {
  if (format === "png") return renderPng(await writeFile(board, "svg"));
  if (format === "txt" || format === "csv") checkSquareCount(board.width, board.height, DEFAULT_BOARD_LIMITS.squares);
  const { showsPath, mediaType } = OUTPUT_FORMATS[format];
  const write = await OUTPUT_FORMATS[format].load();
  const toBlob = (content: string | Uint8Array): Blob => new Blob([content as BlobPart], { type: mediaType });
  const tour = currentTour();
  if (showsPath && tour !== null) return toBlob(write(board, tour.path, { stops: tour.stops }));
  const { outcome, version, isSmoothed } = useEditor.getState();
  const isCurrent = outcome !== null && outcome.version === version;
  const hasPath = showsPath && hasEnds(board);
  const path = hasPath ? (isCurrent ? outcome : solve(board)).path : [];
  const smoothed = hasPath && isSmoothed ? smoothPath(graphOf(board), path) : null;
  return toBlob(write(board, path, { smoothPath: smoothed }));
}

/** The browser renders the SVG itself, which spares it the 2.4 MB renderer that the service and the command use. */
async function renderPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}
